#ifndef WITS_SERVER_COMMANDS_REMOTE_DECIDER_H_
#define WITS_SERVER_COMMANDS_REMOTE_DECIDER_H_

#include <chrono>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

#include "core/session/movable_session.h"
#include "server/access/connection_flags.h"
#include "server/commands/decider.h"
#include "server/commands/flags.h"
#include "wits/client.h"

namespace wits {

// The flags with which `wits run` plays through the SDK.
class RemotePlay {
 public:
  // Returns --remote, which all the others need.
  Flag Declare(Flags& flags);

  bool is_chosen() const { return !remote_.address.empty(); }

  // Waits until a server has taken the session. `record` may be empty.
  absl::StatusOr<std::unique_ptr<Decider>> Connect(
      const SessionStart& start, const std::string& record) const;

 private:
  // Unlike a game, a command should not wait for ever.
  RemoteOptions remote_{.address = "",
                        .reconnect_timeout = std::chrono::seconds(10)};
  MatchOptions match_;
  ConnectionFlags connection_;
};

}  // namespace wits

#endif  // WITS_SERVER_COMMANDS_REMOTE_DECIDER_H_
