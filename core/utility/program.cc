#include "core/utility/program.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/base/text.h"
#include "core/utility/scorer.h"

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

UtilityProgram::Consideration CompileConsideration(
    const ConsiderationSpec& spec, size_t count, const Option& option,
    ExprCompiler& compiler) {
  const NodeId input = CompileInput(spec, option, compiler);
  UtilityProgram::Consideration consideration{
      input,
      input,
      {spec.range.low, spec.range.high, spec.wrap, spec.curve,
       1 - 1 / static_cast<float>(count)}};
  if (!spec.bounds) return consideration;
  ExprBuilder& builder = compiler.builder();
  const auto bound = [&](const NumberSpec& number) {
    return compiler.Compile(
        number.is, option.site(), FactType::kNumber,
        builder.Constant(number.is ? kUnknown : Narrow(number.value)));
  };
  const NodeId low = bound((*spec.bounds)[0]);
  const NodeId high = bound((*spec.bounds)[1]);
  if (builder.ConstantOf(low).value_or(kUnknown) >=
      builder.ConstantOf(high).value_or(kUnknown))
    compiler.diagnostics().Error(spec.range.pos,
                                 "the lower bound comes first in a range");
  consideration.scaled =
      builder.Apply(Op::kDivide, builder.Apply(Op::kSubtract, input, low),
                    builder.Apply(Op::kSubtract, high, low));
  return consideration;
}

}  // namespace

UtilityProgram UtilityProgram::Compile(std::span<const BehaviorSpec> specs,
                                       OptionTable& options,
                                       ExprCompiler& compiler) {
  UtilityProgram program;
  EventBinder& events = compiler.events();
  for (const BehaviorSpec& spec : specs) {
    Option& option = options.mutable_option(
        options.Add(spec.option, Option::Kind::kBehavior, compiler));
    Behavior& behavior = program.behaviors_.emplace_back(Behavior{
        compiler.CompileAmount(spec.weight, option.site()), spec.momentum});
    bool fleeting =
        behavior.weight.varies() && events.IsFleeting(behavior.weight.node);
    for (const ConsiderationSpec& each : spec.considerations) {
      behavior.considerations.push_back(CompileConsideration(
          each, spec.considerations.size(), option, compiler));
      fleeting |= events.IsFleeting(behavior.considerations.back().scaled);
    }
    if (fleeting)
      option.prompted =
          compiler.builder().Or(option.prompted, events.Exists(events.Any()));
  }
  return program;
}

void UtilityProgram::Propose(std::span<const Listing> members,
                             const Activities& activities, Batch& batch,
                             Proposals& proposals) const {
  Scorer(behaviors_, activities, batch).Propose(members, proposals);
}

void UtilityProgram::Weigh(const Listing& member, const Activities& activities,
                           Batch& batch,
                           std::vector<Weighing>& weighings) const {
  Scorer(behaviors_, activities, batch).Weigh(member, weighings);
}

// A fixed weight says nothing about targets, and may be 0 so that nobody
// chooses the behavior unasked.
void UtilityProgram::Rate(OptionId id, Batch& batch, Lanes& ratings) const {
  const Behavior& behavior = behaviors_[id];
  Fill(1, batch.size(), ratings.data());
  for (size_t lane = 0; lane < batch.size() && behavior.weight.varies(); ++lane)
    ratings[lane] = batch.InLane(behavior.weight, lane);
  for (const Consideration& each : behavior.considerations)
    Consider(each.transfer, batch.Evaluate(each.scaled), batch.size(),
             ratings.data());
  std::replace(ratings.begin(), ratings.begin() + batch.size(), 0.0F, kUnknown);
}

}  // namespace wits
