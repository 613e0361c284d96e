#ifndef WITS_CORE_OPTIONS_CANDIDATES_H_
#define WITS_CORE_OPTIONS_CANDIDATES_H_

#include <span>
#include <vector>

#include "absl/functional/function_ref.h"

#include "core/expr/batch.h"
#include "core/options/activities.h"
#include "core/options/chooser.h"
#include "core/options/target_history.h"
#include "core/options/target_lister.h"

namespace wits {

// Turns NPCs into batches whose lanes are an NPC and one of its targets.
class Candidates {
 public:
  using Use = absl::FunctionRef<void(Batch&)>;

  // The arguments must outlive this.
  Candidates(const Activities& activities, Batch& batch)
      : activities_(activities), batch_(batch), lister_(activities, batch) {}

  // Call whenever activities have changed.
  void Invalidate() { lister_.Invalidate(); }

  // Calls `use` for each batch. Without targets each NPC is one lane.
  void ForEach(const Offering& offering, std::span<const Row> npcs, Use use);
  // The same for one option, whose `history` bears on which targets are listed.
  // An NPC's lanes are next to each other. One that cannot start the option may
  // be left out, unless it is `shown`.
  void ForEachOf(OptionId option, NodeId worthwhile,
                 const TargetHistory& history, std::span<const Row> npcs,
                 Row shown, Use use);
  // One lane for each NPC, with the target that it has.
  void ForEachRunning(std::span<const Row> npcs, Use use);

 private:
  // `pair` adds pairs for the NPCs of the batch.
  template <typename Pair>
  void ForEachPair(std::span<const Row> npcs, const Option& option, Pair pair,
                   Use use);
  LaneSet Worthwhile(std::span<const Listing> members, NodeId condition);
  void PairWithOne(const Targets& targets, OptionId option);
  void PairWithPlace(const Targets& targets, OptionId option, size_t lane);
  void PairWithRing(const Targets& targets, const LaneSet& lanes);
  void PairWithSet(const Targets& targets, const LaneSet& lanes);
  void Add(Row self, Target target) {
    if (target == kNobody) return;
    selves_.push_back(self);
    targets_.push_back(target);
  }

  const Activities& activities_;
  Batch& batch_;
  TargetLister lister_;
  std::vector<Row> passed_over_;
  std::vector<Row> selves_;
  std::vector<Target> targets_;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_CANDIDATES_H_
