#ifndef WITS_CORE_UTILITY_PROGRAM_H_
#define WITS_CORE_UTILITY_PROGRAM_H_

#include <cstdint>
#include <span>
#include <vector>

#include "core/options/activities.h"
#include "core/options/candidates.h"
#include "core/options/option.h"
#include "core/options/proposals.h"
#include "core/options/weighing.h"
#include "core/utility/kernels.h"
#include "core/utility/spec.h"

namespace wits {

// Behaviors that compete in one state, at one priority.
struct BehaviorSet {
  struct Member {
    OptionId option;
    uint32_t place;  // In the list that named it.
  };

  // Each has its heaviest members first, as they rule out the most others.
  std::vector<TargetGroup<Member>> groups;
};

// The compiled behaviors of one pack.
class UtilityProgram {
 public:
  struct Consideration {
    NodeId input;
    Transfer transfer;
  };
  struct Behavior {
    float weight;
    float momentum;
    std::vector<Consideration> considerations;
  };

  // Adds the behaviors to `options`, which must be empty.
  static UtilityProgram Compile(std::span<const BehaviorSpec> specs,
                                OptionTable& options, ExprCompiler& compiler);

  // `place` is where its list names it.
  void AddToSet(OptionId id, uint32_t place, const OptionTable& options,
                ExprBuilder& builder, BehaviorSet& set) const;

  // Scores `set` for each of `npcs` and each target. Offers what could still
  // win.
  void Propose(const BehaviorSet& set, std::span<const Row> npcs,
               const Activities& activities, Candidates& candidates,
               Proposals& proposals) const;

  // Scores one behavior, and appends a weighing for each lane.
  void Weigh(const BehaviorSet::Member& member, const Activities& activities,
             Batch& batch, std::vector<Weighing>& weighings) const;

  std::span<const Consideration> considerations(OptionId id) const {
    return behaviors_[id].considerations;
  }

 private:
  std::vector<Behavior> behaviors_;  // By OptionId.
};

}  // namespace wits

#endif  // WITS_CORE_UTILITY_PROGRAM_H_
