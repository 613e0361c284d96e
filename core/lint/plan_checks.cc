#include <algorithm>
#include <vector>

#include "core/lint/checks.h"

namespace wits {
namespace {

void CheckTime(const Review& review, const std::optional<TimeSpec>& spec,
               const std::optional<TimeRange>& time) {
  if (!spec || !time) return;
  CheckAmount(review, spec->least, time->least);
  if (spec->most) CheckAmount(review, *spec->most, time->most);
}

void CheckReactions(const Review& review, const ReactionsSpec& spec,
                    const Reactions& on) {
  CheckEffects(review, spec.start, on.start);
  CheckEffects(review, spec.done, on.done);
  CheckEffects(review, spec.failed, on.failed);
}

void CheckStepTarget(const Review& review, const SelectionSpec& spec,
                     const Aim& aim) {
  const NodeId node = TypeOf(aim) == FactType::kEntity ? aim.entity : aim.place;
  // Of a search it is the nearest, whose second input is the condition.
  CheckSelection(
      review, spec,
      {.node = node, .where = review.pack.expressions().nodes[node].inputs[1]});
}

// Effects may run between two such claims, so only what they cannot change
// proves anything.
bool Contradict(const Review& review, Claim a, Claim b) {
  Prover& prover = review.prover;
  return prover.IsSettled(a.node) && prover.IsSettled(b.node) &&
         prover.CanHold({a}) && prover.CanHold({b}) && !prover.CanHold({a, b});
}

void CheckStepIsTaken(const Review& review, const OptionSpec& spec,
                      const Option& option, size_t index) {
  const Step& step = option.steps[index];
  const StepSpec& written = spec.steps[index];
  if (!CheckCondition(review, written.when, step.when)) return;
  const auto warn = [&](std::string_view why) {
    review.Warn(written.when.pos, {"step-never-taken", option.name}, "step ",
                index + 1, " of ", Quoted(option.name),
                " is never taken: ", why);
  };
  if (Contradict(review, {step.when}, {option.until, false})) {
    warn("the option's 'until' holds whenever this 'when' does");
  } else if (index > 0 &&
             Contradict(review, {step.when}, {option.fail, false})) {
    warn("the option's 'fail' holds whenever this 'when' does");
  } else if (index == 0 && Contradict(review, {step.when}, {option.when})) {
    warn("the option's 'when' rules out this one");
  }
}

// A game can always report a step done, so that way stays open.
void CheckStepLeadsOn(const Review& review, const OptionSpec& spec,
                      const Option& option, size_t index) {
  const Step& step = option.steps[index];
  const std::vector<Node>& nodes = review.pack.expressions().nodes;
  // With a target of its own, `target` means two things in the two conditions.
  if (option.IsLastStep(index) || step.when != kTrueNode || step.max_time ||
      (step.aim && nodes[step.until].uses_target) ||
      !review.prover.CanHold({{step.until}}))
    return;
  for (const auto& [key, ends] :
       {std::pair("until", option.until), std::pair("fail", option.fail)}) {
    if (!review.prover.CanHold({{ends, false}}) ||
        review.prover.CanHold({{step.until}, {ends, false}}))
      continue;
    return review.Warn(spec.steps[index].until.pos,
                       {"step-never-reached", option.name}, "step ", index + 2,
                       " of ", Quoted(option.name),
                       " is never reached by this 'until': the option's own ",
                       Quoted(key), " holds whenever it does");
  }
}

void CheckSteps(const Review& review, const OptionSpec& spec,
                const Option& option) {
  for (size_t i = 0; i < spec.steps.size(); ++i) {
    const StepSpec& written = spec.steps[i];
    const Step& step = option.steps[i];
    CheckStepIsTaken(review, spec, option, i);
    CheckCondition(review, written.until, step.until);
    CheckCondition(review, written.fail, step.fail);
    CheckStepLeadsOn(review, spec, option, i);
    if (step.aim) CheckStepTarget(review, written.target, *step.aim);
    CheckTime(review, written.max_time, step.max_time);
    CheckReactions(review, written.on, step.on);
  }
}

// By archetype: it is an NPC, with no brain or a state that offers options.
std::vector<bool> PossiblePartners(const BrainProgram& brains) {
  std::vector<bool> possible;
  possible.reserve(brains.by_archetype.size());
  for (const BrainProgram::Brain& brain : brains.by_archetype) {
    possible.push_back(
        std::ranges::any_of(brain.states, [&](const auto& named) {
          const State& state = brains.states[named.second];
          return state.name.empty() || state.repertoire.has_options();
        }));
  }
  return possible;
}

void CheckRoleCanBeFilled(const Review& review, const Role& role,
                          const std::vector<bool>& possible) {
  if (!review.budget.Spend(possible.size())) return;
  const NpcProgram& npcs = review.pack.npcs();
  const Option& part = npcs.options[role.option];
  const std::span<const ArchetypeId> sought =
      role.who.set.kind == SetRef::Kind::kSearch
          ? review.pack.schema().searches()[role.who.set.index].archetypes
          : std::span<const ArchetypeId>();
  bool any = false;
  for (ArchetypeId id = 0; id < possible.size(); ++id) {
    if (!possible[id] ||
        !(sought.empty() || std::ranges::binary_search(sought, id)))
      continue;
    if (npcs.brains.by_archetype[id].rank >= part.rank) return;
    any = true;
  }
  review.Warn(role.name.pos, {"role-never-filled", part.name},
              "nobody can fill this role: no archetype",
              sought.empty() ? "" : " that 'who' looks for",
              any ? Cat(" has both options and the rank of ", part.rank,
                        " that ", Quoted(part.name), " needs")
                  : " has options of its own, as a partner must");
}

void CheckRoles(const Review& review, const OptionSpec& spec,
                const Option& option, const std::vector<bool>& possible) {
  for (size_t i = 0; i < spec.roles.size(); ++i) {
    const Role& role = option.roles[i];
    CheckSelection(review, spec.roles[i].who, role.who);
    CheckCondition(review, spec.roles[i].when, role.when);
    CheckComparisons(review, spec.roles[i].pick, role.pick);
    CheckRoleCanBeFilled(review, role, possible);
  }
}

// By option: it has a part in joint actions, or may be weighed during one.
std::vector<bool> MayHaveLeader(const OptionTable& options) {
  std::vector<bool> may(options.size());
  float lowest = kHuge;
  for (OptionId id = 0; id < options.size(); ++id) {
    for (const Role& role : options[id].roles) {
      may[id] = may[role.option] = true;
      lowest = std::min(lowest, options[id].priority);
    }
  }
  for (OptionId id = 0; id < options.size(); ++id) {
    if (options[id].priority > lowest) may[id] = true;
  }
  return may;
}

}  // namespace

void CheckPlans(const Review& review) {
  const NpcProgram& npcs = review.pack.npcs();
  const std::vector<bool> possible = PossiblePartners(npcs.brains);
  const std::vector<bool> may_have_leader = MayHaveLeader(npcs.options);
  OptionId id = 0;
  ForEachOption(review.specs.npcs, [&](const OptionSpec& spec) {
    const Option& option = npcs.options[id];
    CheckSteps(review, spec, option);
    CheckRoles(review, spec, option, possible);
    CheckReactions(review, spec.on, option.on);
    CheckTime(review, spec.min_time, option.min_time);
    CheckTime(review, spec.max_time, option.max_time);
    CheckTime(review, spec.cooldown, option.cooldown);
    if (review.usage.AsksForLeader(id) && !may_have_leader[id]) {
      review.Warn(spec.name.pos, {"no-leader", option.name},
                  "leader() is always nobody in ", Quoted(option.name),
                  ": it has no 'with', and no role does it");
    }
    ++id;
  });
}

}  // namespace wits
