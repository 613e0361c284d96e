// The part of OptionTracer that lists what an option's fate depends on.

#include <algorithm>

#include "core/explain/option_tracer.h"

namespace wits {
namespace {

constexpr size_t kMostTargets = 3;
constexpr size_t kMostPartnersTried = 3;

void AddLeversOfTargets(const Option& option, ExprTracer& expressions,
                        ExprTracer::Levers& levers) {
  if (!option.targets) return;
  expressions.AddLevers(SetOf(*option.targets), kTrueNode, levers);
  if (option.targets->aim.place != kNoIndex)
    expressions.AddLevers(option.targets->aim.place, levers);
}

}  // namespace

void OptionTracer::AddLevers(OptionId about, ExprTracer::Levers& levers) {
  AddLeversOfStart(about, levers);
  if (choice_.option == kNoIndex) return;
  AddLeversOfStart(choice_.option, levers);
  if (settled_.activities[row_].option == choice_.option)
    AddLeversOfEnd(levers);
}

void OptionTracer::AddLeversOfStart(OptionId id, ExprTracer::Levers& levers) {
  const Option& option = program_.options[id];
  std::vector<NodeId> nodes = {option.eligible};
  if (option.kind == Option::Kind::kBehavior) {
    for (const auto& each : program_.utility.considerations(id))
      nodes.push_back(each.scaled);
  }
  for (const Offering& offering : offerings()) {
    for (const Listing& member : offering.members) {
      if (member.option == id && member.weight.varies())
        nodes.push_back(member.weight.node);
    }
  }
  if (option.limit && option.limit->varies())
    nodes.push_back(option.limit->node);

  std::vector<Target> targets;
  for (const Weighing* each : WeighingsOf(id))
    targets.push_back(each->proposal.target);
  targets.resize(std::clamp<size_t>(targets.size(), 1, kMostTargets), kNobody);
  for (const Target target : targets) {
    expressions_.Aim(row_, target);
    for (const NodeId node : nodes) expressions_.AddLevers(node, levers);
  }
  AddLeversOfTargets(option, expressions_, levers);
  AddLeversOfRoles(option, targets[0], levers);
}

void OptionTracer::AddLeversOfRoles(const Option& option, Target target,
                                    ExprTracer::Levers& levers) {
  for (const Role& role : option.roles) {
    const Option& part = program_.options[role.option];
    expressions_.Aim(row_, target);
    expressions_.AddLevers(role.who, role.when, levers);
    for (const Row partner :
         expressions_.NearestOf(role.who, kMostPartnersTried)) {
      expressions_.Aim(partner, partner == target ? row_ : target);
      expressions_.AddLevers(part.eligible, levers);
      AddLeversOfTargets(part, expressions_, levers);
      expressions_.AddLevers(partner, kPaused, levers);
    }
  }
}

// What is running to its end only makes way by ending.
void OptionTracer::AddLeversOfEnd(ExprTracer::Levers& levers) {
  const Activities& activities = settled_.activities;
  const Option& option = program_.options[choice_.option];
  expressions_.Aim(row_, activities[row_].target);
  expressions_.AddLevers(option.until, levers);
  expressions_.AddLevers(option.fail, levers);
  expressions_.Aim(row_, activities.AimOf(row_));
  expressions_.AddLevers(activities.StepOf(row_).until, levers);
  expressions_.AddLevers(activities.StepOf(row_).fail, levers);
}

}  // namespace wits
