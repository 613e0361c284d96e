#include "core/options/activities.h"

#include <algorithm>

#include "core/facts/values.h"

namespace wits {

Activities::Activities(const OptionTable& options, Batch& batch)
    : options_(options),
      batch_(batch),
      places_(batch.scene().places),
      roster_(batch.scene().facts.roster()),
      clock_(batch.scene().clock),
      ready_at_(options.pools().size()) {
  for (OptionId id = 0; id < options.size(); ++id) {
    has_plans_ |= options[id].has_plan;
    const PoolId pool = options[id].pool;
    if (options[id].cooldown && ready_at_[pool].empty()) {
      cooling_.push_back(pool);
      ready_at_[pool].assign(kFirstEntityRow, kLongAgo);
    }
  }
}

void Activities::Resize(size_t rows) {
  activities_.resize(rows);
  beginnings_.resize(rows);
  if (has_plans_) progress_.resize(rows);
  for (const PoolId pool : cooling_) ready_at_[pool].resize(rows, kLongAgo);
}

void Activities::Forget(Row row) {
  activities_[row] = {};
  for (const PoolId pool : cooling_) ready_at_[pool][row] = kLongAgo;
}

inline Seconds Activities::Draw(const TimeRange& range, Row row, Target target,
                                Random& random, Seconds if_unknown) {
  const Seconds least = batch_.Measure(range.least, row, target, if_unknown);
  const Seconds most = batch_.Measure(range.most, row, target, if_unknown);
  return Duration{least, std::max(least, most)}.Draw(random);
}

void Activities::Start(Row row, OptionId id, Target target) {
  if (activities_[row].option != id) End(row);
  const Option& option = options_[id];
  Random random =
      clock_.Draws(roster_.id(row), Mix(option.purpose, Hash("start")));
  activities_[row] = {
      .option = id,
      .target = places_.Hold(row, Places::Slot::kOption, target),
      .held_until = clock_.now + Draw(option.min_time, row, target, random),
      .ends_at = option.max_time ? clock_.now + Draw(*option.max_time, row,
                                                     target, random, kHuge)
                                 : kNever};
  beginnings_[row] = {clock_.now};
  if (option.has_plan) progress_[row] = {};
}

void Activities::EndRunning(Row row) {
  const Option& option = options_[activities_[row].option];
  if (option.cooldown) {
    Random random =
        clock_.Draws(roster_.id(row), Mix(option.purpose, Hash("end")));
    ready_at_[option.pool][row] =
        clock_.now +
        Draw(*option.cooldown, row, activities_[row].target, random);
  }
  activities_[row] = {};
}

bool Activities::HasLostTarget(Row row) const {
  const Activity& activity = activities_[row];
  if (activity.target == kNobody)
    return options_[activity.option].targets.has_value();
  return !Places::IsPlace(activity.target) &&
         !batch_.scene().facts.IsAlive(activity.target);
}

Target Activities::Resolve(const Aim& aim, Row row) {
  batch_.Aim(row, activities_[row].target);
  const Row entity = batch_.RowsOf(aim.entity)[0];
  if (entity != kNobody || aim.place == kNoIndex)
    return batch_.scene().facts.IsAlive(entity) ? entity : kNobody;
  const Position at = batch_.PositionOf(aim.place, 0);
  return IsKnown(at) ? places_.Offer({at}, batch_.scene().sets.work())
                     : kNobody;
}

Outcome Activities::StartStep(Row row, size_t first) {
  Activity& activity = activities_[row];
  const Option& option = options_[activity.option];
  for (size_t i = first; i < option.steps.size(); ++i) {
    const Step& step = option.steps[i];
    if (step.is_after && (activity.modifier == kNoIndex ||
                          !option.modifiers[activity.modifier].after))
      break;
    if (!option.has_plan) {
      activity.step = static_cast<uint8_t>(i);
      return Outcome::kNone;
    }
    const Target aim = step.aim ? Resolve(*step.aim, row) : kNobody;
    const Target subject = option.target_type ? activity.target : aim;
    if (!(batch_.Aim(row, subject).Evaluate(step.when)[0] > 0)) continue;
    if ((step.aim && aim == kNobody) ||
        (step.needs_target && HasLostTarget(row)))
      return step.is_after ? Outcome::kDone : Outcome::kFailed;
    activity.step = static_cast<uint8_t>(i);
    Random random =
        clock_.Draws(roster_.id(row), Mix(option.purpose, Hash("step")));
    progress_[row] = {places_.Hold(row, Places::Slot::kStep, aim),
                      step.max_time ? clock_.now + Draw(*step.max_time, row,
                                                        subject, random, kHuge)
                                    : kNever};
    return Outcome::kNone;
  }
  return Outcome::kDone;
}

}  // namespace wits
