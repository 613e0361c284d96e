#include "core/explain/choice_tracer.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "absl/strings/str_join.h"

#include "core/base/text.h"

namespace wits {
namespace {

// Why a candidate could not be proposed at all, or nothing.
std::string FailedGate(const CandidateTrace& trace) {
  bool has_triggers = false;
  bool triggered = false;
  for (const GateTrace& gate : trace.gates) {
    if (gate.kind == "when" && !gate.holds)
      return Cat("its 'when' does not hold: ", gate.text);
    if (gate.kind == "until" && gate.holds)
      return Cat("its 'until' holds: ", gate.text);
    has_triggers |= gate.kind == "trigger";
    triggered |= gate.kind == "trigger" && gate.holds;
  }
  return has_triggers && !triggered ? "none of its triggers holds" : "";
}

std::string WhyZero(const CandidateTrace& trace) {
  for (const auto& [text, input, output] : trace.considerations) {
    if (output == 0)
      return Cat("it scores 0, as ", text, input ? " gives 0" : " is unknown");
  }
  return "it scores 0";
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
  for (const std::vector<ExitId>* exits : {&from.brain_exits, &from.exits}) {
    for (const ExitId id : *exits) {
      const Exit& exit = program_.brains.exits[id];
      explanation_.exits.push_back(expressions_.Gate("exit", exit.when));
      explanation_.exits.back().text +=
          Cat(" -> ", program_.brains.states[exit.go].name);
      if (!inquiry_.about.empty())
        expressions_.AddLevers(exit.when, exit_levers_);
    }
  }
}

void ChoiceTracer::AfterSettling(const Settled& settled) {
  TracePath(settled.state, settled.exits_taken);
  for (const Repertoire::Tier& tier :
       program_.brains.states[settled.state].repertoire.tiers) {
    for (const auto& group : tier.tactics.groups) {
      for (const auto& member : group.members)
        TraceOption(member.option, settled);
    }
    for (const auto& group : tier.behaviors.groups) {
      std::vector<BehaviorSet::Member> as_written = group.members;
      std::ranges::sort(as_written, {}, &BehaviorSet::Member::place);
      for (const auto& member : as_written) TraceOption(member.option, settled);
    }
  }
  std::ranges::stable_partition(explanation_.options, &OptionTrace::chosen);

  const OptionId about = program_.options.names().Find(inquiry_.about);
  if (about == kNoIndex) return;
  AddLevers(about);
  const OptionId winner = settled.proposals.best(row_).option;
  if (winner != kNoIndex) AddLevers(winner);
  for (Explanation::Lever& lever : exit_levers_)
    AddLever(std::move(lever), explanation_.levers);
}

void ChoiceTracer::TracePath(StateId end, std::span<const ExitId> taken) {
  const BrainProgram& brains = program_.brains;
  if (brains.states[end].name.empty()) return;
  const bool starts = first_state_ == kNoIndex;
  StateId state = starts ? brains.by_archetype[roster_.archetype(row_)].start
                         : first_state_;
  explanation_.path.push_back(
      {brains.states[state].name, starts ? "start" : ""});
  expressions_.Aim(row_);
  for (const ExitId id : taken) {
    const Exit& exit = brains.exits[id];
    explanation_.path.push_back(
        {brains.states[exit.go].name, ReasonFor(id, state)});
    if (!inquiry_.about.empty() &&
        brains.states[state].kind == State::Kind::kDecision) {
      for (const ExitId branch : brains.states[state].exits) {
        expressions_.AddLevers(brains.exits[branch].when, exit_levers_);
      }
    }
    state = exit.go;
  }
}

std::string ChoiceTracer::ReasonFor(ExitId exit, StateId from) const {
  if (exit == program_.brains.states[from].done) return "done";
  if (exit == program_.brains.states[from].failed) return "failed";
  const NodeId when = program_.brains.exits[exit].when;
  return when == kTrueNode ? "otherwise" : expressions_.TextOf(when);
}

std::vector<Row> ChoiceTracer::TargetsOf(const Option& option) {
  if (!option.targets) return {kNobody};
  expressions_.Aim(row_);
  std::vector<Row> targets;
  expressions_.batch().scene().sets.AppendMembers(
      option.targets->set,
      ToIndex(expressions_.Evaluate(option.targets->owner)), row_,
      option.targets->most, targets);
  roster_.SortById(targets);
  return targets;
}

void ChoiceTracer::TraceOption(OptionId id, const Settled& settled) {
  const Option& option = program_.options[id];
  const Proposal& choice = settled.proposals.best(row_);
  OptionTrace trace{
      .name = option.name,
      .kind = option.kind == Option::Kind::kTactic ? "tactic" : "behavior",
      .priority = option.priority,
      .chosen = choice.option == id};
  std::vector<Row> targets = TargetsOf(option);
  // A running tactic keeps its target even when others have come nearer.
  if (trace.chosen && std::ranges::count(targets, choice.target) == 0) {
    targets.push_back(choice.target);
  }
  for (const Row target : targets)
    trace.candidates.push_back(TraceCandidate(id, target, settled));
  std::ranges::stable_sort(
      trace.candidates, std::greater(), [](const CandidateTrace& each) {
        return std::tuple(each.chosen, FailedGate(each).empty(), each.score);
      });
  trace.verdict =
      targets.empty() ? "it has no living target" : trace.candidates[0].verdict;
  explanation_.options.push_back(std::move(trace));
}

CandidateTrace ChoiceTracer::TraceCandidate(OptionId id, Row target,
                                            const Settled& settled) {
  const Option& option = program_.options[id];
  const Proposal& choice = settled.proposals.best(row_);
  CandidateTrace trace{
      .target = roster_.id(target),
      .holders = HoldersOf(option, target, settled),
      .chosen = choice.option == id && choice.target == target};
  expressions_.Aim(row_, target);
  if (option.when != kTrueNode)
    trace.gates.push_back(expressions_.Gate("when", option.when));
  if (option.until != kFalseNode)
    trace.gates.push_back(expressions_.Gate("until", option.until));
  if (option.kind == Option::Kind::kTactic) {
    for (const NodeId trigger : program_.tactics[id].triggers) {
      trace.gates.push_back(expressions_.Gate("trigger", trigger));
    }
  } else {
    Lanes lanes{};
    for (const auto& [input, transfer] : program_.utility.considerations(id)) {
      Transfer uncompensated = transfer;
      uncompensated.compensation = 0;
      lanes[0] = 1;
      Consider(uncompensated, expressions_.batch().Evaluate(input), 1,
               lanes.data());
      const float value = expressions_.Evaluate(input);
      trace.considerations.push_back(
          {expressions_.TextOf(input),
           std::isfinite(value) ? std::optional(value) : std::nullopt,
           lanes[0]});
    }
    trace.score =
        program_.utility.Score(id, settled.activities, expressions_.batch());
  }
  trace.verdict = Verdict(id, trace, settled);
  return trace;
}

std::vector<EntityId> ChoiceTracer::HoldersOf(const Option& option, Row target,
                                              const Settled& settled) const {
  if (!option.shared()) return {};
  std::vector<EntityId> on_target;
  std::vector<EntityId> in_group;
  for (const Row row : settled.npcs) {
    const Proposal& held = settled.proposals.best(row);
    if (row == row_ || held.option == kNoIndex ||
        program_.options[held.option].pool != option.pool) {
      continue;
    }
    if (held.target == target) on_target.push_back(roster_.id(row));
    if (roster_.group_of(row) != kNoIndex &&
        roster_.group_of(row) == roster_.group_of(row_)) {
      in_group.push_back(roster_.id(row));
    }
  }
  std::ranges::sort(on_target);
  std::ranges::sort(in_group);
  if (option.claim > 0 && on_target.size() >= option.claim) return on_target;
  if (option.limit > 0 && in_group.size() >= option.limit) return in_group;
  return {};
}

std::string ChoiceTracer::Verdict(OptionId id, const CandidateTrace& trace,
                                  const Settled& settled) const {
  const Option& option = program_.options[id];
  const Proposal& choice = settled.proposals.best(row_);
  const bool held = choice.standing == Proposal::Standing::kHeld;
  if (trace.chosen) return held ? "it is already running" : "chosen";
  if (settled.waits) return "it is not this NPC's turn to choose; see 'every'";
  if (std::string gate = FailedGate(trace); !gate.empty()) return gate;
  if (settled.activities.IsCooling(row_, id)) return "it is cooling down";
  if (option.kind == Option::Kind::kBehavior && trace.score <= 0)
    return WhyZero(trace);
  if (!trace.holders.empty() || choice.option == kNoIndex ||
      program_.options[choice.option].kind == Option::Kind::kStateJob ||
      choice.priority < option.priority) {
    return Cat("its claim or limit went to ",
               trace.holders.empty() ? "another NPC"
                                     : absl::StrJoin(trace.holders, ", "));
  }
  const Option& winner = program_.options[choice.option];
  if (winner.priority > option.priority)
    return Cat(winner.name, " has a higher priority");
  if (winner.kind == Option::Kind::kBehavior) {
    if (held) return Cat(winner.name, " is within its min_time");
    if (trace.score == choice.value && trace.score == choice.score) {
      return Cat("it scores ", trace.score, ", but a tie goes to ",
                 choice.option == id ? "the lowest target id"
                                     : winner.name + ", which is listed first");
    }
    return Cat("it scores ", trace.score, " and ", winner.name, " scores ",
               choice.score,
               choice.value != choice.score
                   ? Cat(", or ", choice.value, " with momentum")
                   : "");
  }
  if (held) return Cat(winner.name, " is running, and runs until it ends");
  if (choice.option == id) return "'pick' prefers another target";
  return option.kind == Option::Kind::kTactic
             ? Cat("it was eligible, but the draw fell to ", winner.name)
             : Cat(winner.name, " is a tactic, and a tactic beats a behavior");
}

void ChoiceTracer::AddLevers(OptionId id) {
  constexpr size_t kMostTargets = 3;
  const Option& option = program_.options[id];
  std::vector<Explanation::Lever>& levers = explanation_.levers;
  std::vector<Row> targets = TargetsOf(option);
  targets.resize(std::clamp<size_t>(targets.size(), 1, kMostTargets), kNobody);
  for (const Row target : targets) {
    expressions_.Aim(row_, target);
    expressions_.AddLevers(option.may_start, levers);
    if (option.kind == Option::Kind::kTactic) {
      expressions_.AddLevers(program_.tactics[id].eligible, levers);
    } else if (option.kind == Option::Kind::kBehavior) {
      for (const auto& each : program_.utility.considerations(id)) {
        expressions_.AddLevers(each.input, levers);
      }
    }
  }
  if (option.targets) expressions_.AddLevers(*option.targets, levers);
}

}  // namespace wits
