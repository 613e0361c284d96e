#ifndef WITS_CORE_OPTIONS_CANDIDATES_H_
#define WITS_CORE_OPTIONS_CANDIDATES_H_

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"

#include "core/expr/batch.h"
#include "core/expr/builder.h"
#include "core/options/failures.h"
#include "core/options/option.h"
#include "core/options/target_lister.h"

namespace wits {

// Options that have the same targets, so that they share their batches.
template <typename Member>
struct TargetGroup {
  std::optional<Targets> targets;
  // Unless this holds no member can start, so no set needs to be listed.
  NodeId worthwhile = kFalseNode;
  std::vector<Member> members;
};

// The members of the group that `option` is to join.
template <typename Member>
std::vector<Member>& GroupFor(const Option& option, ExprBuilder& builder,
                              std::vector<TargetGroup<Member>>& groups) {
  auto group =
      std::ranges::find(groups, option.targets, &TargetGroup<Member>::targets);
  if (group == groups.end()) group = groups.insert(group, {option.targets});
  group->worthwhile =
      builder.Or(group->worthwhile, builder.WithoutTarget(option.eligible));
  return group->members;
}

// Turns NPCs into batches whose lanes are an NPC and one of its targets.
class Candidates {
 public:
  // The arguments must outlive this.
  Candidates(const Activities& activities, Batch& batch)
      : options_(activities.options()),
        batch_(batch),
        lister_(activities, batch.scene()) {}

  // Calls `use` for each batch. Without `targets` each NPC is one lane.
  void ForEach(const std::optional<Targets>& targets, NodeId worthwhile,
               std::span<const Row> npcs, absl::FunctionRef<void(Batch&)> use);
  // The same for one option, whose `failures` bear on which targets are listed.
  // An NPC's lanes are next to each other.
  void ForEachOf(OptionId option, const Failures& failures,
                 std::span<const Row> npcs,
                 absl::FunctionRef<void(Batch&)> use);

 private:
  // `pair` adds pairs for the NPCs of the batch.
  template <typename Pair>
  void ForEachPair(std::span<const Row> npcs, Pair pair,
                   absl::FunctionRef<void(Batch&)> use);
  void PairWithOne(NodeId entity);
  void PairWithSet(const Targets& targets, const LaneSet& lanes);

  const OptionTable& options_;
  Batch& batch_;
  TargetLister lister_;
  std::vector<Row> failed_;
  std::vector<Row> selves_;
  std::vector<Row> targets_;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_CANDIDATES_H_
