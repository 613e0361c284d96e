#include "core/options/activities.h"

#include <algorithm>
#include <string_view>

#include "core/base/hash.h"
#include "core/base/losses.h"
#include "core/base/text.h"

namespace wits {

Activities::Activities(const OptionTable& options, const Roster& roster,
                       const Clock& clock)
    : options_(options),
      roster_(roster),
      clock_(clock),
      ready_at_(options.pools().size()) {
  for (OptionId id = 0; id < options.size(); ++id) {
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
  for (const PoolId pool : cooling_) ready_at_[pool].resize(rows, kLongAgo);
}

void Activities::Forget(Row row) {
  activities_[row] = {};
  for (const PoolId pool : cooling_) ready_at_[pool][row] = kLongAgo;
}

void Activities::Start(Row row, OptionId id, Row target) {
  if (activities_[row].option != id) End(row);
  const Option& option = options_[id];
  Random random =
      clock_.Draws(roster_.id(row), Mix(option.purpose, Hash("start")));
  activities_[row] = {
      .option = id,
      .target = target,
      .held_until = clock_.now + option.min_time.Draw(random),
      .ends_at = option.max_time ? clock_.now + option.max_time->Draw(random)
                                 : kNever};
  beginnings_[row] = {clock_.now};
}

void Activities::End(Row row) {
  if (!activities_[row].running()) return;
  const Option& option = options_[activities_[row].option];
  if (option.cooldown) {
    Random random =
        clock_.Draws(roster_.id(row), Mix(option.purpose, Hash("end")));
    ready_at_[option.pool][row] = clock_.now + option.cooldown->Draw(random);
  }
  activities_[row] = {};
}

void Activities::Save(Row row, ArchiveWriter& out) const {
  const Activity& activity = activities_[row];
  out.Put<bool>(activity.running());
  if (activity.running()) {
    const Option& option = options_[activity.option];
    out.PutText(option.name);
    out.PutText(option.job);
    out.Put<uint64_t>(roster_.id(activity.target));
    out.PutText(activity.modifier == kNoIndex
                    ? std::string_view()
                    : option.modifiers[activity.modifier].name);
    out.Put<bool>(activity.after_move);
    out.Put<double>(activity.held_until);
    out.Put<double>(activity.ends_at);
    const auto [at, trigger] = beginnings_[row];
    out.Put<double>(at);
    out.Put<uint64_t>(trigger == kNoIndex ? 0
                                          : option.triggers[trigger].identity);
  }
  const auto pending = [&](PoolId pool) {
    return !clock_.Reached(ready_at_[pool][row]);
  };
  out.PutCount(std::ranges::count_if(cooling_, pending));
  for (const PoolId pool : cooling_) {
    if (!pending(pool)) continue;
    out.PutText(options_.pools()[pool]);
    out.Put<double>(ready_at_[pool][row]);
  }
}

void Activities::Load(Row row, CheckpointReader& in) {
  if (in.Get<bool>()) {
    Activity activity;
    const std::string_view name = in.GetText();
    activity.option = options_.Find(name);
    const std::string_view job = in.GetText();
    activity.target = roster_.Find(in.Get<uint64_t>());
    const std::string_view modifier = in.GetText();
    activity.after_move = in.Get<bool>();
    activity.held_until = in.GetTime();
    activity.ends_at = in.GetTime();
    beginnings_[row] = {in.format() == 1 ? kLongAgo : in.GetTime()};
    const uint64_t trigger = in.format() == 1 ? 0 : in.Get<uint64_t>();
    if (!activity.running() && !IsStateJobName(name))
      in.losses().Add("option", name);
    if (activity.running()) {
      const std::vector<Trigger>& triggers = options_[activity.option].triggers;
      const auto same =
          std::ranges::find(triggers, trigger, &Trigger::identity);
      if (same != triggers.end()) set_trigger(row, same - triggers.begin());
      const std::vector<Modifier>& modifiers =
          options_[activity.option].modifiers;
      for (uint32_t i = 0; i < modifiers.size(); ++i) {
        if (EqualsIgnoringCase(modifiers[i].name, modifier))
          activity.modifier = i;
      }
      // If an edit has changed what the game was told, it is chosen anew.
      if (job == options_[activity.option].job &&
          modifier.empty() == (activity.modifier == kNoIndex)) {
        activities_[row] = activity;
      }
    }
  }
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const std::string_view name = in.GetText();
    const PoolId pool = options_.pools().Find(name);
    if (pool == kNoIndex) in.losses().Add("cooldown of", name);
    const Seconds ready_at = in.GetTime();
    if (pool != kNoIndex && !ready_at_[pool].empty())
      ready_at_[pool][row] = ready_at;
  }
}

}  // namespace wits
