#include "core/options/reviewer.h"

#include "core/expr/kernels.h"
#include "core/options/modifiers.h"
#include "core/options/running_batches.h"
#include "core/options/stretches.h"

namespace wits {

void Reviewer::Review(std::span<const Row> npcs, std::span<Outcome> outcomes) {
  modified_.clear();
  ForEachStretch(npcs, [&](std::span<const Row> rows) {
    for (const Row row : rows) {
      const OptionId option = activities_[row].option;
      if (option != kNoIndex) running_.Add(option, row);
    }
    ForEachRunningBatch(
        running_, activities_, batch_,
        [&](const Option& option, std::span<const Target> targets) {
          const StepEnds steps =
              option.has_plan ? ReviewSteps(option, targets) : StepEnds();
          const LaneSet quiet =
              Undisturbed(option) - steps.done - steps.failed - steps.lost;
          for (const size_t lane : batch_.lanes() - quiet) {
            ReviewLane(option, lane, steps, outcomes[batch_.self(lane)]);
          }
        });
  });
}

// Leaves the batch with `targets` again.
Reviewer::StepEnds Reviewer::ReviewSteps(const Option& option,
                                         std::span<const Target> targets) {
  const Scene& scene = batch_.scene();
  const std::span<const Row> rows = batch_.selves();
  StepEnds ends;
  std::array<LaneSet, kMostSteps + 1> at_step{};
  std::array<Target, kBatchSize> aims;
  for (size_t lane = 0; lane < rows.size(); ++lane) {
    const Row row = rows[lane];
    Activity& activity = activities_[row];
    const Step& step = option.steps[activity.step];
    aims[lane] = activities_.AimOf(row);
    at_step[activity.step].insert(lane);
    if (scene.clock.Reached(activities_.StepEndsAt(row)))
      ends.done.insert(lane);
    if ((step.needs_target && activities_.HasLostTarget(row)) ||
        (step.aim && !Places::IsPlace(aims[lane]) &&
         !scene.facts.IsAlive(aims[lane]))) {
      ends.lost.insert(lane);
    }
    // It may go on without one that was removed, whose row will be reused.
    if (!Places::IsPlace(activity.target) &&
        scene.facts.roster().id(activity.target) == 0)
      activity.target = kNobody;
  }
  batch_.Reset(rows, {aims.data(), rows.size()});
  for (size_t i = 0; i < option.steps.size(); ++i) {
    ends.done = ends.done | batch_.Where(option.steps[i].until, at_step[i]);
    ends.failed = ends.failed | batch_.Where(option.steps[i].fail, at_step[i]);
  }
  batch_.Reset(rows, targets);
  return ends;
}

LaneSet Reviewer::Undisturbed(const Option& option) {
  const Clock clock = batch_.scene().clock;
  const size_t count = batch_.size();
  // Each lane's modifier, counted from one; unknown if its option is over.
  Lanes modifiers;
  for (size_t lane = 0; lane < count; ++lane) {
    const Row row = batch_.self(lane);
    const Activity& activity = activities_[row];
    const bool over = clock.Reached(activity.ends_at) ||
                      orders_.reported(row) != Outcome::kNone;
    modifiers[lane] =
        over ? kUnknown
             : static_cast<float>(static_cast<int>(activity.modifier + 1));
  }
  const LaneSet going_on = batch_.Where(option.keeps_target) -
                           batch_.Where(option.until) -
                           batch_.Where(option.fail);
  const auto showing = [&](size_t number) {
    return going_on & Compare(Op::kEqual, modifiers.data(),
                              static_cast<float>(number), count);
  };
  LaneSet plain = showing(0);
  LaneSet modified;
  for (size_t i = 0; i < option.modifiers.size(); ++i) {
    const LaneSet own = showing(i + 1);
    const LaneSet drawable =
        WhereDrawable(option.modifiers[i], batch_, own | plain);
    modified = modified | (own & drawable);
    plain = plain - drawable;
  }
  return plain | modified;
}

bool Reviewer::HasLostTarget(const Option& option, size_t lane) {
  if (batch_.Evaluate(option.keeps_target)[lane] > 0) return false;
  // A state's job follows its fact from one living entity to the next.
  const FactTable& facts = batch_.scene().facts;
  return option.kind != Option::Kind::kStateJob ||
         !option.targets->is_single() ||
         !facts.IsAlive(Places::RowOf(batch_.target(lane))) ||
         !facts.IsAlive(batch_.RowsOf(option.targets->aim.entity)[lane]);
}

// A report comes before any condition, being done before failing, and failing
// before the loss of a target.
Ending Reviewer::EndingOf(const Option& option, size_t lane,
                          const StepEnds& steps) {
  const Row row = batch_.self(lane);
  const Activity& activity = activities_[row];
  Ending ending{.row = row, .step = orders_.reported(row)};
  if (ending.step == Outcome::kNone && steps.done.contains(lane))
    ending.step = Outcome::kDone;
  bool lost = false;
  if (batch_.Evaluate(option.until)[lane] > 0 ||
      batch_.scene().clock.Reached(activity.ends_at)) {
    ending.option = Outcome::kDone;
  } else if (batch_.Evaluate(option.fail)[lane] > 0 ||
             (ending.step == Outcome::kNone && steps.failed.contains(lane))) {
    ending.option = Outcome::kFailed;
  } else if (HasLostTarget(option, lane) ||
             (ending.step == Outcome::kNone && steps.lost.contains(lane))) {
    ending.option = Outcome::kFailed;
    lost = true;
  }
  if (ending.step == Outcome::kFailed ||
      (ending.step == Outcome::kDone && ending.option != Outcome::kNone &&
       option.IsLastStep(activity.step))) {
    ending.option = ending.step;
  } else if (lost) {
    ending.cause = Ending::Cause::kLostTarget;
  }
  return ending;
}

void Reviewer::ReviewLane(const Option& option, size_t lane,
                          const StepEnds& steps, Outcome& outcome) {
  const Row row = batch_.self(lane);
  Activity& activity = activities_[row];
  Ending ending = EndingOf(option, lane, steps);
  if (ending.option == Outcome::kNone && !option.modifiers.empty() &&
      !option.steps[activity.step].is_after) {
    const Modifier* const shown = ShownModifier(option, activity);
    RefreshModifier(option, batch_, lane, activity);
    if (ShownModifier(option, activity) != shown) modified_.push_back(row);
  }
  if (ending.step == Outcome::kNone && ending.option == Outcome::kNone) return;
  if (ending.option == Outcome::kNone &&
      size_t{activity.step} + 1 == option.steps.size())
    ending.option = Outcome::kDone;
  if (option.takes_turns || activity.part != Activity::Part::kNone ||
      ending.option == Outcome::kNone)
    return endings_.Add(ending);
  outcome = ending.option;
  if (ending.cause == Ending::Cause::kOwn) history_.Note(row, outcome);
  activities_.End(row);
}

}  // namespace wits
