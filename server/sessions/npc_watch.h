#ifndef WITS_SERVER_SESSIONS_NPC_WATCH_H_
#define WITS_SERVER_SESSIONS_NPC_WATCH_H_

#include <chrono>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/explain/explanation.h"
#include "core/session/movable_session.h"

namespace wits {

// A tick in which a watched entity changed state, got an order or spoke.
struct TimelineEntry {
  double time = 0;
  std::string state;
  std::optional<Order> order;
  std::vector<Line> lines;
  std::optional<StepTrace> step;
  std::optional<JointTrace> joint;
};

// Appends the explained tick, if it is such a one.
void AddToTimeline(const Explanation& tick,
                   std::deque<TimelineEntry>& timeline);

// What one entity has done since the watch on it began, and why.
struct WatchReport {
  std::deque<TimelineEntry> timeline;  // The oldest first; at most 200.

  // Of one recent tick. Null until the game has sent one.
  std::shared_ptr<const Explanation> explanation;
  // To run a recent tick again, for ExplainWhyNot. Ticks are saved less often
  // in a large session, so it can be older than `explanation`.
  std::shared_ptr<const SavedTick> saved;

  // The same two for the last tick in which it was asked to speak. The second
  // is null if that tick was not saved.
  std::shared_ptr<const Explanation> query;
  std::shared_ptr<const SavedTick> saved_query;
};

// Follows one entity through a session's ticks, for as long as somebody asks.
class NpcWatch {
 public:
  using Time = std::chrono::steady_clock::time_point;

  explicit NpcWatch(EntityId id) : id_(id) {}

  // Steps `session`, and notes what the entity did.
  absl::Status Step(MovableSession& session, const Tick& tick,
                    Decisions& decisions);

  // Also keeps the watch from lapsing.
  const WatchReport& Look();
  // Saves the next tick, however recently one was saved.
  void WantSavedTick() { next_save_ = {}; }

  bool lapsed() const;
  EntityId id() const { return id_; }

 private:
  EntityId id_;
  WatchReport report_;
  Time looked_;
  Time next_save_;
};

}  // namespace wits

#endif  // WITS_SERVER_SESSIONS_NPC_WATCH_H_
