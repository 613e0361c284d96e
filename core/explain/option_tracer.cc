#include "core/explain/option_tracer.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/base/text.h"

namespace wits {
namespace {

using Fate = Weighing::Fate;

// `scaled` is (input - low) / (high - low).
std::optional<std::array<float, 2>> RangeOf(
    const UtilityProgram::Consideration& consideration,
    ExprTracer& expressions) {
  const std::vector<Node>& nodes = expressions.program().nodes;
  const Node& scaled = nodes[consideration.scaled];
  if (consideration.scaled == consideration.input || scaled.op != Op::kDivide ||
      nodes[scaled.inputs[0]].op != Op::kSubtract)
    return std::nullopt;
  const float low = expressions.Evaluate(nodes[scaled.inputs[0]].inputs[1]);
  const float high = low + expressions.Evaluate(scaled.inputs[1]);
  if (!std::isfinite(high)) return std::nullopt;
  return std::array{low, high};
}

}  // namespace

std::vector<const Weighing*> OptionTracer::WeighingsOf(OptionId id) const {
  const Scene& scene = expressions_.batch().scene();
  std::vector<const Weighing*> found;
  for (const Weighing& weighing : settled_.record.weighings) {
    if (weighing.proposal.option == id) found.push_back(&weighing);
  }
  std::ranges::stable_sort(found, {}, [&](const Weighing* each) {
    const Proposal& proposal = each->proposal;
    return std::tuple(
        each->fate == Fate::kNotEligible, each->fate < Fate::kNotAsked,
        proposal.setback, -proposal.score, -proposal.pick,
        scene.places.KeyOf(proposal.target, scene.facts.roster()));
  });
  return found;
}

std::vector<OptionTrace> OptionTracer::TraceAll() {
  std::vector<OptionTrace> traces;
  std::vector<Listing> peers;  // Of one kind and priority.
  const std::span<const Offering> all = offerings();
  for (size_t i = 0; i < all.size() && all[i].kind != Option::Kind::kStateJob;
       ++i) {
    const Offering& offering = all[i];
    peers.insert(peers.end(), offering.members.begin(), offering.members.end());
    if (i + 1 < all.size() && all[i + 1].kind == offering.kind &&
        all[i + 1].priority == offering.priority)
      continue;
    if (offering.kind == Option::Kind::kBehavior)
      std::ranges::sort(peers, {}, &Listing::place);
    for (const Listing& member : peers) traces.push_back(TraceOption(member));
    if (offering.kind == Option::Kind::kTactic)
      ShareDraw(peers, std::span(traces).last(peers.size()));
    peers.clear();
  }
  if (is_partner_ && std::ranges::none_of(traces, &OptionTrace::chosen))
    traces.push_back(TraceOption({choice_.option}));
  std::ranges::stable_partition(traces, &OptionTrace::chosen);
  return traces;
}

OptionTrace OptionTracer::TraceOption(const Listing& member) {
  const Option& option = program_.options[member.option];
  OptionTrace trace{.name = option.name,
                    .kind = option.kind == Option::Kind::kTactic
                                ? OptionKind::kTactic
                                : OptionKind::kBehavior,
                    .priority = option.priority,
                    .chosen = choice_.option == member.option};
  if (trace.chosen && choice_.standing == Proposal::Standing::kHeld &&
      (option.runs_to_end || is_partner_)) {
    trace.committed = true;
    trace.priority = choice_.priority;
    trace.verdict = trace.candidates.emplace_back(TraceCommitment()).verdict;
    return trace;
  }
  const std::vector<const Weighing*> weighings = WeighingsOf(member.option);
  if (trace.chosen) {
    // What is running keeps its target even when others have come nearer.
    Weighing chosen{.row = row_, .proposal = choice_};
    for (const Weighing* each : weighings) {
      if (each->proposal.target == choice_.target) chosen = *each;
    }
    trace.candidates.push_back(TraceCandidate(member, chosen));
  }
  for (const Weighing* each : weighings) {
    if (!trace.chosen || each->proposal.target != choice_.target)
      trace.candidates.push_back(TraceCandidate(member, *each));
  }
  if (!trace.candidates.empty()) {
    trace.verdict = trace.candidates[0].verdict;
  } else if (option.targets) {
    trace.verdict = verdicts_.NoTarget(option);
  }
  if (option.targets && option.targets->is_set()) TraceUnlisted(option, trace);
  return trace;
}

// The members of its set that were never weighed.
void OptionTracer::TraceUnlisted(const Option& option, OptionTrace& trace) {
  constexpr size_t kMostRejected = 4;
  const Expr set = SetOf(*option.targets);
  expressions_.Aim(row_);
  Batch& batch = expressions_.batch();
  const size_t all =
      batch.scene().sets.Count(set.set, batch.RowsOf(set.node)[0]);
  size_t fitting = all;
  if (set.where != kTrueNode) {
    std::vector<Row> members;
    batch.ListMembers(set, 0, members);
    fitting = members.size();
  }
  if (trace.candidates.empty() && all > 0 && fitting == 0) {
    trace.verdict =
        Cat("its 'where' holds for ", all == 1 ? "none" : Cat("none of ", all),
            expressions_.Citing(set.where));
    for (const Row member : expressions_.NearestOf(set, kMostRejected)) {
      trace.candidates.push_back(
          {.target = expressions_.IdOf(member),
           .gates = {expressions_.Gate("where", set.where, member)},
           .verdict = "it does not meet the 'where'"});
    }
  }
  trace.left_out = static_cast<uint32_t>(
      fitting - std::min(fitting, trace.candidates.size()));
  if (trace.left_out > 0 && !trace.chosen) {
    trace.verdict += Cat("; max_targets is ", option.targets->most,
                         ", which leaves out ", trace.left_out, " more");
  }
}

CandidateTrace OptionTracer::TraceCandidate(const Listing& member,
                                            const Weighing& weighing) {
  const Proposal& proposal = weighing.proposal;
  const Option& option = program_.options[proposal.option];
  CandidateTrace trace{.target = expressions_.IdOf(proposal.target),
                       .at = expressions_.PlaceOf(proposal.target),
                       .score = proposal.score,
                       .chosen = choice_.option == proposal.option &&
                                 choice_.target == proposal.target};
  // Those who fill a limit do not hold this target.
  if (weighing.fate == Fate::kClaimFull || !option.targets)
    trace.holders = weighing.holders;
  if (weighing.fate == Fate::kNoPartners)
    trace.shortage = TraceShortage(weighing, program_, expressions_);
  if (option.limit && option.limit->varies()) {
    expressions_.Aim(row_);
    trace.amounts.push_back(expressions_.Measure("limit", *option.limit));
  }
  expressions_.Aim(row_, proposal.target);
  if (member.weight.varies())
    trace.amounts.push_back(expressions_.Measure("weight", member.weight));
  if (option.when != kTrueNode)
    trace.gates.push_back(expressions_.Gate("when", option.when));
  if (option.until != kFalseNode)
    trace.gates.push_back(expressions_.Gate("until", option.until_at_start));
  if (option.fail_at_start != kFalseNode)
    trace.gates.push_back(expressions_.Gate("fail", option.fail_at_start));
  for (const Trigger& trigger : option.triggers)
    trace.gates.push_back(expressions_.Gate("trigger", trigger.holds));
  if (option.kind == Option::Kind::kBehavior)
    TraceConsiderations(proposal.option, trace);
  trace.verdict = verdicts_.Of(weighing, trace);
  return trace;
}

// It is past its `when`, its triggers and picking a target, so only what would
// end it has values.
CandidateTrace OptionTracer::TraceCommitment() {
  const Option& option = program_.options[choice_.option];
  CandidateTrace trace{.target = expressions_.IdOf(choice_.target),
                       .at = expressions_.PlaceOf(choice_.target),
                       .chosen = true,
                       .verdict = verdicts_.OfChoice()};
  const auto [at, trigger] = settled_.activities.beginning(row_);
  if (trigger != kNoIndex && !is_partner_) {
    trace.gates.push_back(
        {.kind = "trigger",
         .text = expressions_.TextOf(option.triggers[trigger].holds),
         .holds = true,
         .verdict = Cat("held at ", FormatSeconds(at), " s")});
  }
  expressions_.Aim(row_, choice_.target);
  if (option.until != kFalseNode)
    trace.gates.push_back(expressions_.Gate("until", option.until));
  if (option.fail != kFalseNode)
    trace.gates.push_back(expressions_.Gate("fail", option.fail));
  return trace;
}

void OptionTracer::TraceConsiderations(OptionId id, CandidateTrace& trace) {
  Lanes lanes{};
  for (const auto& each : program_.utility.considerations(id)) {
    Transfer uncompensated = each.transfer;
    uncompensated.compensation = 0;
    lanes[0] = 1;
    Consider(uncompensated, expressions_.batch().Evaluate(each.scaled), 1,
             lanes.data());
    const float value = expressions_.Evaluate(each.input);
    trace.considerations.push_back(
        {expressions_.TextOf(each.input),
         std::isfinite(value) ? std::optional(value) : std::nullopt, lanes[0],
         RangeOf(each, expressions_)});
  }
}

// `tactics` are of one priority.
void OptionTracer::ShareDraw(std::span<const Listing> tactics,
                             std::span<OptionTrace> traces) {
  if (choice_.standing != Proposal::Standing::kTactic ||
      choice_.priority != program_.options[tactics[0].option].priority) {
    return;
  }
  std::vector<float> weights;  // Zero for one that was not in the draw.
  double total = 0;
  expressions_.Aim(row_);
  for (const Listing& member : tactics) {
    const bool in_draw = std::ranges::any_of(
        settled_.record.weighings, [&](const Weighing& each) {
          return each.proposal.option == member.option &&
                 (each.fate == Fate::kOffered || each.fate == Fate::kPutOff);
        });
    weights.push_back(in_draw ? expressions_.batch().InLane(member.weight, 0)
                              : 0);
    total += weights.back();
  }
  for (size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] > 0)
      traces[i].share = static_cast<float>(weights[i] / total);
  }
}

}  // namespace wits
