#include "core/tactics/program.h"

#include <algorithm>
#include <cmath>

#include "core/base/exact_math.h"
#include "core/base/hash.h"
#include "core/options/steps.h"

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
  for (const TacticSpec& spec : specs) {
    Option& option = options.mutable_option(
        options.Add(spec.option, Option::Kind::kTactic, compiler));
    // They are asked for as long as it runs, which is long after its cause.
    ExprSite site = option.site();
    site.event = kNoEventNode;
    for (const auto& [name, when, weight, after] : spec.modifiers) {
      option.modifiers.push_back({name.text, compiler.Condition(when, site),
                                  compiler.CompileAmount(weight, site), after});
    }
    if (std::ranges::any_of(option.modifiers, &Modifier::after))
      AddAfterStep(option);
    option.rank = spec.rank;
    program.picks_.push_back(CompilePick(spec, option, compiler));
  }
  return program;
}

inline float TacticProgram::PickIn(OptionId id, Batch& batch,
                                   size_t lane) const {
  const float value = batch.Evaluate(pick(id))[lane];
  return std::isnan(value) ? -kHuge : value;
}

template <typename Use>
void TacticProgram::Draw(const Listing& member, const Option& option,
                         Batch& batch, const LaneSet& lanes, Use use) const {
  const Scene& scene = batch.scene();
  Row drawn_for = kNobody;
  float draw = 0;
  for (const size_t lane : lanes) {
    const Row row = batch.self(lane);
    if (row != drawn_for) {
      const float weight = batch.InLane(member.weight, lane);
      if (weight == 0) continue;
      drawn_for = row;
      draw = DrawByWeight(
          scene.clock.Draws(scene.facts.roster().id(row), option.purpose),
          weight);
    }
    use(lane, Proposal{.priority = option.priority,
                       .standing = Proposal::Standing::kTactic,
                       .value = draw,
                       .place = member.place,
                       .pick = PickIn(member.option, batch, lane),
                       .option = member.option,
                       .target = batch.target(lane)});
  }
}

void TacticProgram::Propose(std::span<const Listing> members,
                            const Activities& activities, Batch& batch,
                            Proposals& proposals) const {
  for (const Listing& member : members) {
    const Option& option = activities.options()[member.option];
    Draw(member, option, batch,
         Screening(member.option, activities, batch).ready,
         [&](size_t lane, const Proposal& proposal) {
           proposals.Offer(batch.self(lane), option, proposal);
         });
  }
}

void TacticProgram::Weigh(const Listing& member, const Activities& activities,
                          Batch& batch,
                          std::vector<Weighing>& weighings) const {
  const Screening screening(member.option, activities, batch);
  Weighing* const by_lane =
      screening.Weigh(member.option, activities, batch, weighings);
  Draw(member, activities.options()[member.option], batch, screening.ready,
       [&](size_t lane, const Proposal& proposal) {
         by_lane[lane].fate = Weighing::Fate::kOffered;
         by_lane[lane].proposal = proposal;
       });
}

void TacticProgram::Rate(OptionId id, Batch& batch, Lanes& ratings) const {
  for (size_t lane = 0; lane < batch.size(); ++lane)
    ratings[lane] = PickIn(id, batch, lane);
}

}  // namespace wits
