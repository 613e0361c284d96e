#include "core/options/runner.h"

#include "core/facts/values.h"
#include "core/options/modifiers.h"
#include "core/options/running_batches.h"

namespace wits {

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
  waiting_.clear();
  ForEachRunningBatch(
      changed_, activities_, batch_,
      [&](const Option& option, std::span<const Target>) {
        if (option.event != kNoEventNode) KeepEvents(option);
        for (size_t lane = 0; lane < batch_.size(); ++lane) {
          const Row row = batch_.self(lane);
          if (news_[row] == News::kStarted) Begin(option, lane, says, stats);
          if (option.takes_turns && news_[row] >= News::kNextStep) {
            waiting_.push_back(row);
          } else {
            GiveOrder(option, lane, proposals);
          }
        }
      });

  // From the highest id down, so that each sees what the last wrote.
  batch_.scene().facts.roster().SortById(waiting_);
  for (size_t i = waiting_.size(); i-- > 0;) TakeTurn(waiting_[i]);
  endings_.Conclude();
  for (const Ending& ending : endings_.ended()) orders_.Stop(ending.row);
  for (const Row row : waiting_) {
    if (activities_[row].running()) changed_.Add(activities_[row].option, row);
  }
  ForEachRunningBatch(changed_, activities_, batch_,
                      [&](const Option& option, std::span<const Target>) {
                        for (size_t lane = 0; lane < batch_.size(); ++lane)
                          GiveOrder(option, lane, proposals);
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
  if (!option.modifiers.empty())
    RefreshModifier(option, batch_, lane, activities_[row]);
  if (!option.say.empty())
    says.push_back({row, option.say, Places::RowOf(batch_.target(lane))});
  if (option.kind == Option::Kind::kStateJob) return;
  const Roster& roster = batch_.scene().facts.roster();
  stats.option_starts.push_back(
      {activities_[row].option, roster.archetype(row), roster.id(row)});
}

void OptionRunner::TakeTurn(Row row) {
  if (news_[row] == News::kStarted) {
    const Activity& activity = activities_[row];
    effects_.Run(activities_.options()[activity.option].on.start, row,
                 activity.target);
    if (const Outcome outcome = activities_.StartStep(row, 0);
        outcome != Outcome::kNone) {
      return endings_.Add({.row = row,
                           .option = outcome,
                           .cause = Ending::Cause::kLostTarget,
                           .in_step = false});
    }
  }
  effects_.Run(activities_.StepOf(row).on.start, row,
               activities_.SubjectOf(row));
}

void OptionRunner::GiveOrder(const Option& option, size_t lane,
                             const Proposals& proposals) {
  const Row row = batch_.self(lane);
  Order& order =
      news_[row] == News::kModifier ? orders_.Amend(row) : orders_.Give(row);
  order.score = proposals.best(row).score;
  const Step& step = activities_.StepOf(row);
  const Modifier* const modifier = ShownModifier(option, activities_[row]);
  if (!orders_.Affords(option.name.size() + step.job.size() +
                       (modifier == nullptr ? 0 : modifier->name.size()))) {
    return;
  }
  if (option.kind != Option::Kind::kStateJob) order.option = option.name;
  order.job = step.job;
  if (const Target aim = activities_.AimOf(row); Places::IsPlace(aim)) {
    order.at = batch_.scene().places[aim].at;
  } else {
    order.target = batch_.scene().facts.roster().id(aim);
  }
  if (modifier != nullptr) order.modifier = modifier->name;
  order.params.reserve(step.params.size());
  for (const auto& [name, literal, is] : step.params) {
    Value value = is ? batch_.ValueOf(*is, lane) : literal;
    if (!orders_.Affords(name.size() + StoredBytes(value))) return;
    order.params.push_back({name, std::move(value)});
  }
}

}  // namespace wits
