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

  // Returns once that tick is answered, or at `deadline`. Advance reports any
  // failure.
  void AwaitSetUp(Instant deadline) { Receive(deadline - Now()); }

  // Starts the schedule of the other ticks.
  void Begin(Instant start) { start_ = start; }

  // Like a game's frame, obeys what has arrived and submits a tick if one is
  // due. Never waits. Returns when to call it again, or nothing once the
  // outcome is counted. The stream stays open.
  std::optional<Instant> Advance();

 private:
  struct PendingTick {
    size_t npcs = 0;  // That lived in it.
    Instant submitted;
  };

  SubmitResult Send();
  bool Receive(std::chrono::nanoseconds timeout);
  std::optional<Instant> AwaitAnswer(Instant now);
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
  bool stepped_ = false;  // Whether the next tick is described already.
  std::optional<Instant> waiting_since_;  // For an answer, with nothing to do.
  std::deque<PendingTick> pending_;
  Decisions decisions_;
};

}  // namespace wits::loadtest

#endif  // WITS_LOADTEST_PACED_MATCH_H_
