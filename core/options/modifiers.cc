#include "core/options/modifiers.h"

#include "core/expr/kernels.h"

namespace wits {

const Modifier* ShownModifier(const Option& option, const Activity& activity) {
  if (activity.modifier == kNoIndex) return nullptr;
  const Modifier& modifier = option.modifiers[activity.modifier];
  return modifier.after && !option.steps[activity.step].is_after ? nullptr
                                                                 : &modifier;
}

LaneSet WhereDrawable(const Modifier& modifier, Batch& batch,
                      const LaneSet& among) {
  if (!modifier.weight.may_be_positive()) return {};
  const LaneSet lanes = batch.Where(modifier.when, among);
  if (!modifier.weight.varies() || lanes.empty()) return lanes;
  return lanes & Compare(Op::kGreater, batch.Evaluate(modifier.weight.node),
                         0.0F, batch.size());
}

void RefreshModifier(const Option& option, Batch& batch, size_t lane,
                     Activity& activity) {
  const auto weight = [&](size_t index) {
    const Modifier& modifier = option.modifiers[index];
    return batch.Evaluate(modifier.when)[lane] > 0
               ? batch.InLane(modifier.weight, lane)
               : 0;
  };
  if (activity.modifier != kNoIndex && weight(activity.modifier) > 0) return;
  const Scene& scene = batch.scene();
  const size_t count = option.modifiers.size();
  const size_t drawn = scene.clock
                           .Draws(scene.facts.roster().id(batch.self(lane)),
                                  Mix(option.purpose, Hash("modifier")))
                           .Weighted(count, weight);
  activity.modifier = drawn < count ? static_cast<uint32_t>(drawn) : kNoIndex;
}

}  // namespace wits
