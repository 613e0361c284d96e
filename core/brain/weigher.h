#ifndef WITS_CORE_BRAIN_WEIGHER_H_
#define WITS_CORE_BRAIN_WEIGHER_H_

#include <span>
#include <vector>

#include "absl/functional/function_ref.h"

#include "core/brain/compile.h"
#include "core/options/candidates.h"
#include "core/options/failures.h"
#include "core/options/weighing.h"

namespace wits {

// Proposes an option at a time, and drops no target for being behind. That is
// for the few NPCs whose targets must be seen side by side: those that have
// failed on some, and the one being explained. The choosers do the scoring, as
// they do for everyone.
class Weigher {
 public:
  // The arguments must outlive the weigher.
  Weigher(const NpcProgram& program, const Activities& activities,
          const Failures& failures, Candidates& candidates,
          Proposals& proposals)
      : program_(program),
        activities_(activities),
        failures_(failures),
        candidates_(candidates),
        proposals_(proposals) {}

  // `record` may be null. Otherwise it gets the weighings of its row, which is
  // offered nothing if it waits.
  void Propose(const Repertoire& repertoire, std::span<const Row> npcs,
               ChoiceRecord* record);

 private:
  void ListOpen(float priority, std::span<const Row> npcs);
  void ProposeOption(OptionId id, absl::FunctionRef<void(Batch&)> weigh);
  // These take one NPC's weighings of one option.
  void PutOffFailed(std::span<Weighing> weighings);
  void Offer(std::span<Weighing> weighings);

  const NpcProgram& program_;
  const Activities& activities_;
  const Failures& failures_;
  Candidates& candidates_;
  Proposals& proposals_;

  ChoiceRecord* record_ = nullptr;
  bool record_is_open_ = false;
  std::vector<Row> open_;
  std::vector<Weighing> weighings_;
  std::vector<Weighing*> failed_;
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_WEIGHER_H_
