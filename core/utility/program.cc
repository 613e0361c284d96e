#include "core/utility/program.h"

#include <cmath>
#include <limits>

#include "core/base/text.h"

namespace wits {
namespace {

// The boost of a behavior within its `min_time`.
constexpr float kUnbeatable = std::numeric_limits<float>::infinity();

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
    const Option& option =
        options[options.Add(spec.option, Option::Kind::kBehavior, compiler)];
    Behavior& behavior =
        program.behaviors_.emplace_back(Behavior{spec.weight, spec.momentum});
    for (const ConsiderationSpec& each : spec.considerations) {
      behavior.considerations.push_back(
          {CompileInput(each, option, compiler),
           {each.range.low, each.range.high, each.wrap, each.curve,
            1 - 1 / static_cast<float>(spec.considerations.size())}});
    }
  }
  return program;
}

void UtilityProgram::Propose(const BehaviorSet& set, std::span<const Row> npcs,
                             const Activities& activities,
                             Candidates& candidates,
                             Proposals& proposals) const {
  for (const auto& group : set.groups) {
    candidates.ForEach(
        group.targets, group.worthwhile, npcs, [&](Batch& batch) {
          ProposeBatch(group.members, activities, batch, proposals);
        });
  }
}

void UtilityProgram::ProposeBatch(std::span<const BehaviorSet::Member> members,
                                  const Activities& activities, Batch& batch,
                                  Proposals& proposals) const {
  const size_t count = batch.size();
  Lanes running{};
  Lanes boost{};
  for (size_t lane = 0; lane < count; ++lane) {
    const Row row = batch.self(lane);
    const Activity& activity = activities[row];
    if (activity.option >= behaviors_.size() ||
        activity.target != batch.target(lane)) {
      running[lane] = kUnknown;
      continue;
    }
    running[lane] = static_cast<float>(activity.option);
    boost[lane] = activities.IsHeld(row) ? kUnbeatable
                                         : behaviors_[activity.option].momentum;
  }
  const auto offer = [&](const Leaders& leaders) {
    for (size_t lane = 0; lane < count; ++lane) {
      if (leaders.value[lane] <= 0) continue;
      const auto& [option, place] = members[ToIndex(leaders.member[lane])];
      proposals.Offer(batch.self(lane),
                      {.priority = activities.options()[option].priority,
                       .standing = leaders.value[lane] == kUnbeatable
                                       ? Proposal::Standing::kHeld
                                       : Proposal::Standing::kBehavior,
                       .value = leaders.value[lane],
                       .place = place,
                       .option = option,
                       .target = batch.target(lane),
                       .score = leaders.score[lane]});
    }
  };

  Leaders unshared{};
  Lanes scores;
  for (size_t index = 0; index < members.size(); ++index) {
    const OptionId option = members[index].option;
    if (!Score(option, activities, batch, scores)) continue;
    const auto challenge = [&](Leaders& leaders) {
      Challenge(scores.data(), static_cast<float>(index),
                static_cast<float>(option), running.data(), boost.data(), count,
                leaders);
    };
    if (activities.options()[option].shared()) {
      // It may be refused, so it must not hide the runners-up.
      Leaders alone{};
      challenge(alone);
      offer(alone);
    } else {
      challenge(unshared);
    }
  }
  offer(unshared);
}

bool UtilityProgram::Score(OptionId id, const Activities& activities,
                           Batch& batch, Lanes& scores) const {
  const Option& option = activities.options()[id];
  const Behavior& behavior = behaviors_[id];
  if (!OpenScores(batch.Evaluate(option.may_start), behavior.weight,
                  batch.size(), scores.data())) {
    return false;
  }
  if (option.cooldown) {
    for (size_t lane = 0; lane < batch.size(); ++lane) {
      if (scores[lane] > 0 && activities.IsCooling(batch.self(lane), id))
        scores[lane] = 0;
    }
  }
  for (const auto& [input, transfer] : behavior.considerations) {
    Consider(transfer, batch.Evaluate(input), batch.size(), scores.data());
  }
  return true;
}

}  // namespace wits
