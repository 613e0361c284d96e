#include "core/explain/choice_tracer.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/base/text.h"
#include "core/explain/verdict_writer.h"

namespace wits {
namespace {

using Fate = Weighing::Fate;

// By target id, and then those that came the nearest to being chosen first.
std::vector<const Weighing*> WeighingsOf(OptionId id,
                                         const ChoiceRecord& record,
                                         const Roster& roster) {
  std::vector<const Weighing*> found;
  for (const Weighing& weighing : record.weighings) {
    if (weighing.proposal.option == id) found.push_back(&weighing);
  }
  std::ranges::sort(found, {}, [&](const Weighing* each) {
    return std::tuple(each->fate == Fate::kNotEligible,
                      each->fate < Fate::kNotAsked, each->proposal.setback,
                      -each->proposal.score,
                      roster.id(Places::RowOf(each->proposal.target)));
  });
  return found;
}

}  // namespace

ChoiceTracer::ChoiceTracer(const NpcProgram& program, ExprTracer& expressions,
                           const Inquiry& inquiry, Explanation& explanation)
    : program_(program),
      expressions_(expressions),
      roster_(expressions.batch().scene().facts.roster()),
      inquiry_(inquiry),
      explanation_(explanation) {}

void ChoiceTracer::BeforeMove(Row row, StateId state) {
  row_ = row;
  first_state_ = state;
  if (state == kNoIndex) return;
  expressions_.Aim(row);
  const State& from = program_.brains.states[state];
  exits_ = from.brain_exits;
  exits_.insert(exits_.end(), from.exits.begin(), from.exits.end());
  for (const ExitId id : exits_) {
    const Exit& exit = program_.brains.exits[id];
    explanation_.exits.push_back(expressions_.Gate("exit", exit.when));
    explanation_.exits.back().text +=
        Cat(" -> ", program_.brains.states[exit.go].name);
    if (!inquiry_.about.empty())
      expressions_.AddLevers(exit.when, exit_levers_);
  }
}

void ChoiceTracer::AfterSettling(const Settled& settled) {
  TracePath(settled.state, settled.exit_uses);
  JudgeExits(settled.exit_uses);
  std::vector<Listing> peers;  // Of one kind and priority.
  const std::vector<Offering>& offerings =
      program_.brains.states[settled.state].repertoire.offerings;
  for (size_t i = 0;
       i < offerings.size() && offerings[i].kind != Option::Kind::kStateJob;
       ++i) {
    const Offering& offering = offerings[i];
    peers.insert(peers.end(), offering.members.begin(), offering.members.end());
    if (i + 1 < offerings.size() && offerings[i + 1].kind == offering.kind &&
        offerings[i + 1].priority == offering.priority)
      continue;
    if (offering.kind == Option::Kind::kBehavior)
      std::ranges::sort(peers, {}, &Listing::place);
    for (const Listing& member : peers) TraceOption(member.option, settled);
    if (offering.kind == Option::Kind::kTactic) ShareDraw(peers, settled);
    peers.clear();
  }
  std::ranges::stable_partition(explanation_.options, &OptionTrace::chosen);

  const OptionId about = program_.options.names().Find(inquiry_.about);
  if (about == kNoIndex) return;
  AddLevers(about, settled.record);
  const OptionId winner = settled.proposals.best(row_).option;
  if (winner != kNoIndex) AddLevers(winner, settled.record);
  for (Explanation::Lever& lever : exit_levers_)
    AddLever(std::move(lever), explanation_.levers);
}

void ChoiceTracer::TracePath(StateId end, std::span<const ExitUse> uses) {
  const BrainProgram& brains = program_.brains;
  if (brains.states[end].name.empty()) return;
  const bool starts = first_state_ == kNoIndex;
  StateId state = starts ? brains.by_archetype[roster_.archetype(row_)].start
                         : first_state_;
  explanation_.path.push_back(
      {brains.states[state].name, starts ? "start" : ""});
  expressions_.Aim(row_);
  for (const auto [id, kind] : uses) {
    if (kind != ExitUse::Kind::kTaken) continue;
    const Exit& exit = brains.exits[id];
    explanation_.path.push_back({brains.states[exit.go].name, ReasonFor(id)});
    if (!inquiry_.about.empty() &&
        brains.states[state].kind == State::Kind::kDecision) {
      for (const ExitId branch : brains.states[state].exits) {
        expressions_.AddLevers(brains.exits[branch].when, exit_levers_);
      }
    }
    state = exit.go;
  }
}

void ChoiceTracer::JudgeExits(std::span<const ExitUse> uses) {
  const auto first = [&](ExitUse::Kind kind) {
    const auto use = std::ranges::find(uses, kind, &ExitUse::kind);
    return use == uses.end() ? kNoIndex : use->exit;
  };
  const ExitId taken = first(ExitUse::Kind::kTaken);
  const ExitId stayed = first(ExitUse::Kind::kStayed);
  for (size_t i = 0; i < exits_.size(); ++i) {
    GateTrace& gate = explanation_.exits[i];
    const bool of_brain =
        i < program_.brains.states[first_state_].brain_exits.size();
    const ExitId winner = of_brain && stayed != kNoIndex ? stayed : taken;
    if (!gate.holds || exits_[i] == taken) continue;
    if (exits_[i] == stayed) {
      gate.verdict = "the NPC is there already";
    } else if (winner == kNoIndex) {
      gate.verdict = "not tried, as the NPC is only now back from a pause";
    } else {
      gate.verdict = Cat("lost to ", WayOf(winner));
    }
  }
  if (const ExitId report = first(ExitUse::Kind::kOverruled);
      report != kNoIndex) {
    explanation_.exits.push_back(
        {.kind = "exit",
         .text = WayOf(report),
         .holds = true,
         .verdict = Cat("lost to ", WayOf(taken), ", but has its effects")});
  }
}

std::string ChoiceTracer::ReasonFor(ExitId exit) const {
  if (first_state_ != kNoIndex) {
    if (exit == program_.brains.states[first_state_].done) return "done";
    if (exit == program_.brains.states[first_state_].failed) return "failed";
  }
  const NodeId when = program_.brains.exits[exit].when;
  return when == kTrueNode ? "otherwise" : expressions_.TextOf(when);
}

std::string ChoiceTracer::WayOf(ExitId exit) const {
  return Cat(ReasonFor(exit), " -> ",
             program_.brains.states[program_.brains.exits[exit].go].name);
}

void ChoiceTracer::TraceOption(OptionId id, const Settled& settled) {
  const Option& option = program_.options[id];
  const Proposal& choice = settled.proposals.best(row_);
  OptionTrace trace{.name = option.name,
                    .is_tactic = option.kind == Option::Kind::kTactic,
                    .priority = option.priority,
                    .chosen = choice.option == id};
  if (trace.chosen) {
    // What is running keeps its target even when others have come nearer.
    Weighing chosen{.row = row_, .proposal = choice};
    for (const Weighing* each : WeighingsOf(id, settled.record, roster_)) {
      if (each->proposal.target == choice.target) chosen = *each;
    }
    trace.candidates.push_back(TraceCandidate(chosen, settled));
  }
  // A running tactic is past its triggers, and past picking a target.
  const bool runs = trace.chosen && trace.is_tactic &&
                    choice.standing == Proposal::Standing::kHeld;
  for (const Weighing* each : WeighingsOf(id, settled.record, roster_)) {
    if (!runs && !(trace.chosen && each->proposal.target == choice.target))
      trace.candidates.push_back(TraceCandidate(*each, settled));
  }
  trace.verdict = trace.candidates.empty() ? "it has no living target"
                                           : trace.candidates[0].verdict;
  if (option.targets && option.targets->where == kTrueNode && !runs) {
    expressions_.Aim(row_);
    const size_t members = expressions_.batch().scene().sets.Count(
        option.targets->set,
        ToIndex(expressions_.Evaluate(option.targets->aim.entity)));
    trace.left_out = members - std::min(members, trace.candidates.size());
  }
  if (trace.left_out > 0 && !trace.chosen) {
    trace.verdict += Cat("; max_targets is ", option.targets->most,
                         ", which leaves out ", trace.left_out, " more");
  }
  explanation_.options.push_back(std::move(trace));
}

CandidateTrace ChoiceTracer::TraceCandidate(const Weighing& weighing,
                                            const Settled& settled) {
  const Proposal& proposal = weighing.proposal;
  const Option& option = program_.options[proposal.option];
  const Proposal& choice = settled.proposals.best(row_);
  CandidateTrace trace{.target = roster_.id(Places::RowOf(proposal.target)),
                       .score = proposal.score,
                       .chosen = choice.option == proposal.option &&
                                 choice.target == proposal.target};
  // Those who fill a limit do not hold this target.
  if (weighing.fate == Fate::kClaimFull || !option.targets)
    trace.holders = weighing.holders;
  expressions_.Aim(row_, proposal.target);
  if (trace.chosen && option.kind == Option::Kind::kTactic &&
      choice.standing == Proposal::Standing::kHeld) {
    TraceRunningTactic(settled, trace);
  } else {
    if (option.when != kTrueNode)
      trace.gates.push_back(expressions_.Gate("when", option.when));
    if (option.until != kFalseNode)
      trace.gates.push_back(expressions_.Gate("until", option.until_at_start));
    for (const Trigger& trigger : option.triggers)
      trace.gates.push_back(expressions_.Gate("trigger", trigger.holds));
  }
  if (option.kind == Option::Kind::kBehavior)
    TraceConsiderations(proposal.option, trace);
  trace.verdict =
      VerdictWriter(program_, settled, expressions_).Of(weighing, trace);
  return trace;
}

// Shows the trigger as it was then, and so without values.
void ChoiceTracer::TraceRunningTactic(const Settled& settled,
                                      CandidateTrace& trace) {
  const Option& option = program_.options[settled.proposals.best(row_).option];
  const auto [at, trigger] = settled.activities.beginning(row_);
  if (trigger != kNoIndex) {
    trace.gates.push_back(
        {.kind = "trigger",
         .text = expressions_.TextOf(option.triggers[trigger].holds),
         .holds = true,
         .verdict = Cat("held at ", FormatSeconds(at), " s")});
  }
  if (option.until != kFalseNode)
    trace.gates.push_back(expressions_.Gate("until", option.until));
}

void ChoiceTracer::TraceConsiderations(OptionId id, CandidateTrace& trace) {
  Lanes lanes{};
  for (const auto& [input, scaled, transfer] :
       program_.utility.considerations(id)) {
    Transfer uncompensated = transfer;
    uncompensated.compensation = 0;
    lanes[0] = 1;
    Consider(uncompensated, expressions_.batch().Evaluate(scaled), 1,
             lanes.data());
    const float value = expressions_.Evaluate(input);
    trace.considerations.push_back(
        {expressions_.TextOf(input),
         std::isfinite(value) ? std::optional(value) : std::nullopt, lanes[0]});
  }
}

// Call when `tactics`, which are of one priority, are the last options traced.
void ChoiceTracer::ShareDraw(std::span<const Listing> tactics,
                             const Settled& settled) {
  const Proposal& choice = settled.proposals.best(row_);
  if (choice.standing != Proposal::Standing::kTactic ||
      choice.priority != program_.options[tactics[0].option].priority) {
    return;
  }
  std::vector<float> weights;  // Zero for one that was not in the draw.
  double total = 0;
  expressions_.Aim(row_);
  for (const Listing& member : tactics) {
    const bool in_draw = std::ranges::any_of(
        settled.record.weighings, [&](const Weighing& each) {
          return each.proposal.option == member.option &&
                 (each.fate == Fate::kOffered || each.fate == Fate::kPutOff);
        });
    weights.push_back(in_draw ? expressions_.batch().InLane(member.weight, 0)
                              : 0);
    total += weights.back();
  }
  const std::span traces = std::span(explanation_.options).last(weights.size());
  for (size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] > 0)
      traces[i].share = static_cast<float>(weights[i] / total);
  }
}

void ChoiceTracer::AddLevers(OptionId id, const ChoiceRecord& record) {
  constexpr size_t kMostTargets = 3;
  const Option& option = program_.options[id];
  std::vector<Explanation::Lever>& levers = explanation_.levers;
  std::vector<Row> targets;
  for (const Weighing* each : WeighingsOf(id, record, roster_))
    targets.push_back(each->proposal.target);
  targets.resize(std::clamp<size_t>(targets.size(), 1, kMostTargets), kNobody);
  for (const Row target : targets) {
    expressions_.Aim(row_, target);
    expressions_.AddLevers(option.eligible, levers);
    if (option.kind != Option::Kind::kBehavior) continue;
    for (const auto& each : program_.utility.considerations(id))
      expressions_.AddLevers(each.scaled, levers);
  }
  if (option.targets) expressions_.AddLevers(*option.targets, levers);
}

}  // namespace wits
