#include "core/explain/plan_tracer.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/text.h"

namespace wits {
namespace {

using Excuse = Weighing::Excuse;

constexpr size_t kMostRefusals = 16;

// An option that only has roles is given one step, which says nothing new.
bool HasWrittenSteps(const Option& option) {
  const Step& first = option.steps[0];
  return option.has_plan && (option.roles.empty() || !option.IsLastStep(0) ||
                             first.aim || first.until != kFalseNode ||
                             first.fail != kFalseNode || first.max_time);
}

std::string WhyNotFree(Row row, const NpcProgram& program,
                       const FactTable& facts) {
  const ArchetypeId archetype = facts.roster().archetype(row);
  if (archetype == kNoIndex ||
      program.brains.by_archetype[archetype].start == kNoIndex)
    return "is no NPC";
  return facts.Get(row, kPaused) > 0 ? "is paused"
                                     : "is in a state that offers no options";
}

std::string WordExcuse(Excuse excuse, Row row, const Role& role,
                       const NpcProgram& program, ExprTracer& expressions) {
  const Option& part = program.options[role.option];
  switch (excuse) {
    case Excuse::kNotFree:
      return WhyNotFree(row, program, expressions.batch().scene().facts);
    case Excuse::kInJointAction:
      return "is in a joint action already";
    case Excuse::kBusy:
      return "is busy with a higher priority, or a tactic or steps of the same";
    case Excuse::kNotWanted:
      return Cat("does not meet the role's 'when'",
                 expressions.Citing(role.when));
    case Excuse::kRankTooLow:
      return Cat("lacks the rank of ", part.rank, " that ", part.name,
                 " needs");
    case Excuse::kCooling:
      return Cat("has ", part.name, " cooling down");
    case Excuse::kNotEligible:
      if (part.can_begin == kTrueNode) {
        return Cat("does not meet the 'when' of ", part.name,
                   expressions.Citing(part.when));
      }
      return Cat("cannot start ", part.name, ", by its conditions or steps");
    case Excuse::kNoTarget:
      return Cat("has no target that will do for ", part.name);
    case Excuse::kNoRoom:
      break;
  }
  return Cat("finds the ",
             !part.limit       ? "claim"
             : part.claim == 0 ? "limit"
                               : "claim or limit",
             " of ", part.name, " full");
}

}  // namespace

Row LeaderOfWatched(const DirectorWatcher::Settled& settled) {
  const Row row = settled.record.row;
  for (const Recruiter::Recruit& recruit : settled.recruits) {
    if (recruit.partner.row == row) return recruit.leader;
  }
  return settled.activities[row].part == Activity::Part::kPartner
             ? settled.joint_actions.LeaderOf(row)
             : kNobody;
}

std::optional<StepTrace> TraceStep(Row row, const Activities& activities,
                                   ExprTracer& expressions) {
  const Activity& activity = activities[row];
  if (!activity.running()) return std::nullopt;
  const Option& option = activities.options()[activity.option];
  const Step& step = activities.StepOf(row);
  if (!HasWrittenSteps(option) || step.is_after) return std::nullopt;
  const Target aim = activities.AimOf(row);
  StepTrace trace{.number = uint32_t{activity.step} + 1,
                  .count = static_cast<uint32_t>(
                      std::ranges::count(option.steps, false, &Step::is_after)),
                  .job = step.job,
                  .target = expressions.IdOf(aim),
                  .at = expressions.PlaceOf(aim)};
  if (step.when != kTrueNode) {
    trace.gates.push_back({.kind = "when",
                           .text = expressions.TextOf(step.when),
                           .holds = true,
                           .verdict = "held as the step began"});
  }
  expressions.Aim(row, aim);
  for (const auto& [kind, node] :
       {std::pair("until", step.until), std::pair("fail", step.fail)}) {
    if (node == kFalseNode) continue;
    GateTrace& gate = trace.gates.emplace_back(expressions.Gate(kind, node));
    if (gate.holds) gate.verdict = "counts from the next tick";
  }
  // An unknown `max_time` is as good as none.
  const Seconds left =
      activities.StepEndsAt(row) - expressions.batch().scene().clock.now;
  if (left < kHuge / 2) trace.seconds_left = left;
  return trace;
}

std::optional<JointTrace> TraceJoint(Row row, const Activities& activities,
                                     const JointActions& joint_actions,
                                     const ExprTracer& expressions) {
  if (activities[row].part == Activity::Part::kNone) return std::nullopt;
  const auto option_of = [&](Row member) {
    return activities.options()[activities[member].option].name;
  };
  const Row leader = joint_actions.LeaderOf(row);
  JointTrace trace{expressions.IdOf(leader), option_of(leader)};
  for (const auto& [partner, role] : joint_actions.ActionOf(row).partners) {
    const Target aim = activities.AimOf(partner);
    trace.partners.push_back({expressions.IdOf(partner), uint32_t{role} + 1,
                              option_of(partner), expressions.IdOf(aim),
                              expressions.PlaceOf(aim)});
  }
  std::ranges::sort(trace.partners, {}, &JointTrace::Partner::id);
  return trace;
}

ShortageTrace TraceShortage(const Weighing& weighing, const NpcProgram& program,
                            ExprTracer& expressions) {
  const Scene& scene = expressions.batch().scene();
  const Roster& roster = scene.facts.roster();
  const Role& role =
      program.options[weighing.proposal.option].roles[weighing.role];
  std::vector<Row> rows;
  rows.reserve(weighing.excuses.size());
  for (const auto& [id, excuse] : weighing.excuses)
    rows.push_back(roster.Find(id));
  // One who was asked twice may have given two excuses.
  rows.erase(std::ranges::unique(rows).begin(), rows.end());
  ShortageTrace trace{.role = uint32_t{weighing.role} + 1,
                      .option = program.options[role.option].name,
                      .least = role.least};
  if (rows.size() > kMostRefusals) {
    trace.left_out = static_cast<uint32_t>(rows.size() - kMostRefusals);
    scene.sets.KeepNearest(weighing.row, kMostRefusals, 0, rows);
    roster.SortById(rows);
  }
  for (const Row row : rows) {
    const auto& [id, excuse] =
        *std::ranges::lower_bound(weighing.excuses, roster.id(row), {},
                                  &std::pair<EntityId, Excuse>::first);
    trace.declined.push_back(
        {id, WordExcuse(excuse, row, role, program, expressions)});
  }
  return trace;
}

std::string WhyNoStep(const Option& option, ExprTracer& expressions) {
  // Its steps read an event that it only keeps once it has started.
  if (!option.event_facts.empty())
    return "its first step has no target, or all its steps are skipped";
  for (size_t i = 0; i < option.steps.size(); ++i) {
    const Step& step = option.steps[i];
    if (step.is_after || !(expressions.Evaluate(step.when) > 0)) continue;
    const Aim aim = step.aim.value_or(Aim());
    return Cat(
        "step ", i + 1, ", ", step.job, ", has no target",
        expressions.Citing(TypeOf(aim) == FactType::kPosition ? aim.place
                                                              : aim.entity));
  }
  return "the 'when' of none of its steps holds";
}

}  // namespace wits
