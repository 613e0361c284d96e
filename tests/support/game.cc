#include "tests/support/game.h"

#include <stdexcept>
#include <variant>

#include "absl/strings/str_join.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "core/pack/pack.h"

namespace wits {

void PrintTo(const NamedValue& value, std::ostream* out) {
  *out << value.name << '=' << test::ToText(value.value);
}

void PrintTo(const Order& order, std::ostream* out) {
  *out << order.id << " #" << order.order << ' ' << order.state << '/'
       << order.option << '/' << order.job << '/' << order.modifier
       << " target " << (order.at ? test::ToText(*order.at) : Cat(order.target))
       << " score " << FormatNumber(order.score) << ' '
       << testing::PrintToString(order.params);
}

void PrintTo(const Line& line, std::ostream* out) {
  *out << line.id << " #" << line.line << ' ' << line.topic << '/' << line.rule
       << ' ' << line.type << ' ' << Quoted(line.text) << " delay "
       << line.delay;
}

void PrintTo(const Notice& notice, std::ostream* out) {
  *out << notice.id << ": " << notice.message;
}

void PrintTo(const Decisions& decisions, std::ostream* out) {
  *out << "at " << decisions.time;
  const auto list = [&](std::string_view kind, const auto& items) {
    for (const auto& item : items) {
      *out << "\n  " << kind << ' ' << testing::PrintToString(item);
    }
  };
  list("order", decisions.orders);
  list("line", decisions.lines);
  list("notice", decisions.notices);
  for (const Spawn& spawn : decisions.spawns) {
    *out << "\n  spawn " << spawn.id << ' ' << spawn.archetype << '/'
         << spawn.group << " at " << spawn.arena << '/' << spawn.zone << '/'
         << spawn.point;
  }
}

namespace test {
namespace {

LoadedPack Load(std::string_view yaml, Files files) {
  files["pack.yaml"] = Cat(yaml, "\nformat: 1\n");
  return LoadPack(FileMap(files.begin(), files.end()));
}

std::string Report(const LoadedPack& loaded) {
  std::string report;
  for (const Diagnostic& diagnostic : loaded.diagnostics.all()) {
    report += diagnostic.ToString() + "\n";
  }
  return report;
}

void Require(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}

std::vector<NamedValue> Values(const Facts& facts) {
  return {facts.begin(), facts.end()};
}

}  // namespace

std::shared_ptr<const Pack> MakePack(std::string_view yaml, Files others) {
  const LoadedPack loaded = Load(yaml, std::move(others));
  if (loaded.pack == nullptr) throw std::runtime_error(Report(loaded));
  return loaded.pack;
}

std::string Check(std::string_view yaml, Files others) {
  return Report(Load(yaml, std::move(others)));
}

Game::Game(std::string_view yaml, uint64_t seed) : Game(MakePack(yaml), seed) {}

Game::Game(std::shared_ptr<const Pack> pack, uint64_t seed,
           const Limits& limits)
    : pack_(std::move(pack)), limits_(limits), session_(pack_, seed, limits) {}

Game& Game::Add(EntityId id, std::string archetype, const Facts& facts,
                std::optional<std::string> group) {
  tick_.entities.push_back(
      {id, std::move(archetype), std::move(group), Values(facts)});
  return *this;
}

Game& Game::Set(EntityId id, const Facts& facts) { return Add(id, "", facts); }

Game& Game::SetWorld(const Facts& facts) {
  tick_.world.insert(tick_.world.end(), facts.begin(), facts.end());
  return *this;
}

Game& Game::Remove(EntityId id) {
  tick_.removed.push_back(id);
  orders_.erase(id);
  return *this;
}

Game& Game::Raise(EntityId id, std::string event, const Facts& facts) {
  tick_.events.push_back({id, std::move(event), Values(facts)});
  return *this;
}

Game& Game::Request(SpawnRequest request) {
  tick_.spawns.push_back(std::move(request));
  return *this;
}

Game& Game::ReportOn(EntityId id, Outcome outcome) {
  tick_.reports.push_back(
      {.id = id, .order = OrderOf(id).order, .status = outcome});
  return *this;
}

const Decisions& Game::Step(Seconds elapsed) {
  now_ = tick_.time = now_ ? *now_ + elapsed : 0;
  Require(session_.Step(std::exchange(tick_, {}), decisions_));
  for (const Order& order : decisions_.orders) orders_[order.id] = order;
  return decisions_;
}

std::string Game::Play(Seconds elapsed) {
  std::vector<std::string> orders;
  for (const Order& order : Step(elapsed).orders) {
    orders.push_back(Cat(order.id, " ", order.job.empty() ? "stop" : order.job,
                         order.modifier.empty() ? "" : "+", order.modifier,
                         order.target == 0 ? "" : Cat(" ", order.target),
                         order.at ? Cat(" ", ToText(*order.at)) : ""));
  }
  return absl::StrJoin(orders, ", ");
}

Game& Game::Reload(std::shared_ptr<const Pack> pack) {
  if (pack != nullptr) pack_ = std::move(pack);
  absl::StatusOr<Session> loaded =
      Session::Load(pack_, session_.Save(), limits_);
  Require(loaded.status());
  session_ = *std::move(loaded);
  return *this;
}

std::string Game::Notices() const {
  std::string text;
  for (const auto& [id, message] : decisions_.notices) {
    text += Cat(id, ": ", message, "\n");
  }
  return text;
}

Value Param(const Order& order, std::string_view name) {
  for (const NamedValue& param : order.params) {
    if (param.name == name) return param.value;
  }
  return {};
}

std::string ToText(const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) {
    return *flag ? "true" : "false";
  }
  if (const auto* number = std::get_if<double>(&value)) return Cat(*number);
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* ids = std::get_if<Ids>(&value)) {
    return Cat("[", absl::StrJoin(*ids, ", "), "]");
  }
  if (const auto* at = std::get_if<Position>(&value)) {
    return Cat("[", FormatNumber((*at)[0]), ", ", FormatNumber((*at)[1]), ", ",
               FormatNumber((*at)[2]), "]");
  }
  return value == kNull ? "null" : "malformed";
}

}  // namespace test
}  // namespace wits
