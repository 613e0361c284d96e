#ifndef WITS_CLIENT_SDK_REMOTE_REDIALER_H_
#define WITS_CLIENT_SDK_REMOTE_REDIALER_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

#include "core/base/random.h"
#include "wits/client.h"

namespace wits::sdk {

// How one stream went.
struct StreamOutcome {
  absl::Status status;
  bool heard = false;       // A replica took the hello,
  bool welcomed = false;    // and opened the session,
  bool handed_off = false;  // and ended it with a last checkpoint.
  bool owed_a_reply = false;
  uint64_t ticks_seen = 0;  // Of the whole match.
};

// Whether a replica itself gave this status, and so is alive.
bool IsRefusal(const absl::Status& status);

// Decides, after each stream, where and when to try next, or to give up.
class Redialer {
 public:
  using Instant = std::chrono::steady_clock::time_point;
  using Duration = std::chrono::milliseconds;

  // `addresses` has at least one. `seed` sets one client's pauses apart from
  // the others'.
  Redialer(std::vector<std::string> addresses, const RemoteOptions& options,
           uint64_t seed, Instant now);

  const std::string& address() const { return addresses_[index_]; }

  // Whether the wait for a server has lasted too long.
  bool IsOverdue(Instant now) const;

  // Moves to the next address and returns the pause to make before trying it,
  // or the reason to close the match.
  absl::StatusOr<Duration> Next(const StreamOutcome& outcome, Instant now);

  // Why the last stream ended, and where.
  const std::string& failure() const { return failure_; }

 private:
  absl::Status CountCrash(const StreamOutcome& outcome);
  absl::Status GiveUp() const;
  Duration Pause();

  const std::vector<std::string> addresses_;
  const Duration connect_timeout_;
  const Duration reconnect_timeout_;
  Random random_;
  size_t index_ = 0;
  bool has_played_ = false;
  Instant waiting_since_;
  std::string failure_;
  std::vector<std::string> failures_;  // By address, while waiting.

  // Each counts streams in a row.
  size_t fruitless_ = 0;
  size_t refusals_ = 0;
  size_t crashes_ = 0;
  uint64_t ticks_seen_ = 0;
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_REMOTE_REDIALER_H_
