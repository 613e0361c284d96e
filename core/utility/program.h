#ifndef WITS_CORE_UTILITY_PROGRAM_H_
#define WITS_CORE_UTILITY_PROGRAM_H_

#include <span>
#include <vector>

#include "core/expr/compiler.h"
#include "core/options/chooser.h"
#include "core/options/option.h"
#include "core/utility/kernels.h"
#include "core/utility/spec.h"

namespace wits {

// The compiled behaviors of one pack. The best score wins.
class UtilityProgram final : public Chooser {
 public:
  struct Consideration {
    NodeId input;
    // What `transfer` takes: the input, or its share of a range that varies.
    NodeId scaled;
    Transfer transfer;
  };
  struct Behavior {
    Amount weight;
    float momentum;
    std::vector<Consideration> considerations;
  };

  // Adds the behaviors to `options`, which must be empty.
  static UtilityProgram Compile(std::span<const BehaviorSpec> specs,
                                OptionTable& options, ExprCompiler& compiler);

  // It is quickest with the heaviest members first, as they rule out the most.
  void Propose(std::span<const Listing> members, const Activities& activities,
               Batch& batch, Proposals& proposals) const override;
  void Weigh(const Listing& member, const Activities& activities, Batch& batch,
             std::vector<Weighing>& weighings) const override;
  void Rate(OptionId id, Batch& batch, Lanes& ratings) const override;

  const Amount& weight(OptionId id) const { return behaviors_[id].weight; }
  std::span<const Consideration> considerations(OptionId id) const {
    return behaviors_[id].considerations;
  }

 private:
  std::vector<Behavior> behaviors_;  // By OptionId.
};

}  // namespace wits

#endif  // WITS_CORE_UTILITY_PROGRAM_H_
