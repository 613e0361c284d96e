#include "core/explain/choice_tracer.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/explain/option_tracer.h"
#include "core/explain/plan_tracer.h"

namespace wits {
namespace {

// Gives back the work that is spent in its scope, so that being explained
// cannot take a tick over its limit.
class Refund {
 public:
  explicit Refund(ExprTracer& expressions)
      : work_(expressions.batch().scene().sets.work()), before_(work_) {}
  Refund(const Refund&) = delete;
  Refund& operator=(const Refund&) = delete;
  ~Refund() { work_ = before_; }

 private:
  Work& work_;
  Work before_;
};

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
  const Refund refund(expressions_);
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
  const Refund refund(expressions_);
  activities_ = &settled.activities;
  joint_actions_ = &settled.joint_actions;
  TracePath(settled.state, settled.exit_uses);
  JudgeExits(settled.exit_uses);
  OptionTracer options(program_, settled, expressions_);
  explanation_.options = options.TraceAll();

  const OptionId about = program_.options.names().Find(inquiry_.about);
  if (about == kNoIndex) return;
  options.AddLevers(about, explanation_.levers);
  for (Explanation::Lever& lever : exit_levers_)
    AddLever(std::move(lever), explanation_.levers);
}

void ChoiceTracer::AfterTick() {
  if (activities_ == nullptr) return;
  explanation_.step = TraceStep(row_, *activities_, expressions_);
  explanation_.joint =
      TraceJoint(row_, *activities_, *joint_actions_, expressions_);
  if ((*activities_)[row_].running() || explanation_.options.empty()) return;
  OptionTrace& option = explanation_.options[0];
  if (!option.chosen) return;
  CandidateTrace& candidate = option.candidates[0];
  option.chosen = candidate.chosen = false;
  option.share.reset();
  option.verdict = candidate.verdict =
      "it started but ended at once, as it or another part of its joint "
      "action had no step to take";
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

}  // namespace wits
