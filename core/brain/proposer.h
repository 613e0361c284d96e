#ifndef WITS_CORE_BRAIN_PROPOSER_H_
#define WITS_CORE_BRAIN_PROPOSER_H_

#include <span>

#include "core/brain/brains.h"
#include "core/brain/compile.h"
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
           const Activities& activities, Batch& batch, Proposals& proposals);

  // Starts this tick's proposals, for all the NPCs that act. Each is in a
  // state.
  void Propose(std::span<const Row> npcs);

  // Whether the NPC is busy, and this tick is not its turn to choose.
  bool Waits(Row row) const;

 private:
  void ProposeStretch(std::span<const Row> npcs);
  void ProposeRepertoire(const Repertoire& repertoire, std::span<Row> npcs);
  void Hold(Row row);

  // These two move some of `npcs` to the front, and return them.
  std::span<Row> WhoseTurnItIs(Seconds every, std::span<Row> npcs);
  std::span<Row> OpenTo(float priority, std::span<Row> npcs) const;

  const NpcProgram& program_;
  const Brains& brains_;
  const Activities& activities_;
  const Clock& clock_;
  const Roster& roster_;
  Proposals& proposals_;
  Candidates candidates_;
  Buckets by_state_;
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_PROPOSER_H_
