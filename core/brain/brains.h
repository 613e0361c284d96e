#ifndef WITS_CORE_BRAIN_BRAINS_H_
#define WITS_CORE_BRAIN_BRAINS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/archive.h"
#include "core/brain/program.h"
#include "core/effects/runner.h"
#include "core/expr/batch.h"
#include "core/options/buckets.h"

namespace wits {

// What an exit did for the NPC being watched.
struct ExitUse {
  enum class Kind : uint8_t {
    kTaken,
    kStayed,     // One of the brain's own, which leads to where the NPC is.
    kOverruled,  // A `done` or `failed` of which only the effects happened.
  };

  ExitId exit;
  Kind kind;
};

// The state that each NPC of a session is in, and its moves between states.
class Brains {
 public:
  // The arguments must outlive this.
  Brains(const BrainProgram& program, Batch& batch, EffectRunner& effects);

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

  // Moves `npcs` on. `outcomes` is indexed by row. Returns the NPCs that
  // entered a state, valid until the next call.
  std::span<const Row> Move(std::span<const Row> npcs,
                            std::span<const Outcome> outcomes);

  // Later moves list what exits do for `row`, in order; kNobody for no row.
  void Watch(Row row) {
    watched_ = row;
    exit_uses_.clear();
  }
  std::span<const ExitUse> exit_uses() const { return exit_uses_; }

  void Save(Row row, ArchiveWriter& out) const;
  // If the pack has lost its state, the NPC restarts.
  void Load(Row row, CheckpointReader& in);

 private:
  struct Mind {
    StateId state = kNoIndex;
    bool suspended = false;
    bool failed = false;
  };
  // An NPC's way out of its state, or into its first.
  struct Departure {
    Row row;
    StateId go;
    ExitId exit = kNoIndex;
    ExitId overruled = kNoIndex;
  };

  void Sort(Row row);
  void ChooseExits(StateId id, std::span<const Outcome> outcomes);
  void HeedFirstEvents();
  // These have each of `lanes` leave by the first exit that applies, and return
  // the others.
  LaneSet TryBrainExits(StateId id, LaneSet lanes);
  LaneSet TryExits(std::span<const ExitId> exits, LaneSet lanes,
                   NodeId Exit::*condition);
  bool LeadsTo(const Exit& exit, StateId state, size_t lane);
  ExitId OutcomeExit(const State& state, Row row, Outcome outcome) const;
  void Leave(ExitId id, const LaneSet& lanes);

  void Depart();
  void Travel(std::span<const Departure> departures);
  void TakeExits(bool of_decision);
  void Arrive(StateId id, std::span<const Row> rows);
  // Returns the lanes that take no branch.
  LaneSet Decide(const State& state);
  void Rest(Row row, StateId state, EventRef event);
  void Note(Row row, ExitId exit, ExitUse::Kind kind) {
    if (row == watched_) exit_uses_.push_back({exit, kind});
  }

  const BrainProgram& program_;
  Batch& batch_;
  FactTable& facts_;
  EventBoard& events_;
  const Clock& clock_;
  EffectRunner& effects_;
  std::vector<Mind> minds_;  // By row.
  // By row, and padded as columns are. Unknown for one that has no state.
  std::vector<Seconds> entered_at_;

  // The rest holds nothing from one tick to the next.
  Buckets staying_;  // By state, as is arriving_.
  Buckets arriving_;
  Buckets leaving_;  // By exit.
  std::vector<Departure> departures_;
  std::vector<Departure> writers_;
  std::vector<EventRef> exit_events_;  // By row: by which it is leaving.
  std::vector<Row> newcomers_;         // They start, or are back from a pause.
  std::vector<Row> failed_;
  std::vector<Row> entered_;
  Row watched_ = kNobody;
  std::vector<ExitUse> exit_uses_;
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_BRAINS_H_
