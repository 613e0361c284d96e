#ifndef WITS_CORE_BRAIN_PROPOSER_H_
#define WITS_CORE_BRAIN_PROPOSER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "core/brain/brains.h"
#include "core/brain/compile.h"
#include "core/brain/weigher.h"
#include "core/options/buckets.h"
#include "core/options/candidates.h"
#include "core/options/proposals.h"

namespace wits {

// Has each NPC's state offer it what it could do, from the highest priority
// down, for as long as anything could still win.
class Proposer {
 public:
  // The arguments must outlive the proposer.
  Proposer(const NpcProgram& program, const Brains& brains,
           const Activities& activities, const Failures& failures, Batch& batch,
           Proposals& proposals);

  // Starts this tick's proposals, for all the NPCs that act. Each is in a
  // state. `record` may be null; otherwise it is filled in for its row.
  void Propose(std::span<const Row> npcs, ChoiceRecord* record);

 private:
  void ProposeStretch(std::span<const Row> npcs);
  void ProposeRepertoire(const Repertoire& repertoire, std::span<Row> npcs);
  void Hold(Row row);

  // These move some of `npcs` to the front, and return them.
  std::span<Row> WhoseTurnItIs(const State& state, std::span<Row> npcs);
  std::span<Row> OpenTo(float priority, std::span<Row> npcs) const;

  const NpcProgram& program_;
  const Brains& brains_;
  const Activities& activities_;
  const Failures& failures_;
  Batch& batch_;
  const Clock& clock_;
  const Roster& roster_;
  Proposals& proposals_;
  Candidates candidates_;
  Weigher weigher_;
  Buckets by_state_;  // Two for each; the second goes to the weigher.
  ChoiceRecord* record_ = nullptr;
  std::vector<uint8_t> weighed_;  // By row: 1 for those NPCs.
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_PROPOSER_H_
