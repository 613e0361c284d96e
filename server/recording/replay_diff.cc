#include "server/recording/replay_diff.h"

#include "core/base/text.h"
#include "core/explain/explanation.h"

namespace wits {
namespace {

// ", NAME VALUE", or nothing if there is no value.
std::string Field(const char* name, const std::string& value) {
  return value.empty() ? "" : Cat(", ", name, " ", value);
}

std::string Field(const char* name, float value) {
  return Field(name, value == 0 ? "" : FormatNumber(value));
}

std::string InWords(const Order& order) {
  std::string words =
      Cat(order.job.empty() ? "stop" : order.job,
          Field("option", order.option == order.job ? "" : order.option),
          Field("modifier", order.modifier),
          Field("target", order.target == 0 ? "" : Cat(order.target)),
          Field("at", order.at ? ToText(*order.at) : ""),
          Field("state", order.state));
  for (const auto& [name, value] : order.params) {
    // The words are what is compared, and ToText would shorten a text.
    const auto* text = std::get_if<std::string>(&value);
    words += Field(name.c_str(),
                   text != nullptr ? Cat("\"", *text, "\"") : ToText(value));
  }
  return words;
}

std::string InWords(const Line& line) {
  return Cat(
      "says \"", line.text, "\"", Field("rule", line.rule),
      Field("concept", line.topic), Field("type", line.type),
      Field("audio", line.audio), Field("seconds", line.seconds),
      line.cuts != 0 ? ", cuts a line" : "", Field("predelay", line.predelay),
      Field("delay", line.delay), Field("weapondelay", line.weapondelay),
      Field("soundlevel", line.soundlevel), line.noscene ? ", noscene" : "",
      line.stop_on_nonidle ? ", stop_on_nonidle" : "",
      line.fire ? Cat(", fire ", line.fire->target, " ", line.fire->input, " ",
                      line.fire->delay)
                : "");
}

std::string InWords(const Spawn& spawn) {
  return Cat("spawns at ", spawn.point, Field("zone", spawn.zone),
             Field("arena", spawn.arena), Field("archetype", spawn.archetype),
             Field("group", spawn.group));
}

// The first release did not record what a spawn had been requested as. Nor did
// its lines have keys, or say that they cut one.
Decisions WithoutWhatItLacks(const Decisions& recorded, Decisions decisions) {
  if (!recorded.spawns.empty() && recorded.spawns.front().arena.empty()) {
    for (Spawn& spawn : decisions.spawns)
      spawn.arena = spawn.archetype = spawn.group = "";
  }
  if (!recorded.lines.empty() && recorded.lines.front().key.empty()) {
    for (Line& line : decisions.lines) line.cuts = 0;
  }
  return decisions;
}

using Told = std::map<EntityId, std::pair<std::string, std::string>>;

void Describe(const Decisions& decisions, std::string Told::mapped_type::*side,
              Told& told) {
  const auto add_each = [&](const auto& items) {
    for (const auto& item : items) {
      std::string& words = told[item.id].*side;
      words += Cat(words.empty() ? "" : "; ", InWords(item));
    }
  };
  add_each(decisions.spawns);
  add_each(decisions.orders);
  add_each(decisions.lines);
}

}  // namespace

void ReplayDiff::Add(const Decisions& recorded, const Decisions& replayed) {
  ++ticks_;
  Tally(recorded, &Count::recorded, recorded_);
  Tally(replayed, &Count::replayed, replayed_);
  if (recorded == replayed) return;
  Told told;
  Describe(recorded, &Told::mapped_type::first, told);
  Describe(WithoutWhatItLacks(recorded, replayed), &Told::mapped_type::second,
           told);
  for (const auto& [id, words] : told) {
    if (words.first == words.second) continue;
    ++differing_ticks_;
    if (!first_)
      first_ = {ticks_, recorded.time, id, words.first, words.second};
    return;
  }
}

absl::Status ReplayDiff::Step(Player& player) {
  auto& [tick, decisions] = player.recorded();
  Renumber(tick.reports);
  for (const EntityId id : tick.removed) {
    recorded_.erase(id);
    replayed_.erase(id);
  }
  absl::Status status = player.Step();
  if (status.ok()) Add(decisions, player.decisions());
  return status;
}

void ReplayDiff::Tally(const Decisions& decisions, size_t Count::*side,
                       NewestById& newest) {
  for (const Order& order : decisions.orders) {
    newest[order.id].order = order.order;
    if (!order.option.empty()) ++(options_[order.option].*side);
  }
  for (const Line& line : decisions.lines) {
    newest[line.id].line = line.line;
    ++(rules_[line.rule].*side);
  }
}

void ReplayDiff::Renumber(std::vector<Report>& reports) const {
  if (!first_) return;
  std::vector<Report> kept;
  for (Report report : reports) {
    const auto newest_in = [&](const NewestById& newest) {
      const auto found = newest.find(report.id);
      return found == newest.end() ? Newest{} : found->second;
    };
    const Newest was = newest_in(recorded_);
    const Newest is = newest_in(replayed_);
    // A number from before the recording began is the same in both runs.
    const auto renumber = [](uint32_t number, uint32_t recorded,
                             uint32_t replayed) {
      if (number == 0 || recorded == 0) return number;
      return number == recorded ? replayed : 0;
    };
    report.order = renumber(report.order, was.order, is.order);
    report.line = renumber(report.line, was.line, is.line);
    if (report.order != 0 || report.line != 0) kept.push_back(report);
  }
  reports = std::move(kept);
}

absl::StatusOr<ReplayDiff> ReplayWhole(
    std::shared_ptr<History> history, std::shared_ptr<const Pack> edited,
    absl::FunctionRef<void(const Session&, double done)> after_tick) {
  const absl::StatusOr<TickRange> range = history->Range();
  if (!range.ok()) return range.status();
  absl::StatusOr<Player> player =
      Player::Before(std::move(history), range->first);
  if (!player.ok()) return player.status();
  if (edited != nullptr) {
    if (auto status = player->Substitute(std::move(edited)); !status.ok())
      return status;
  }
  const auto ticks = static_cast<double>(range->last + 1 - range->first);
  ReplayDiff diff;
  while (true) {
    const absl::StatusOr<bool> more = player->Next();
    if (!more.ok()) return more.status();
    if (!*more) return diff;
    if (auto status = diff.Step(*player); !status.ok()) return status;
    after_tick(player->session().session(),
               static_cast<double>(diff.ticks()) / ticks);
  }
}

}  // namespace wits
