#ifndef WITS_CORE_BRAIN_DIRECTOR_H_
#define WITS_CORE_BRAIN_DIRECTOR_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/archive.h"
#include "core/base/tick_stats.h"
#include "core/brain/brains.h"
#include "core/brain/compile.h"
#include "core/brain/proposer.h"
#include "core/entry/entrants.h"
#include "core/entry/spawner.h"
#include "core/options/claims.h"
#include "core/options/runner.h"

namespace wits {

// Is shown how one NPC's choice is made, if it is alive and not paused.
class DirectorWatcher {
 public:
  // Every choice is final, but no NPC has started on its own yet.
  struct Settled {
    StateId state;
    std::span<const ExitUse> exit_uses;
    const ChoiceRecord& record;
    const Activities& activities;
    const Proposals& proposals;
  };

  virtual ~DirectorWatcher() = default;
  virtual EntityId watched() const = 0;
  // `state` is kNoIndex if its brain is about to start.
  virtual void BeforeMove(Row row, StateId state) = 0;
  virtual void AfterSettling(const Settled& settled) = 0;
};

// Decides what a session's NPCs do: moves their brains, has each state's
// options proposed, settles them, and gives the orders.
class Director {
 public:
  // The arguments must outlive the director.
  Director(const NpcProgram& program, const Spawner& spawner, Batch& batch,
           const Limits& limits);

  // Starts afresh on entities that are new or have changed archetype. Call
  // after any come, and before facts are derived.
  void Admit(std::span<const Row> added, std::span<const Row> recast);
  void UpdateStateTimes() { brains_.UpdateStateTimes(); }

  // Replaces `orders` with this tick's, and returns the concepts raised, by
  // entity id. If the game has `heard` an answer already, no order is given.
  std::span<const Say> Decide(std::span<const Report> reports,
                              const Decisions* heard, Notices& notices,
                              std::vector<Order>& orders, TickStats& stats);

  // For the calls to Decide that follow. May be null.
  void set_watcher(DirectorWatcher* watcher) { watcher_ = watcher; }

  // These are empty where there is none.
  std::string_view StateName(Row row) const;
  std::string_view OptionName(Row row) const;

  // `entities` are the rows of all of them, by id.
  void Save(std::span<const Row> entities, ArchiveWriter& out) const;
  void Load(CheckpointReader& in);
  size_t bytes() const;

 private:
  void ListActive();
  void Review();
  void BeginWatching();
  void Enter(Row row);
  void RestateOrders();
  void Choose(TickStats& stats);
  void SortSays();
  void LoadNpc(Row row, CheckpointReader& in);
  const State& StateOf(Row row) const {
    return program_.brains.states[brains_.state_of(row)];
  }

  const NpcProgram& program_;
  const Spawner& spawner_;
  const FactTable& facts_;
  const Roster& roster_;
  KeptEvents& kept_events_;

  std::vector<uint8_t> is_entry_;  // By state.

  std::vector<Say> says_;  // Of this tick.
  OrderBook orders_;
  Activities activities_;
  Failures failures_;
  Brains brains_;
  Entrants entrants_;

  // Holds nothing from one tick to the next.
  OptionRunner runner_;
  Proposals proposals_;
  Proposer proposer_;
  Claims claims_;
  std::vector<Row> active_;
  std::vector<Row> entering_;
  std::vector<Outcome> outcomes_;  // By row.
  DirectorWatcher* watcher_ = nullptr;
  Row watched_ = kNobody;
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_DIRECTOR_H_
