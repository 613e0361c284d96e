#ifndef WITS_CORE_TACTICS_PROGRAM_H_
#define WITS_CORE_TACTICS_PROGRAM_H_

#include <span>
#include <vector>

#include "core/expr/compiler.h"
#include "core/options/chooser.h"
#include "core/options/option.h"
#include "core/tactics/spec.h"

namespace wits {

// The compiled tactics of one pack. One is drawn by the weights of a sheet.
class TacticProgram final : public Chooser {
 public:
  // Adds the tactics to `options`.
  static TacticProgram Compile(std::span<const TacticSpec> specs,
                               OptionTable& options, ExprCompiler& compiler);

  void Propose(std::span<const Listing> members, const Activities& activities,
               Batch& batch, Proposals& proposals) const override;
  void Weigh(const Listing& member, const Activities& activities, Batch& batch,
             std::vector<Weighing>& weighings) const override;
  void Rate(OptionId id, Batch& batch, Lanes& ratings) const override;

  NodeId pick(OptionId id) const { return picks_[id - first_]; }

 private:
  // Calls `use(lane, proposal)` for each of `lanes` that has a weight.
  template <typename Use>
  void Draw(const Listing& member, const Option& option, Batch& batch,
            const LaneSet& lanes, Use use) const;
  float PickIn(OptionId id, Batch& batch, size_t lane) const;

  OptionId first_ = 0;
  std::vector<NodeId> picks_;
};

}  // namespace wits

#endif  // WITS_CORE_TACTICS_PROGRAM_H_
