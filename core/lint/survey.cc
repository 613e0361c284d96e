#include "core/lint/survey.h"

#include <optional>
#include <utility>

namespace wits {
namespace {

std::vector<uint32_t> WithThoseOfRules(const ResponseSpec& spec,
                                       std::vector<uint32_t> waiting) {
  for (const RuleSpec& rule : spec.rules) {
    waiting.insert(waiting.end(), rule.criteria.begin(), rule.criteria.end());
  }
  std::vector<bool> seen(spec.criteria.size());
  std::vector<uint32_t> found;
  for (size_t next = 0; next < waiting.size(); ++next) {
    const uint32_t index = waiting[next];
    if (seen[index]) continue;
    seen[index] = true;
    found.push_back(index);
    const std::vector<uint32_t>& members = spec.criteria[index].members;
    waiting.insert(waiting.end(), members.begin(), members.end());
  }
  return found;
}

}  // namespace

std::vector<uint32_t> CriteriaOfRules(const ResponseSpec& spec) {
  return WithThoseOfRules(spec, {});
}

std::vector<uint32_t> CriteriaInUse(const Review& review) {
  std::vector<uint32_t> named;
  for (const Node& node : review.pack.expressions().nodes) {
    if (node.op != Op::kCriterion) continue;
    named.push_back(review.pack.responses().NamedCriterion(node.index));
  }
  return WithThoseOfRules(review.specs.responses, std::move(named));
}

std::vector<const EffectsSpec*> AllEffects(const NpcSpec& npcs) {
  std::vector<const EffectsSpec*> all;
  const auto add_exits = [&](const std::vector<ExitSpec>& exits) {
    for (const ExitSpec& exit : exits) all.push_back(&exit.effects);
  };
  const auto add_states = [&](const std::vector<StateSpec>& states) {
    for (const StateSpec& state : states) {
      all.push_back(&state.effects);
      add_exits(state.decide ? *state.decide : state.exits);
      if (state.done) all.push_back(&state.done->effects);
      if (state.failed) all.push_back(&state.failed->effects);
    }
  };
  const auto add_reactions = [&](const ReactionsSpec& on) {
    all.insert(all.end(), {&on.start, &on.done, &on.failed});
  };
  ForEachOption(npcs, [&](const OptionSpec& option) {
    add_reactions(option.on);
    for (const StepSpec& step : option.steps) add_reactions(step.on);
  });
  for (const ArchetypeSpec& each : npcs.archetypes) add_states(each.states);
  for (const BrainSpec& brain : npcs.brains) {
    add_exits(brain.exits);
    add_states(brain.states);
  }
  return all;
}

}  // namespace wits
