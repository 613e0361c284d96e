#include "core/utility/program.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/base/text.h"
#include "core/utility/contest.h"

namespace wits {
namespace {

// Within this no step of a curve can overflow into NaN.
constexpr float kLargestCurveParameter = 1e5F;

NodeId CompileInput(const ConsiderationSpec& spec, const Option& option,
                    ExprCompiler& compiler) {
  if (!spec.input) return kFalseNode;
  const Curve& curve = spec.curve;
  for (const float parameter :
       {curve.slope, curve.exponent, curve.xshift, curve.yshift}) {
    if (std::abs(parameter) <= kLargestCurveParameter) continue;
    compiler.diagnostics().Error(
        spec.input.pos,
        Cat("a curve's parameters must be between -", kLargestCurveParameter,
            " and ", kLargestCurveParameter));
  }
  const std::optional<Expr> input = compiler.Compile(spec.input, option.site());
  if (!input) return kFalseNode;
  if (input->type != FactType::kNumber && input->type != FactType::kBool) {
    compiler.diagnostics().Error(
        spec.input.pos, Cat("an input must be a number or a bool, but this is ",
                            Describe(input->type)));
  }
  return input->node;
}

}  // namespace

UtilityProgram UtilityProgram::Compile(std::span<const BehaviorSpec> specs,
                                       OptionTable& options,
                                       ExprCompiler& compiler) {
  UtilityProgram program;
  for (const BehaviorSpec& spec : specs) {
    Option& option = options.mutable_option(
        options.Add(spec.option, Option::Kind::kBehavior, compiler));
    Behavior& behavior =
        program.behaviors_.emplace_back(Behavior{spec.weight, spec.momentum});
    for (const ConsiderationSpec& each : spec.considerations) {
      behavior.considerations.push_back(
          {CompileInput(each, option, compiler),
           {each.range.low, each.range.high, each.wrap, each.curve,
            1 - 1 / static_cast<float>(spec.considerations.size())}});
      EventBinder& events = compiler.events();
      if (events.IsFleeting(behavior.considerations.back().input))
        option.prompted =
            compiler.builder().Or(option.prompted, events.Exists(events.Any()));
    }
  }
  return program;
}

void UtilityProgram::AddToSet(OptionId id, uint32_t place,
                              const OptionTable& options, ExprBuilder& builder,
                              BehaviorSet& set) const {
  std::vector<BehaviorSet::Member>& members =
      GroupFor(options[id], builder, set.groups);
  members.insert(
      std::ranges::upper_bound(members, behaviors_[id].weight, std::greater(),
                               [&](const BehaviorSet::Member& member) {
                                 return behaviors_[member.option].weight;
                               }),
      {id, place});
}

void UtilityProgram::Propose(const BehaviorSet& set, std::span<const Row> npcs,
                             const Activities& activities,
                             Candidates& candidates,
                             Proposals& proposals) const {
  for (const auto& group : set.groups) {
    candidates.ForEach(group.targets, group.worthwhile, npcs,
                       [&](Batch& batch) {
                         Contest(behaviors_, activities, batch)
                             .Propose(group.members, proposals);
                       });
  }
}

void UtilityProgram::Weigh(const BehaviorSet::Member& member,
                           const Activities& activities, Batch& batch,
                           std::vector<Weighing>& weighings) const {
  Contest(behaviors_, activities, batch).Weigh(member, weighings);
}

}  // namespace wits
