#ifndef WITS_SERVER_STATS_ORDER_COUNTER_H_
#define WITS_SERVER_STATS_ORDER_COUNTER_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/session/movable_session.h"
#include "server/stats/tallies.h"

namespace wits {

struct State;

// Sees one NPC come back to an option, or a state, that it has just left.
class FlipWatch {
 public:
  // If this is a flip, gives what it comes back from.
  std::optional<std::string> Enter(const std::string& name, const Now& now);
  void Leave(const Now& now);
  // Leaves it, so that no way back to it or to anything before is a flip.
  void Complete();

  const std::string& current() const { return current_; }  // Or empty.
  const std::string& latest() const { return latest_; }    // Also once left.
  size_t flips_in_a_row() const { return flips_in_a_row_; }

 private:
  std::string current_;
  std::string latest_;
  std::map<std::string, Seconds> left_at_;
  size_t flips_in_a_row_ = 0;
};

// Follows the NPCs of one match through the orders that were recorded.
class OrderCounter {
 public:
  // `session` stands before the first tick, and plays along. It and `tallies`
  // must outlive this.
  OrderCounter(Tallies& tallies, const MovableSession& session, const Now& now);

  void BeforeStep(const Tick& tick, const Now& now);
  // `faithful` is whether the session has decided as was recorded.
  void AfterStep(std::span<const EntitySummary> entities,
                 std::span<const Order> orders, bool faithful, const Now& now);
  // Ends all that is still going on.
  void Finish(const Now& now);

 private:
  struct Npc {
    // Whether the game has ended its order, so that it has to choose again.
    bool HasFinished(const Now& now) const;

    EntityId id = 0;
    std::string archetype;
    ArchetypeTally* tally = nullptr;
    bool in_play = false;  // Alive, and not paused.
    FlipWatch state;
    FlipWatch option;
    FlipWatch unfinished_option;  // Sees only the flips that are dithering.
    std::optional<Seconds> started_at;  // Its latest option, if that was seen.
    size_t restarts_in_a_row = 0;
    std::optional<Moment> idle_since;

    uint32_t order = 0;
    Moment ordered;
    OrderTally* order_tally = nullptr;  // Null while it has no job.
    Outcome reported = Outcome::kNone;
    const OrderTally* failing = nullptr;
    size_t failures_in_a_row = 0;
  };

  const Pack& pack() const { return *session_.pack(); }
  // Null if the pack has no such state.
  const State* StateOf(const Npc& npc) const;

  void TakeCensus(std::span<const EntitySummary> entities, const Now& now);
  bool IsInPlay(const EntitySummary& entity) const;
  void TakeReport(Npc& npc, Outcome outcome);
  void TakeOrder(Npc& npc, const Order& order, bool starts, const Now& now);
  bool LooksLikeAStart(const Order& order) const;
  void EnterState(Npc& npc, const std::string& state, const Now& now);
  void StartOption(Npc& npc, const std::string& option, const Now& now);
  void EndOption(Npc& npc, const Now& now);
  void EndIdling(Npc& npc, const Now& now);
  void TakeOutOfPlay(Npc& npc, const Now& now);
  void NoteWhatWasOffered();

  Tallies& tallies_;
  const MovableSession& session_;
  std::map<EntityId, Npc> npcs_;
  std::vector<EntityId> starters_;  // Of this tick in the session, sorted.
};

}  // namespace wits

#endif  // WITS_SERVER_STATS_ORDER_COUNTER_H_
