#ifndef WITS_LOADTEST_PACED_MATCH_H_
#define WITS_LOADTEST_PACED_MATCH_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>

#include "loadtest/plan.h"
#include "loadtest/riot.h"
#include "loadtest/tally.h"
#include "wits/client.h"

namespace wits::loadtest {

// One session of a load test. Each tick has a fixed moment, and is timed from
// it: a server that stalls is charged for every tick that it held up.
class PacedMatch {
 public:
  // Starts to connect, and submits the first tick, which adds every entity.
  // `plan` and `tally` must outlive the match.
  PacedMatch(const Plan& plan, size_t index, Tally& tally);

  // Returns once that tick is answered, or at `deadline`. Play reports any
  // failure.
  void AwaitSetUp(Instant deadline) { Receive(deadline - Now()); }

  // Plays the rest of the plan from `start`, and counts the outcome. The stream
  // stays open.
  void Play(Instant start);

 private:
  // These return false if the session has failed.
  bool SendAll();
  bool Send();
  bool ReceiveUntil(Instant moment);
  bool ReceiveNext();

  bool Receive(std::chrono::nanoseconds timeout);
  void CountFailure();
  void CountWhatIsLeft();
  Instant MomentOf(uint64_t tick) const;

  const Plan& plan_;
  Tally& tally_;
  Client client_;
  Riot riot_;
  const double offset_;  // In periods, so that sessions take turns.
  std::optional<Instant> start_;
  uint64_t sent_ = 0;
  uint64_t answered_ = 0;
  std::deque<size_t> pending_npcs_;  // How many lived in each pending tick.
  Decisions decisions_;
};

}  // namespace wits::loadtest

#endif  // WITS_LOADTEST_PACED_MATCH_H_
