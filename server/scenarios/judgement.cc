#include "server/scenarios/judgement.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "absl/strings/str_join.h"

#include "core/base/exact_math.h"
#include "core/base/text.h"
#include "core/explain/explanation.h"
#include "core/facts/values.h"
#include "server/scenarios/fact_values.h"

namespace wits {
namespace {

constexpr size_t kMostLinesShown = 3;

// How near is near enough, without a `within`.
constexpr double kNearPosition = 0.01;
constexpr double kNearNumber = 0.001;
constexpr double kFloatError = 1e-6;  // Of a position's size.

bool Accepts(const Names& names, std::string_view name) {
  return names.empty() ||
         std::ranges::any_of(names, [&](const std::string& each) {
           return EqualsIgnoringCase(each, name);
         });
}

template <typename T>
bool AcceptsExactly(const std::vector<T>& values, const T& value) {
  return values.empty() || std::ranges::count(values, value) > 0;
}

Value ParamOf(const Order& order, std::string_view name) {
  for (const NamedValue& param : order.params) {
    if (EqualsIgnoringCase(param.name, name)) return param.value;
  }
  return {};
}

double Distance(const Position& a, const Position& b) {
  return std::hypot(double{a[0]} - b[0], double{a[1]} - b[1],
                    double{a[2]} - b[2]);
}

// Numbers are compared as the 32-bit floats that the engine works with.
bool SameValue(const Value& wanted, const Value& seen,
               std::optional<double> within, double near_number = 0) {
  if (wanted.index() != seen.index()) return false;
  if (const auto* number = std::get_if<double>(&wanted)) {
    const float gap =
        std::abs(Narrow(*number) - Narrow(std::get<double>(seen)));
    return gap <= Narrow(within.value_or(near_number));
  }
  if (const auto* at = std::get_if<Position>(&wanted)) {
    return Distance(*at, std::get<Position>(seen)) <=
           within.value_or(kNearPosition) + kFloatError * Distance(*at, {});
  }
  if (const auto* ids = std::get_if<std::vector<EntityId>>(&wanted))
    return std::ranges::is_permutation(*ids,
                                       std::get<std::vector<EntityId>>(seen));
  if (const auto* text = std::get_if<std::string>(&wanted))
    return EqualsIgnoringCase(*text, std::get<std::string>(seen));
  return wanted == seen;
}

Value PlaceOf(const Order& order) {
  return order.at ? Value(*order.at) : Value();
}

bool OrderFits(const Expectation& wanted, const Observation& seen) {
  const Order& order = seen.order;
  const auto is_its_place = [&](const Value& place) {
    return SameValue(place, PlaceOf(order), wanted.within);
  };
  return Accepts(wanted.states, seen.state) &&
         Accepts(wanted.options, order.option) &&
         Accepts(wanted.jobs, order.job) &&
         Accepts(wanted.modifiers, order.modifier) &&
         AcceptsExactly(wanted.targets, order.target) &&
         (wanted.places.empty() ||
          std::ranges::any_of(wanted.places, is_its_place)) &&
         std::ranges::all_of(wanted.params, [&](const NamedValue& param) {
           return SameValue(param.value, ParamOf(order, param.name),
                            wanted.within);
         });
}

bool FactsFit(const Expectation& wanted, std::span<const Value> seen) {
  return std::ranges::equal(
      wanted.facts, seen, [&](const ExpectedFact& fact, const Value& value) {
        return SameValue(fact.value, value, wanted.within, kNearNumber);
      });
}

size_t CountLike(const ExpectedSpawns& wanted, std::span<const Spawn> spawns) {
  const auto fits = [](const std::string& name, const std::string& seen) {
    return name.empty() || EqualsIgnoringCase(name, seen);
  };
  return std::ranges::count_if(spawns, [&](const Spawn& spawn) {
    return fits(wanted.arena, spawn.arena) &&
           fits(wanted.archetype, spawn.archetype) &&
           fits(wanted.group, spawn.group);
  });
}

bool SpawnsFit(const Expectation& wanted, std::span<const Spawn> spawns) {
  return std::ranges::all_of(wanted.spawns, [&](const ExpectedSpawns& each) {
    const size_t count = CountLike(each, spawns);
    return each.count ? count == *each.count : count > 0;
  });
}

// Builds "key value or value, key value".
class Phrase {
 public:
  void Add(std::string part) { parts_.push_back(std::move(part)); }
  void Add(std::string_view key, Names values) {
    if (values.empty()) return;
    std::ranges::replace(values, std::string(), std::string("none"));
    Add(Cat(key, " ", absl::StrJoin(values, " or ")));
  }
  std::string text() const { return absl::StrJoin(parts_, ", "); }

