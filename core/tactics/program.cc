#include "core/tactics/program.h"

#include <cmath>

#include "core/base/exact_math.h"
#include "core/base/hash.h"

namespace wits {
namespace {

NodeId CompilePick(const TacticSpec& spec, const Option& option,
                   ExprCompiler& compiler) {
  if (!option.targets) {
    if (spec.pick) {
      compiler.diagnostics().Error(
          spec.pick.pos, "'pick' chooses a target, so it needs 'targets'");
    }
    return kFalseNode;
  }
  ExprBuilder& builder = compiler.builder();
  const NodeId nearest =
      option.targets->is_single()
          ? kFalseNode
          : builder.Apply(Op::kSubtract, kFalseNode,
                          builder.Distance(kSelfNode, kTargetNode));
  return compiler.Compile(spec.pick, option.site(/*every_tick=*/false),
                          FactType::kNumber, nearest);
}

// The highest of these is a draw by weight, and so is the highest of any
// subset: an NPC that loses a claim falls to its next tactic with the right
// odds.
float DrawByWeight(Random random, float weight) {
  return Narrow(ExactLog(1 - random.Uniform()) / weight);
}

}  // namespace

TacticProgram TacticProgram::Compile(std::span<const TacticSpec> specs,
                                     OptionTable& options,
                                     ExprCompiler& compiler) {
  TacticProgram program;
  program.first_ = static_cast<OptionId>(options.size());
  ExprBuilder& builder = compiler.builder();
  for (const TacticSpec& spec : specs) {
    Option& option = options.mutable_option(
        options.Add(spec.option, Option::Kind::kTactic, compiler));
    std::vector<NodeId> triggers;
    NodeId triggered = spec.triggers.empty() ? kTrueNode : kFalseNode;
    for (const ExprSpec& trigger : spec.triggers) {
      triggers.push_back(compiler.Condition(trigger, option.site()));
      triggered = builder.Or(triggered, triggers.back());
    }
    for (const auto& [name, when, weight, after] : spec.modifiers) {
      option.modifiers.push_back(
          {name.text, compiler.Condition(when, option.site()), weight, after});
    }
    program.tactics_.push_back({spec.rank,
                                builder.And(option.may_start, triggered),
                                CompilePick(spec, option, compiler), triggers});
  }
  return program;
}

void TacticProgram::Propose(const TacticSet& set, std::span<const Row> npcs,
                            const Activities& activities,
                            Candidates& candidates,
                            Proposals& proposals) const {
  for (const auto& group : set.groups) {
    candidates.ForEach(group.targets, group.worthwhile, npcs,
                       [&](Batch& batch) {
                         for (const TacticSet::Member& member : group.members) {
                           ProposeBatch(member, activities, batch, proposals);
                         }
                       });
  }
}

void TacticProgram::ProposeBatch(const TacticSet::Member& member,
                                 const Activities& activities, Batch& batch,
                                 Proposals& proposals) const {
  const Option& option = activities.options()[member.option];
  const Tactic& tactic = (*this)[member.option];
  const Scene& scene = batch.scene();
  Row drawn_for = kNobody;
  float draw = 0;
  for (const size_t lane : batch.Where(tactic.eligible)) {
    const Row row = batch.self(lane);
    if (activities.IsCooling(row, member.option)) continue;
    if (row != drawn_for) {
      drawn_for = row;
      draw = DrawByWeight(
          scene.clock.Draws(scene.facts.roster().id(row), option.purpose),
          member.weight);
    }
    const float pick = batch.Evaluate(tactic.pick)[lane];
    proposals.Offer(row, option,
                    {.priority = option.priority,
                     .standing = Proposal::Standing::kTactic,
                     .value = draw,
                     .place = member.place,
                     .pick = std::isnan(pick) ? -kHuge : pick,
                     .option = member.option,
                     .target = batch.target(lane)});
  }
}

}  // namespace wits
