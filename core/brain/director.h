#ifndef WITS_CORE_BRAIN_DIRECTOR_H_
#define WITS_CORE_BRAIN_DIRECTOR_H_

#include <cstddef>
#include <span>
#include <vector>

#include "core/base/archive.h"
#include "core/base/tick_stats.h"
#include "core/brain/brains.h"
#include "core/brain/compile.h"
#include "core/entry/entrants.h"
#include "core/entry/spawner.h"
#include "core/options/claims.h"
#include "core/options/runner.h"

namespace wits {

// Decides what a session's NPCs do: moves their brains, has each state's
// options proposed, settles them, and gives the orders.
class Director {
 public:
  // The arguments must outlive the director.
  Director(const NpcProgram& program, const Spawner& spawner, Batch& batch);

  // Starts afresh on entities that are new or have changed archetype. Call
  // after any come, and before facts are derived.
  void Admit(std::span<const Row> added, std::span<const Row> recast);
  void UpdateStateTimes() { brains_.UpdateStateTimes(); }

  // Appends this tick's orders, and returns the concepts raised, by entity id.
  std::span<const Say> Decide(std::span<const Report> reports, Notices& notices,
                              std::vector<Order>& orders, TickStats& stats);

  void Save(ArchiveWriter& out) const;
  void Load(ArchiveReader& in);
  size_t bytes() const;

 private:
  void ListActive();
  void Review();
  void Enter(Row row);
  void Choose(TickStats& stats);
  void Propose(const Repertoire& repertoire, std::vector<Row>& npcs);
  const State& StateOf(Row row) const {
    return program_.brains.states[brains_.state_of(row)];
  }

  const NpcProgram& program_;
  const Spawner& spawner_;
  const FactTable& facts_;
  const Roster& roster_;

  OrderBook orders_;
  Activities activities_;
  Brains brains_;
  Entrants entrants_;

  // Holds nothing from one tick to the next.
  OptionRunner runner_;
  Candidates candidates_;
  Proposals proposals_;
  Claims claims_;
  Buckets by_state_;
  std::vector<Row> active_;
  std::vector<Row> entering_;
  std::vector<Row> choosing_;
  std::vector<Outcome> outcomes_;  // By row.
  std::vector<Say> says_;
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_DIRECTOR_H_
