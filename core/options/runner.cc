#include "core/options/runner.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/hash.h"
#include "core/facts/values.h"
#include "core/options/stretches.h"

namespace wits {
namespace {

// The modifier that the game is to see. One marked `after` waits for the move.
const Modifier* ShownModifier(const Option& option, const Activity& activity) {
  if (activity.modifier == kNoIndex) return nullptr;
  const Modifier& modifier = option.modifiers[activity.modifier];
  return modifier.after && !activity.after_move ? nullptr : &modifier;
}

}  // namespace

OptionRunner::OptionRunner(Activities& activities, Failures& failures,
                           OrderBook& orders, Batch& batch)
    : activities_(activities),
      failures_(failures),
      orders_(orders),
      batch_(batch),
      running_(activities.options().size()),
      changed_(activities.options().size()) {}

template <typename Use>
void OptionRunner::ForEachBatch(Buckets& buckets, Use use) {
  buckets.Drain([&](OptionId id, std::span<const Row> rows) {
    const Option& option = activities_.options()[id];
    for (size_t first = 0; first < rows.size(); first += kBatchSize) {
      const size_t count = std::min(kBatchSize, rows.size() - first);
      for (size_t lane = 0; lane < count; ++lane) {
        targets_[lane] = activities_[rows[first + lane]].target;
      }
      batch_.Reset({&rows[first], count}, {targets_.data(), count});
      use(option);
    }
  });
}

void OptionRunner::Review(std::span<const Row> npcs,
                          std::span<Outcome> outcomes) {
  news_.assign(outcomes.size(), News::kNone);
  ForEachStretch(npcs, [&](std::span<const Row> rows) {
    for (const Row row : rows) {
      const OptionId option = activities_[row].option;
      if (option != kNoIndex) running_.Add(option, row);
    }
    ForEachBatch(running_, [&](const Option& option) {
      for (const size_t lane : batch_.lanes() - Undisturbed(option)) {
        ReviewLane(option, lane, outcomes[batch_.self(lane)]);
      }
    });
  });
  failures_.Refresh();
}

LaneSet OptionRunner::Undisturbed(const Option& option) {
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
  const LaneSet going_on =
      batch_.Where(option.keeps_target) - batch_.Where(option.until);
  const auto showing = [&](size_t number) {
    return going_on & Compare(Op::kEqual, modifiers.data(),
                              static_cast<float>(number), count);
  };
  LaneSet plain = showing(0);
  LaneSet modified;
  for (size_t i = 0; i < option.modifiers.size(); ++i) {
    if (option.modifiers[i].weight <= 0) continue;
    const LaneSet own = showing(i + 1);
    const LaneSet eligible =
        batch_.Where(option.modifiers[i].when, own | plain);
    modified = modified | (own & eligible);
    plain = plain - eligible;
  }
  return plain | modified;
}

void OptionRunner::ReviewLane(const Option& option, size_t lane,
                              Outcome& outcome) {
  const Row row = batch_.self(lane);
  Activity& activity = activities_[row];
  const Outcome reported = orders_.reported(row);
  const Outcome ending = EndingOf(option, lane);
  if (ending == Outcome::kNone && !option.modifiers.empty() &&
      !activity.after_move) {
    const Modifier* const shown = ShownModifier(option, activity);
    RefreshModifier(option, lane);
    if (reported == Outcome::kDone && activity.modifier != kNoIndex &&
        option.modifiers[activity.modifier].after) {
      activity.after_move = true;
      news_[row] = News::kRestated;
      return;
    }
    if (ShownModifier(option, activity) != shown) news_[row] = News::kModifier;
  }
  outcome = reported != Outcome::kNone ? reported : ending;
  if (outcome == Outcome::kNone) return;
  // A target that was lost has not failed.
  if (outcome == Outcome::kDone || reported == Outcome::kFailed)
    failures_.Note(row, outcome);
  activities_.End(row);
}

Outcome OptionRunner::EndingOf(const Option& option, size_t lane) {
  const Scene& scene = batch_.scene();
  if (batch_.Evaluate(option.until)[lane] > 0 ||
      scene.clock.Reached(activities_[batch_.self(lane)].ends_at)) {
    return Outcome::kDone;
  }
  if (batch_.Evaluate(option.keeps_target)[lane] > 0) {
    return Outcome::kNone;
  }
  // A state's job follows its fact from one living entity to the next.
  const bool follows =
      option.kind == Option::Kind::kStateJob && option.targets->is_single() &&
      scene.facts.IsAlive(batch_.target(lane)) &&
      scene.facts.IsAlive(
          ToIndex(batch_.Evaluate(option.targets->owner)[lane]));
  return follows ? Outcome::kNone : Outcome::kFailed;
}

void OptionRunner::RefreshModifier(const Option& option, size_t lane) {
  const auto weight = [&](size_t index) {
    const Modifier& modifier = option.modifiers[index];
    return batch_.Evaluate(modifier.when)[lane] > 0 ? modifier.weight : 0;
  };
  const Row row = batch_.self(lane);
  uint32_t& modifier = activities_[row].modifier;
  if (modifier != kNoIndex && weight(modifier) > 0) return;
  const Scene& scene = batch_.scene();
  const size_t count = option.modifiers.size();
  const size_t drawn = scene.clock
                           .Draws(scene.facts.roster().id(row),
                                  Mix(option.purpose, Hash("modifier")))
                           .Weighted(count, weight);
  modifier = drawn < count ? static_cast<uint32_t>(drawn) : kNoIndex;
}

void OptionRunner::Change(Row row, const Proposal& choice) {
  if (choice.option == kNoIndex) {
    activities_.End(row);
    return orders_.Stop(row);
  }
  activities_.Start(row, choice.option, choice.target);
  news_[row] = News::kStarted;
  changed_.Add(choice.option, row);
}

void OptionRunner::Announce(const Proposals& proposals, std::vector<Say>& says,
                            TickStats& stats) {
  ForEachBatch(changed_, [&](const Option& option) {
    if (option.event != kNoEventNode) KeepEvents(option);
    for (size_t lane = 0; lane < batch_.size(); ++lane) {
      const Row row = batch_.self(lane);
      if (news_[row] == News::kStarted) Begin(option, lane, says, stats);
      Order& order = news_[row] == News::kModifier ? orders_.Amend(row)
                                                   : orders_.Give(row);
      order.score = proposals.best(row).score;
      Describe(option, lane, order);
    }
  });
}

// For the whole batch first, as what reads them is computed for all lanes.
void OptionRunner::KeepEvents(const Option& option) {
  const EventRef* const events = batch_.Evaluate(option.event);
  for (size_t lane = 0; lane < batch_.size(); ++lane) {
    const Row row = batch_.self(lane);
    if (news_[row] == News::kStarted)
      batch_.scene().events.Keep(row, Keeper::kOption, events[lane]);
  }
}

void OptionRunner::Begin(const Option& option, size_t lane,
                         std::vector<Say>& says, TickStats& stats) {
  const Row row = batch_.self(lane);
  for (uint32_t i = 0; i < option.triggers.size(); ++i) {
    if (!(batch_.Evaluate(option.triggers[i].holds)[lane] > 0)) continue;
    activities_.set_trigger(row, i);
    break;
  }
  if (!option.modifiers.empty()) RefreshModifier(option, lane);
  if (!option.say.empty()) says.push_back({row, option.say});
  if (option.kind != Option::Kind::kStateJob)
    stats.option_starts.push_back(activities_[row].option);
}

void OptionRunner::Describe(const Option& option, size_t lane, Order& order) {
  const Modifier* const modifier =
      ShownModifier(option, activities_[batch_.self(lane)]);
  if (!orders_.Affords(option.name.size() + option.job.size() +
                       (modifier == nullptr ? 0 : modifier->name.size()))) {
    return;
  }
  if (option.kind != Option::Kind::kStateJob) order.option = option.name;
  order.job = option.job;
  order.target = batch_.scene().facts.roster().id(batch_.target(lane));
  if (modifier != nullptr) order.modifier = modifier->name;
  order.params.reserve(option.params.size());
  for (const auto& [name, literal, is] : option.params) {
    Value value = is ? batch_.ValueOf(*is, lane) : literal;
    if (!orders_.Affords(name.size() + StoredBytes(value))) return;
    order.params.push_back({name, std::move(value)});
  }
}

}  // namespace wits
