// The part of Activities that saves and loads.

#include <algorithm>

#include "core/base/losses.h"
#include "core/base/text.h"
#include "core/options/activities.h"

namespace wits {
namespace {

void PutPlace(const Places& places, Target target, ArchiveWriter& out) {
  out.Put<bool>(Places::IsPlace(target));
  if (!Places::IsPlace(target)) return;
  out.PutPosition(places[target].at);
  out.Put<uint32_t>(places[target].point);
}

// Leaves `target` alone unless it was a place.
void GetPlace(Row npc, Places::Slot slot, CheckpointReader& in, Places& places,
              Target& target) {
  if (in.Get<bool>())
    target = places.Hold(npc, slot,
                         Places::Place{in.GetPosition(), in.Get<uint32_t>()});
}

bool Suits(const Option& option, Target target) {
  if (!option.targets) return !Places::IsPlace(target) || option.target_type;
  return Places::IsPlace(target) ? option.targets->aim.place != kNoIndex
                                 : option.target_type == FactType::kEntity;
}

}  // namespace

void Activities::Save(Row row, ArchiveWriter& out) const {
  const Activity& activity = activities_[row];
  out.Put<bool>(activity.running());
  if (activity.running()) {
    const Option& option = options_[activity.option];
    out.PutName(option.name);
    out.PutName(option.steps[0].job);
    out.PutShort(roster_.id(Places::RowOf(activity.target)));
    out.PutName(activity.modifier == kNoIndex
                    ? std::string_view()
                    : option.modifiers[activity.modifier].name);
    const auto [at, trigger] = beginnings_[row];
    out.Put<bool, double, double, double, uint64_t>(
        StepOf(row).is_after, activity.held_until, activity.ends_at, at,
        trigger == kNoIndex ? 0 : option.triggers[trigger].identity);
    SaveProgress(row, out);
  }
  const auto pending = [&](PoolId pool) {
    return !clock_.Reached(ready_at_[pool][row]);
  };
  size_t left = std::ranges::count_if(cooling_, pending);
  out.PutShort(left);
  for (const PoolId pool : cooling_) {
    if (left == 0) break;
    if (!pending(pool)) continue;
    --left;
    out.PutName(options_.pools()[pool]);
    out.Put<double>(ready_at_[pool][row]);
  }
}

void Activities::SaveProgress(Row row, ArchiveWriter& out) const {
  const Activity& activity = activities_[row];
  const Option& option = options_[activity.option];
  PutPlace(places_, activity.target, out);
  out.Put<uint8_t>(static_cast<uint8_t>(activity.part));
  out.Put<bool>(option.has_plan);
  if (!option.has_plan) return;
  out.Put<uint64_t>(option.plan_identity);
  out.Put<uint8_t>(activity.step);
  out.Put<double>(progress_[row].ends_at);
  out.PutShort(roster_.id(Places::RowOf(progress_[row].aim)));
  PutPlace(places_, progress_[row].aim, out);
}

// False unless the option has the plan that it was saved with.
bool Activities::LoadProgress(Row row, Activity& activity,
                              CheckpointReader& in) {
  const Option* const option =
      activity.running() ? &options_[activity.option] : nullptr;
  const bool has_plan = option != nullptr && option->has_plan;
  if (in.format() == 1) return !has_plan;
  GetPlace(row, Places::Slot::kOption, in, places_, activity.target);
  activity.part = Activity::Part{in.Get<uint8_t>()};
  if (activity.part > Activity::Part::kPartner) in.Fail();
  if (!in.Get<bool>()) return !has_plan;
  const auto identity = in.Get<uint64_t>();
  activity.step = in.Get<uint8_t>();
  StepProgress progress{.ends_at = in.GetTime()};
  progress.aim = roster_.Find(in.GetShortId());
  GetPlace(row, Places::Slot::kStep, in, places_, progress.aim);
  if (!has_plan) return false;
  progress_[row] = progress;
  return identity == option->plan_identity &&
         activity.step < option->steps.size();
}

void Activities::LoadRunning(Row row, CheckpointReader& in) {
  Activity activity;
  const std::string_view name = in.GetName();
  activity.option = options_.Find(name);
  const std::string_view job = in.GetName();
  activity.target = roster_.Find(in.GetShortId());
  const std::string_view modifier = in.GetName();
  const bool is_after = in.Get<bool>();
  activity.held_until = in.GetTime();
  activity.ends_at = in.GetTime();
  beginnings_[row] = {in.format() == 1 ? kLongAgo : in.GetTime()};
  const uint64_t trigger = in.format() == 1 ? 0 : in.Get<uint64_t>();
  const bool same_plan = LoadProgress(row, activity, in);
  if (!activity.running()) {
    if (!IsStateJobName(name)) in.losses().Add("option", name);
    return;
  }
  const Option& option = options_[activity.option];
  const auto same =
      std::ranges::find(option.triggers, trigger, &Trigger::identity);
  if (same != option.triggers.end())
    set_trigger(row, same - option.triggers.begin());
  for (uint32_t i = 0; i < option.modifiers.size(); ++i) {
    if (EqualsIgnoringCase(option.modifiers[i].name, modifier))
      activity.modifier = i;
  }
  if (is_after && option.steps.back().is_after)
    activity.step = static_cast<uint8_t>(option.steps.size() - 1);
  // If an edit has changed what the game was told, it is chosen anew.
  if (same_plan && job == option.steps[0].job &&
      Suits(option, activity.target) &&
      modifier.empty() == (activity.modifier == kNoIndex)) {
    activities_[row] = activity;
  }
}

void Activities::Load(Row row, CheckpointReader& in) {
  if (in.Get<bool>()) LoadRunning(row, in);
  for (size_t n = in.GetShortCount(); n > 0 && in.ok(); --n) {
    const std::string_view name = in.GetName();
    const PoolId pool = options_.pools().Find(name);
    if (pool == kNoIndex) in.losses().Add("cooldown of", name);
    const Seconds ready_at = in.GetTime();
    if (pool != kNoIndex && !ready_at_[pool].empty())
      ready_at_[pool][row] = ready_at;
  }
}

}  // namespace wits
