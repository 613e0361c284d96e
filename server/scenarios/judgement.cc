#include "server/scenarios/judgement.h"

#include <algorithm>
#include <span>
#include <variant>
#include <vector>

#include "absl/strings/str_join.h"

#include "core/base/exact_math.h"
#include "core/base/text.h"
#include "core/explain/explanation.h"

namespace wits {
namespace {

constexpr size_t kMostLinesShown = 3;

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

// Numbers agree as the 32-bit floats that the engine works with.
bool SameValue(const Value& wanted, const Value& seen) {
  if (wanted.index() != seen.index()) return false;
  if (const auto* number = std::get_if<double>(&wanted))
    return Narrow(*number) == Narrow(std::get<double>(seen));
  if (const auto* text = std::get_if<std::string>(&wanted))
    return EqualsIgnoringCase(*text, std::get<std::string>(seen));
  return wanted == seen;
}

bool OrderFits(const Expectation& wanted, const Observation& seen) {
  const Order& order = seen.order;
  return Accepts(wanted.states, seen.state) &&
         Accepts(wanted.options, order.option) &&
         Accepts(wanted.jobs, order.job) &&
         Accepts(wanted.modifiers, order.modifier) &&
         AcceptsExactly(wanted.targets, order.target) &&
         std::ranges::all_of(wanted.params, [&](const NamedValue& param) {
           return SameValue(param.value, ParamOf(order, param.name));
         });
}

bool LinesFit(const Expectation& wanted, std::span<const Line> lines) {
  if (wanted.silent && *wanted.silent != lines.empty()) return false;
  return !wanted.asks_for_line() ||
         std::ranges::any_of(lines, [&](const Line& line) {
           return Accepts(wanted.topics, line.topic) &&
                  Accepts(wanted.rules, line.rule) &&
                  AcceptsExactly(wanted.texts, line.text);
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

}  // namespace

Judgement Judge(const Expectation& expectation, const Observation& seen) {
  return {.exists = seen.exists == expectation.exists,
          .order = OrderFits(expectation, seen),
          .lines = LinesFit(expectation, seen.lines)};
}

std::string DescribeWanted(const Expectation& expectation,
                           const Scenario& scenario) {
  Names targets;
  for (const EntityId id : expectation.targets)
    targets.push_back(TargetName(id, scenario));
  Names texts;
  for (const std::string& text : expectation.texts)
    texts.push_back(Quoted(text));

  Phrase phrase;
  phrase.Add("state", expectation.states);
  phrase.Add("option", expectation.options);
  phrase.Add("job", expectation.jobs);
  phrase.Add("modifier", expectation.modifiers);
  phrase.Add("target", targets);
  for (const auto& [name, value] : expectation.params)
    phrase.Add(name, {ToText(value)});
  phrase.Add("concept", expectation.topics);
  phrase.Add("rule", expectation.rules);
  phrase.Add("text", texts);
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
  for (const NamedValue& param : expectation.params)
    phrase.Add(param.name, {ToText(ParamOf(order, param.name))});
  if (expectation.asks_for_line() || expectation.silent) {
    const size_t shown = std::min(seen.lines.size(), kMostLinesShown);
    for (const Line& line : std::span(seen.lines).first(shown))
      phrase.Add(Cat(Quoted(line.text), " by rule ", line.rule));
    if (shown == 0) phrase.Add("silence");
    if (shown < seen.lines.size())
      phrase.Add(Cat("and ", seen.lines.size() - shown, " more"));
  }
  return phrase.text().empty() ? "such an entity" : phrase.text();
}

}  // namespace wits
