#ifndef WITS_SERVER_COMMANDS_DECIDER_H_
#define WITS_SERVER_COMMANDS_DECIDER_H_

#include <string>

#include "absl/status/statusor.h"

#include "core/facts/tick.h"
#include "wits/messages.h"

namespace wits {

// A session for `wits run`, wherever it is played. Every call waits for its
// answer. After an error nothing more may be called.
class Decider {
 public:
  virtual ~Decider() = default;

  // `tick` must be by name.
  virtual absl::Status Step(const Tick& tick, Decisions& decisions) = 0;
  virtual absl::StatusOr<std::string> Save() = 0;
  // Why its recording stopped early, if it did.
  virtual absl::Status recorded() const { return absl::OkStatus(); }
};

}  // namespace wits

#endif  // WITS_SERVER_COMMANDS_DECIDER_H_
