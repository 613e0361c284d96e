#ifndef WITS_CORE_BRAIN_PROPOSER_H_
#define WITS_CORE_BRAIN_PROPOSER_H_

#include <span>
#include <vector>

#include "core/brain/brains.h"
#include "core/brain/compile.h"
#include "core/brain/turns.h"
#include "core/brain/weigher.h"
#include "core/options/buckets.h"
#include "core/options/candidates.h"
#include "core/options/joint_actions.h"

namespace wits {

// Has each NPC's state offer it what it could do, from the highest priority
// down, for as long as anything could still win.
class Proposer {
 public:
  // What the proposer reads of a session.
  struct Inputs {
    const NpcProgram& program;
    const Brains& brains;
    const Activities& activities;
    const JointActions& joint_actions;
    const TargetHistory& history;
  };

  // What the arguments refer to must outlive the proposer.
  Proposer(const Inputs& inputs, VaryingTurns& turns, Candidates& candidates,
           Batch& batch, Proposals& proposals);

  // Makes the proposals of `npcs`, which are sorted and each in a state.
  // `record` may be null; otherwise it is filled in for its row.
  void Propose(std::span<const Row> npcs, ChoiceRecord* record);

 private:
  void ProposeStretch(std::span<const Row> npcs);
  void ProposeRepertoire(const Repertoire& repertoire, std::span<Row> npcs,
                         bool weighed);
  void Hold(Row row);
  // These move some of `npcs` to the front, and return them. The NPC on record
  // is kept either way, to show how its options stand.
  std::span<Row> WhoseTurnItIs(const State& state, std::span<Row> npcs);
  std::span<Row> OpenTo(float priority, std::span<Row> npcs) const;

  const NpcProgram& program_;
  const Brains& brains_;
  const Activities& activities_;
  const JointActions& joint_actions_;
  const TargetHistory& history_;
  VaryingTurns& turns_;
  Candidates& candidates_;
  Batch& batch_;
  const Roster& roster_;
  Proposals& proposals_;
  Weigher weigher_;
  Buckets by_state_;  // Two for each; the second goes to the weigher.
  ChoiceRecord* record_ = nullptr;
  Row on_record_ = kNobody;
  std::vector<uint8_t> weighed_;  // By row: 1 for those NPCs.
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_PROPOSER_H_
