#ifndef WITS_SERVER_COMMANDS_SESSION_FLAGS_H_
#define WITS_SERVER_COMMANDS_SESSION_FLAGS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "core/session/movable_session.h"
#include "server/commands/flags.h"
#include "server/commands/lines.h"
#include "server/commands/packs.h"

namespace wits {

// How `wits run` and `wits explain` begin the session that they play.
class SessionFlags {
 public:
  // Returns those that mean nothing if a server plays it.
  std::vector<Flag> Declare(Flags& flags);

  // The seed and language, and the saved session if one is to be loaded.
  absl::StatusOr<SessionStart> ReadStart() const;
  // In this process.
  absl::StatusOr<MovableSession> Open(const SessionStart& start) const;

  const PackPath& pack() const { return pack_; }
  const Limits& limits() const { return limits_; }
  const std::string& language() const { return language_; }
  bool has_start() const { return seed_ != 0 || load_; }

  size_t max_line_bytes() const { return max_line_bytes_; }

 private:
  PackPath pack_;
  uint64_t seed_ = 0;
  std::optional<std::string> load_;
  std::string language_;
  Limits limits_;
  size_t max_line_bytes_ = kDefaultLineBytes;
};

}  // namespace wits

#endif  // WITS_SERVER_COMMANDS_SESSION_FLAGS_H_
