#ifndef WITS_CORE_BRAIN_WEIGHER_H_
#define WITS_CORE_BRAIN_WEIGHER_H_

#include <span>
#include <vector>

#include "core/options/candidates.h"
#include "core/options/chooser.h"
#include "core/options/target_history.h"

namespace wits {

// Proposes an option at a time, and drops no target for being behind. That is
// for where an NPC's targets must be seen side by side: it has failed on some
// or done them lately, they are places, or it is being explained. The choosers
// do the scoring, as they do for everyone.
class Weigher {
 public:
  // The NPC that is being explained, if any.
  struct Witness {
    ChoiceRecord* record = nullptr;
    bool is_open = false;  // Otherwise it is offered nothing.
  };

  // The arguments must outlive the weigher.
  Weigher(const Activities& activities, const TargetHistory& history,
          Candidates& candidates, Proposals& proposals)
      : activities_(activities),
        history_(history),
        candidates_(candidates),
        proposals_(proposals) {}

  void Propose(const Offering& offering, const Chooser& chooser,
               std::span<const Row> npcs, Witness witness);

 private:
  void ProposeOption(const Listing& member, NodeId worthwhile,
                     const Chooser& chooser, std::span<const Row> npcs);
  // Returns those of `npcs` that have no place to keep.
  std::span<const Row> KeepPlaces(OptionId option, std::span<const Row> npcs,
                                  Candidates::Use weigh);
  // These take one NPC's weighings of one option.
  void HeedHistory(std::span<Weighing> weighings);
  void PutOffFailed(float lowest, bool others);
  void Offer(std::span<Weighing> weighings);

  const Activities& activities_;
  const TargetHistory& history_;
  Candidates& candidates_;
  Proposals& proposals_;
  Witness witness_;
  std::vector<Row> holders_;
  std::vector<Row> seekers_;
  std::vector<Weighing> weighings_;
  std::vector<Weighing*> failed_;
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_WEIGHER_H_