 private:
  std::vector<std::string> parts_;
};

std::string TargetName(EntityId id, const Scenario& scenario) {
  return id == 0 ? "" : scenario.NameOf(id);
}

std::string PlaceName(const Value& place) {
  return place == Value() ? "" : ToText(place);
}

// As in "hunger 5", "post gate" or "world.alarm true".
std::string FactText(const ExpectedFact& fact, const Value& value,
                     const Scenario& scenario) {
  std::string text = ToText(value);
  if (value == Value()) {
    text = CanBeUnknown(fact.type) ? "unknown" : "none";
  } else if (fact.type == FactType::kEntity) {
    text = scenario.NameOf(ToEntityId(value).value_or(0));
  } else if (const auto* ids = std::get_if<std::vector<EntityId>>(&value)) {
    Names names;
    for (const EntityId id : *ids) names.push_back(scenario.NameOf(id));
    text = Cat("[", absl::StrJoin(names, ", "), "]");
  }
  return Cat(fact.of == 0 ? "world." : "", fact.name, " ", text);
}

// As in "2 spawns of guard in yard".
std::string SpawnsText(const ExpectedSpawns& kind,
                       std::optional<size_t> count) {
  const auto part = [](const char* words, const std::string& name) {
    return name.empty() ? "" : words + name;
  };
  return Cat(
      count ? Cat(*count, *count == 1 ? " spawn" : " spawns") : "a spawn",
      part(" of ", kind.archetype), part(" in ", kind.arena),
      part(" for the group ", kind.group));
}

}  // namespace

bool LinesFit(const Expectation& wanted, std::span<const Line> lines) {
  if (wanted.silent && *wanted.silent != lines.empty()) return false;
  return !wanted.asks_for_line() ||
         std::ranges::any_of(lines, [&](const Line& line) {
           return Accepts(wanted.topics, line.topic) &&
                  Accepts(wanted.rules, line.rule) &&
                  Accepts(wanted.keys, line.key) &&
                  (!wanted.cuts || *wanted.cuts == (line.cuts != 0)) &&
                  AcceptsExactly(wanted.texts, line.text);
         });
}

Judgement Judge(const Expectation& expectation, const Observation& seen) {
  return {.exists = seen.exists == expectation.exists,
          .order = OrderFits(expectation, seen),
          .lines = LinesFit(expectation, seen.lines),
          .facts = FactsFit(expectation, seen.facts),
          .spawns = SpawnsFit(expectation, seen.spawns)};
}

std::string DescribeWanted(const Expectation& expectation,
                           const Scenario& scenario) {
  Names targets;
  for (const EntityId id : expectation.targets)
    targets.push_back(TargetName(id, scenario));
  Names places;
  for (const Value& place : expectation.places)
    places.push_back(PlaceName(place));
  Names texts;
  for (const std::string& text : expectation.texts)
    texts.push_back(Quoted(text));

  Phrase phrase;
  phrase.Add("state", expectation.states);
  phrase.Add("option", expectation.options);
  phrase.Add("job", expectation.jobs);
  phrase.Add("modifier", expectation.modifiers);
  phrase.Add("target", targets);
  phrase.Add("at", places);
  for (const auto& [name, value] : expectation.params)
    phrase.Add(name, {ToText(value)});
  for (const ExpectedFact& fact : expectation.facts)
    phrase.Add(FactText(fact, fact.value, scenario));
  if (expectation.within) phrase.Add(Cat("within ", *expectation.within));
  for (const ExpectedSpawns& kind : expectation.spawns)
    phrase.Add(SpawnsText(kind, kind.count));
  phrase.Add("concept", expectation.topics);
  phrase.Add("rule", expectation.rules);
  phrase.Add("text", texts);
  phrase.Add("key", expectation.keys);
  if (expectation.cuts) phrase.Add(*expectation.cuts ? "a cut" : "no cut");
  if (expectation.silent)
    phrase.Add(*expectation.silent ? "silence" : "a line");
  if (!phrase.text().empty()) return phrase.text();
  return expectation.exists ? "such an entity" : "no such entity";
}

std::string DescribeSeen(const Expectation& expectation,
                         const Observation& seen, const Scenario& scenario) {
  if (!seen.exists) return "no such entity";
  const Order& order = seen.order;
  Phrase phrase;
  if (!expectation.states.empty()) phrase.Add("state", {seen.state});
  if (!expectation.options.empty()) phrase.Add("option", {order.option});
  if (!expectation.jobs.empty()) phrase.Add("job", {order.job});
  if (!expectation.modifiers.empty()) phrase.Add("modifier", {order.modifier});
  if (!expectation.targets.empty())
    phrase.Add("target", {TargetName(order.target, scenario)});
  if (!expectation.places.empty())
    phrase.Add("at", {PlaceName(PlaceOf(order))});
  for (const NamedValue& param : expectation.params)
    phrase.Add(param.name, {ToText(ParamOf(order, param.name))});
  for (size_t i = 0; i < expectation.facts.size(); ++i)
    phrase.Add(FactText(expectation.facts[i], seen.facts[i], scenario));
  for (const ExpectedSpawns& kind : expectation.spawns)
    phrase.Add(SpawnsText(kind, CountLike(kind, seen.spawns)));
  if (expectation.asks_for_line() || expectation.silent) {
    const size_t shown = std::min(seen.lines.size(), kMostLinesShown);
    for (const Line& line : std::span(seen.lines).first(shown))
      phrase.Add(
          Cat(Quoted(line.text), " by rule ", line.rule,
              expectation.keys.empty() ? "" : Cat(" with key ", line.key),
              line.cuts != 0 ? ", which cuts a line" : ""));
    if (shown == 0) phrase.Add("silence");
    if (shown < seen.lines.size())
      phrase.Add(Cat("and ", seen.lines.size() - shown, " more"));
  }
  return phrase.text().empty() ? "such an entity" : phrase.text();
}

}  // namespace wits
