#ifndef WITS_CORE_BRAIN_BRAINS_H_
#define WITS_CORE_BRAIN_BRAINS_H_

#include <cstddef>
#include <span>
#include <vector>

#include "core/base/archive.h"
#include "core/brain/program.h"
#include "core/expr/batch.h"
#include "core/options/buckets.h"
#include "core/options/runner.h"

namespace wits {

// The state that each NPC of a session is in, and its moves between states.
class Brains {
 public:
  // The arguments must outlive this.
  Brains(const BrainProgram& program, Batch& batch);

  void Resize(size_t rows);
  // The NPC's next move is to its brain's start.
  void Restart(Row row) {
    minds_[row] = {};
    entered_at_[row] = kUnknown;
  }
  // The NPC's next move is to enter its state anew.
  void Suspend(Row row) { minds_[row].suspended = true; }
  // Counts as `failed` at the NPC's next move.
  void Fail(Row row) { minds_[row].failed = true; }

  bool IsNpc(Row row) const {
    const ArchetypeId archetype = facts_.roster().archetype(row);
    return archetype != kNoIndex &&
           program_.by_archetype[archetype].start != kNoIndex;
  }
  // kNoIndex until its first move.
  StateId state_of(Row row) const { return minds_[row].state; }
  // Whether the NPC is in a state, and not about to enter it anew.
  bool IsUnderWay(Row row) const {
    return minds_[row].state != kNoIndex && !minds_[row].suspended;
  }

  void UpdateStateTimes();

  // Moves `npcs` on, each to at most one new resting state. `outcomes` is
  // indexed by row. Returns the NPCs that entered a state, valid until the next
  // call.
  std::span<const Row> Move(std::span<const Row> npcs,
                            std::span<const Outcome> outcomes,
                            std::vector<Say>& says);

  // Later moves list the exits that `row` takes; kNobody for no row.
  void Watch(Row row) { watched_ = row; }
  std::span<const ExitId> exits_taken() const { return exits_taken_; }

  void Save(Row row, ArchiveWriter& out) const;
  // If the pack has lost its state, the NPC restarts.
  void Load(Row row, CheckpointReader& in);

 private:
  struct Mind {
    StateId state = kNoIndex;
    bool suspended = false;
    bool failed = false;
  };

  // Into `staying_` or `arriving_`.
  void Sort(Row row);
  void ChooseExits(const State& state, std::span<const Row> rows,
                   std::span<const Outcome> outcomes);
  // Has each of `lanes` leave by the first of `exits` that holds. Returns those
  // for which none does.
  LaneSet TryExits(std::span<const ExitId> exits, LaneSet lanes);
  LaneSet TryOutcomes(const State& state, std::span<const Outcome> outcomes,
                      LaneSet lanes);
  void TakeExits(std::vector<Say>& says);
  void Arrive(StateId id, std::span<const Row> rows, std::vector<Say>& says);
  void Rest(Row row, StateId state);
  void Apply(const Effects& effects, std::span<const Row> rows,
             std::vector<Say>& says);
  void Assign(const Effects::Assignment& assignment, std::span<const Row> rows);

  const BrainProgram& program_;
  Batch& batch_;
  FactTable& facts_;
  const Clock& clock_;
  std::vector<Mind> minds_;  // By row.
  // By row, and padded as columns are. Unknown for one that has no state.
  std::vector<Seconds> entered_at_;
  Buckets staying_;  // By state, as is arriving_.
  Buckets arriving_;
  Buckets leaving_;  // By exit.
  std::vector<Row> failed_;
  std::vector<Row> entered_;
  std::vector<float> values_;
  Row watched_ = kNobody;
  std::vector<ExitId> exits_taken_;
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_BRAINS_H_
