#include "server/explain_json.h"

#include <string>
#include <vector>

#include "nlohmann/json.hpp"

#include "core/base/text.h"

namespace wits {
namespace {

using nlohmann::json;

json Of(EntityId id) { return Cat(id); }
json Of(const std::optional<float>& number) {
  return number ? json(Widen(*number)) : json();
}
json Of(const Position& at) {
  return {Widen(at[0]), Widen(at[1]), Widen(at[2])};
}
json Of(const FactValue& fact);
json Of(const GateTrace& gate);
json Of(const ConsiderationTrace& trace);
json Of(const CandidateTrace& trace);
json Of(const OptionTrace& trace);
json Of(const CriterionTrace& trace);
json Of(const RuleTrace& trace);
json Of(const QueryTrace& trace);
json Of(const StateTrace& trace);
json Of(const Line& line);

template <typename T>
json Each(const std::vector<T>& items) {
  json list = json::array();
  for (const T& item : items) list.push_back(Of(item));
  return list;
}

json Of(const FactValue& fact) {
  return {
      {"id", Of(fact.id)}, {"name", fact.name}, {"value", ToJson(fact.value)}};
}

json Of(const GateTrace& gate) {
  return {{"kind", gate.kind},
          {"text", gate.text},
          {"holds", gate.holds},
          {"reads", Each(gate.reads)},
          {"verdict", gate.verdict}};
}

json Of(const ConsiderationTrace& trace) {
  return {{"text", trace.text},
          {"input", Of(trace.input)},
          {"output", Widen(trace.output)}};
}

json Of(const CandidateTrace& trace) {
  return {{"target", Of(trace.target)},
          {"gates", Each(trace.gates)},
          {"considerations", Each(trace.considerations)},
          {"score", Widen(trace.score)},
          {"holders", Each(trace.holders)},
          {"chosen", trace.chosen},
          {"verdict", trace.verdict}};
}

json Of(const OptionTrace& trace) {
  return {{"name", trace.name},
          {"kind", trace.kind()},
          {"priority", Widen(trace.priority)},
          {"chosen", trace.chosen},
          {"verdict", trace.verdict},
          {"candidates", Each(trace.candidates)},
          {"left_out", trace.left_out},
          {"share", Of(trace.share)}};
}

json Of(const CriterionTrace& trace) {
  return {{"name", trace.name},         {"test", trace.test},
          {"seen", ToJson(trace.seen)}, {"required", trace.required},
          {"matches", trace.matches},   {"points", Widen(trace.points)},
          {"reads", Each(trace.reads)}};
}

json Of(const RuleTrace& trace) {
  return {{"name", trace.name},
          {"score", Widen(trace.score)},
          {"chosen", trace.chosen},
          {"verdict", trace.verdict},
          {"criteria", Each(trace.criteria)},
          {"share", Of(trace.share)}};
}

json Of(const QueryTrace& trace) {
  return {{"concept", trace.topic},
          {"verdict", trace.verdict},
          {"rules", Each(trace.rules)}};
}

json Of(const StateTrace& trace) {
  return {{"name", trace.name}, {"because", trace.because}};
}

json Of(const Line& line) {
  return {{"id", Of(line.id)}, {"line", line.line}, {"concept", line.topic},
          {"rule", line.rule}, {"type", line.type}, {"text", line.text}};
}

json Of(const Order& order) {
  json params = json::object();
  for (const auto& [name, value] : order.params) params[name] = ToJson(value);
  return {{"id", Of(order.id)},
          {"order", order.order},
          {"state", order.state},
          {"option", order.option},
          {"job", order.job},
          {"modifier", order.modifier},
          {"target", Of(order.target)},
          {"at", order.at ? Of(*order.at) : json()},
          {"score", Widen(order.score)},
          {"params", params}};
}

}  // namespace

json ToJson(const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag;
  if (const auto* number = std::get_if<double>(&value)) return *number;
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* ids = std::get_if<std::vector<EntityId>>(&value))
    return Each(*ids);
  if (const auto* at = std::get_if<Position>(&value)) return Of(*at);
  return nullptr;
}

json ToJson(const std::optional<Order>& order) {
  return order ? Of(*order) : json();
}

json ToJson(const std::vector<Line>& lines) { return Each(lines); }

json ToJson(const Explanation& explanation) {
  return {{"id", Of(explanation.id)},
          {"time", explanation.time},
          {"exists", explanation.exists},
          {"archetype", explanation.archetype},
          {"summary", explanation.summary},
          {"path", Each(explanation.path)},
          {"exits", Each(explanation.exits)},
          {"options", Each(explanation.options)},
          {"queries", Each(explanation.queries)},
          {"order", ToJson(explanation.order)},
          {"lines", ToJson(explanation.lines)}};
}

json ToJson(const WhyNot& why_not) {
  return {{"name", why_not.name},
          {"won", why_not.won},
          {"reason", why_not.reason},
          {"change", why_not.change ? Of(*why_not.change) : json()},
          {"was", ToJson(why_not.was)},
          {"share", Of(why_not.share)}};
}

std::string ToJsonLine(const Account& account) {
  json object = ToJson(account.explanation);
  if (account.why_not) object["why_not"] = ToJson(*account.why_not);
  return object.dump(-1, ' ', false, json::error_handler_t::replace);
}

}  // namespace wits
