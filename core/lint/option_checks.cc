#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

#include "core/lint/checks.h"
#include "core/utility/kernels.h"

namespace wits {
namespace {

// Whether the curve is above zero anywhere from `low` to `high`, within [0, 1].
bool CanScore(const Curve& curve, float low, float high) {
  // Between these points every kind of curve only rises or only falls.
  std::vector<float> points = {low, high};
  for (const float turn : {0.0F, 0.25F, 0.5F, 0.75F}) {
    const float peak = curve.xshift + turn;
    points.push_back(peak - std::floor(peak));
  }
  Lanes inputs{};
  size_t count = 0;
  for (const float point : points) {
    for (const float step : {0.0F, -1e-7F, 1e-7F, -1e-3F, 1e-3F}) {
      inputs[count++] = std::clamp(point + step, low, high);
    }
  }
  Lanes scores;
  scores.fill(1);
  Consider({.curve = curve}, inputs.data(), count, scores.data());
  return std::any_of(scores.begin(), scores.begin() + count,
                     [](float score) { return score > 0; });
}

void CheckConsideration(const Review& review, const Word& behavior,
                        const ConsiderationSpec& spec, NodeId input) {
  CheckComparisons(review, spec.input, input);
  if (!CanScore(spec.curve, 0, 1)) {
    return review.Warn(spec.input.pos, {"zero-curve", behavior.text},
                       "behavior ", Quoted(behavior.text),
                       " can never win: this curve is zero everywhere");
  }
  const Interval values = review.ranges.OfNode(input);
  if (spec.wrap || spec.bounds || values.low == values.high) return;
  const bool has_range = !spec.range.pos.file.empty();
  const Node& node = review.pack.expressions().nodes[input];
  const bool is_plain =
      IsLoad(node) || node.op == Op::kRelation || node.op == Op::kBearing;
  if (!has_range && is_plain && values.high > 1 && values.high < kHuge) {
    return review.Warn(spec.input.pos, {"no-range", behavior.text},
                       "this input is ", Describe(values),
                       ", but without a 'range' all from 1 up scores alike");
  }
  const auto place = [&](float value) {
    const RangeSpec& range = spec.range;
    const float share = (value - range.low) / (range.high - range.low);
    return share > 0 ? std::min(share, 1.0F) : 0;
  };
  if (CanScore(spec.curve, place(values.low), place(values.high))) return;
  review.Warn(spec.input.pos, {"zero-for-input", behavior.text}, "behavior ",
              Quoted(behavior.text), " can never win: this input is ",
              Describe(values), ", and there its curve is zero");
}

// Returns what must be so for the option to start, or nothing if it cannot.
std::vector<Claim> CheckGates(const Review& review, const OptionSpec& spec,
                              const Option& option) {
  CheckCondition(review, spec.until, option.until);
  CheckCondition(review, spec.fail, option.fail);
  if (const std::optional<Targets>& targets = option.targets; spec.targets) {
    const bool is_place = TypeOf(targets->aim) == FactType::kPosition;
    CheckSelection(review, spec.targets,
                   {.node = is_place ? targets->aim.place : targets->aim.entity,
                    .where = targets->where});
  } else if (spec.ring) {
    CheckComparisons(review, spec.ring->around, targets->aim.place);
  }
  // In a pool it may have another's.
  if (spec.limit && !spec.pool) CheckAmount(review, *spec.limit, *option.limit);
  if (!CheckCondition(review, spec.when, option.when)) return {};
  std::vector<Claim> gates = {{option.when}};
  for (const auto& [key, written, node] :
       {std::tuple("until", &spec.until, option.until),
        std::tuple("fail", &spec.fail, option.fail_at_start)}) {
    gates.push_back({node, false});
    if (review.prover.CanHold(gates)) continue;
    review.Warn(written->pos, {"never-starts", spec.name.text},
                Quoted(spec.name.text), " can never start: its ", Quoted(key),
                written == &spec.fail && spec.until ? " or its 'until'" : "",
                " holds whenever its 'when' does");
    return {};
  }
  return gates;
}

void CheckTactic(const Review& review, const TacticSpec& spec, OptionId id) {
  const Option& option = review.pack.npcs().options[id];
  const std::vector<Claim> gates = CheckGates(review, spec.option, option);
  for (size_t i = 0; i < option.triggers.size(); ++i) {
    const ExprSpec& trigger = spec.option.triggers[i];
    if (!CheckCondition(review, trigger, option.triggers[i].holds)) continue;
    std::vector<Claim> claims = gates;
    claims.push_back({option.triggers[i].holds});
    if (review.prover.CanHold(claims)) continue;
    review.Warn(trigger.pos, {"dead-trigger", option.name}, "tactic ",
                Quoted(option.name),
                " never starts by this trigger, which its 'when'",
                spec.option.fail ? ", 'fail'" : "", " or 'until' rules out");
  }
  for (size_t i = 0; i < spec.modifiers.size(); ++i) {
    CheckCondition(review, spec.modifiers[i].when, option.modifiers[i].when);
    CheckAmount(review, spec.modifiers[i].weight, option.modifiers[i].weight);
  }
  CheckComparisons(review, spec.pick, review.pack.npcs().tactics.pick(id));
}

// By option.
std::vector<bool> OptionsOnOffer(const NpcProgram& npcs) {
  std::vector<bool> offered(npcs.options.size());
  for (const State& state : npcs.brains.states) {
    for (const Offering& offering : state.repertoire.offerings) {
      for (const Listing& member : offering.members)
        offered[member.option] = true;
    }
  }
  for (OptionId id = 0; id < npcs.options.size(); ++id) {
    for (const Role& role : npcs.options[id].roles) offered[role.option] = true;
  }
  return offered;
}

}  // namespace

void CheckOptions(const Review& review) {
  const NpcProgram& npcs = review.pack.npcs();
  const std::vector<bool> offered = OptionsOnOffer(npcs);
  OptionId id = 0;
  for (const BehaviorSpec& spec : review.specs.npcs.behaviors) {
    const Word& name = spec.option.name;
    CheckGates(review, spec.option, npcs.options[id]);
    CheckAmount(review, spec.weight, npcs.utility.weight(id));
    for (size_t i = 0; i < spec.considerations.size(); ++i) {
      CheckConsideration(review, name, spec.considerations[i],
                         npcs.utility.considerations(id)[i].input);
    }
    if (offered[id++]) continue;
    review.Warn(name.pos, {"unlisted-behavior", name.text}, "behavior ",
                Quoted(name.text),
                " is never chosen: no state lists it, nor any archetype "
                "without a brain");
  }
  for (const TacticSpec& spec : review.specs.npcs.tactics) {
    const Word& name = spec.option.name;
    CheckTactic(review, spec, id);
    if (offered[id++]) continue;
    review.Warn(name.pos, {"unlisted-tactic", name.text}, "tactic ",
                Quoted(name.text), " is never chosen: no archetype of rank ",
                spec.rank, " or more draws from a sheet or list that has it");
  }
}

}  // namespace wits
