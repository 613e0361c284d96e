#include "core/explain/json.h"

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
json Of(const std::optional<Position>& at) { return at ? Of(*at) : json(); }
json Of(const FactValue& fact);
json Of(const AmountTrace& trace);
json Of(const ShortageTrace::Refusal& refusal);
json Of(const JointTrace::Partner& partner);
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
          {"output", Widen(trace.output)},
          {"range", trace.range ? json{Widen((*trace.range)[0]),
                                       Widen((*trace.range)[1])}
                                : json()}};
}

json Of(const AmountTrace& trace) {
  return {{"kind", trace.kind},
          {"text", trace.text},
          {"value", Widen(trace.value)},
          {"reads", Each(trace.reads)}};
}

json Of(const ShortageTrace::Refusal& refusal) {
  return {{"id", Of(refusal.id)}, {"reason", refusal.reason}};
}

json Of(const ShortageTrace& trace) {
  return {{"role", trace.role},
          {"option", trace.option},
          {"least", trace.least},
          {"declined", Each(trace.declined)},
          {"left_out", trace.left_out}};
}

json Of(const JointTrace::Partner& partner) {
  return {{"id", Of(partner.id)},
          {"role", partner.role},
          {"option", partner.option},
          {"target", Of(partner.target)},
          {"at", Of(partner.at)}};
}

json Of(const CandidateTrace& trace) {
  return {{"target", Of(trace.target)},
          {"at", Of(trace.at)},
          {"gates", Each(trace.gates)},
          {"amounts", Each(trace.amounts)},
          {"considerations", Each(trace.considerations)},
          {"score", Widen(trace.score)},
          {"holders", Each(trace.holders)},
          {"shortage", trace.shortage ? Of(*trace.shortage) : json()},
          {"chosen", trace.chosen},
          {"verdict", trace.verdict}};
}

json Of(const OptionTrace& trace) {
  return {{"name", trace.name},
          {"kind", trace.kind()},
          {"priority", Widen(trace.priority)},
          {"chosen", trace.chosen},
          {"verdict", trace.verdict},
          {"committed", trace.committed},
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
  return {{"concept", trace.topic}, {"verdict", trace.verdict},
          {"waits", trace.waits},   {"waited", trace.waited},
          {"cuts", trace.cuts},     {"rules", Each(trace.rules)}};
}

json Of(const StateTrace& trace) {
  return {{"name", trace.name}, {"because", trace.because}};
}

json Of(const Line& line) {
  return {{"id", Of(line.id)}, {"line", line.line}, {"concept", line.topic},
          {"rule", line.rule}, {"type", line.type}, {"text", line.text},
          {"key", line.key},   {"cuts", line.cuts}};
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
          {"at", Of(order.at)},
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

json ToJson(const std::optional<StepTrace>& step) {
  if (!step) return nullptr;
  return {{"number", step->number},
          {"count", step->count},
          {"job", step->job},
          {"target", Of(step->target)},
          {"at", Of(step->at)},
          {"gates", Each(step->gates)},
          {"seconds_left",
           step->seconds_left ? json(*step->seconds_left) : json()}};
}

json ToJson(const std::optional<JointTrace>& joint) {
  if (!joint) return nullptr;
  return {{"leader", Of(joint->leader)},
          {"option", joint->option},
          {"partners", Each(joint->partners)}};
}

json ToJson(const Explanation& explanation) {
  return {{"id", Of(explanation.id)},
          {"time", explanation.time},
          {"exists", explanation.exists},
          {"archetype", explanation.archetype},
          {"summary", explanation.summary},
          {"path", Each(explanation.path)},
          {"exits", Each(explanation.exits)},
          {"options", Each(explanation.options)},
          {"step", ToJson(explanation.step)},
          {"joint", ToJson(explanation.joint)},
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
