// The part of Batch that reads events.
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>

#include "core/base/exact_math.h"
#include "core/base/text.h"
#include "core/expr/batch.h"
#include "core/facts/values.h"

namespace wits {

void Batch::ReadEvents(const Node& node, float* out) {
  const EventBoard& events = scene_.events;
  if (node.op == Op::kEvent) {
    Fill(0, size(), out);
    for (size_t i = 0; i < size() && !events.empty(); ++i) {
      if (events.First(selves_[i]) == kNoEvent) continue;
      out[i] = events.Has(selves_[i], program_.texts[node.index]) ? 1 : 0;
    }
    return;
  }
  const std::string& name = program_.texts[node.index];
  const EventRef* const read = Evaluate(node.inputs[0]);
  Fill(node.op == Op::kEventFact ? kUnknown : 0, size(), out);
  for (const size_t i : lanes_& Compare(Op::kLess, read, kNoEvent, size())) {
    if (node.op == Op::kEventIs) {
      out[i] =
          EqualsIgnoringCase(events.NameOf(selves_[i], read[i]), name) ? 1 : 0;
    } else if (const Value value = events.Find(selves_[i], read[i], name);
               node.op == Op::kEventHas) {
      out[i] = std::holds_alternative<std::monostate>(value) ? 0 : 1;
    } else {
      out[i] = FromValue(value, node.type);
    }
  }
}

// Each round tests the next event of every lane that has found none yet.
void Batch::FindEvents(const Node& node, float* out) {
  const EventBoard& events = scene_.events;
  Fill(kNoEvent, size(), out);
  if (events.empty()) return;
  std::array<uint32_t, kBatchSize> lanes;
  size_t left = 0;
  for (uint32_t lane = 0; lane < size(); ++lane) {
    out[lane] = events.First(selves_[lane]);
    if (out[lane] != kNoEvent) lanes[left++] = lane;
  }
  // With only one event to read, there is nothing to search.
  if (events.focused()) return;
  std::array<Row, kBatchSize> selves;
  std::array<Row, kBatchSize> targets;
  std::array<Row, kBatchSize> others;
  std::array<EventRef, kBatchSize> tested;
  while (left > 0) {
    for (size_t i = 0; i < left; ++i) {
      selves[i] = selves_[lanes[i]];
      targets[i] = targets_[lanes[i]];
      others[i] = others_[lanes[i]];
      tested[i] = out[lanes[i]];
    }
    Batch& inner = Inner({selves.data(), left}, {targets.data(), left},
                         {others.data(), left}, tested.data());
    const LaneSet of_its_kind = inner.Where(node.inputs[1]);
    const LaneSet failing =
        inner.lanes() - inner.Where(node.inputs[0], of_its_kind);
    left = 0;
    for (const size_t i : failing) {
      const uint32_t lane = lanes[i];
      out[lane] = events.Next(selves[i], tested[i], !of_its_kind.contains(i));
      if (out[lane] != kNoEvent) lanes[left++] = lane;
    }
  }
}

void Batch::ReadEventPlaces(const Node& load, float* out) {
  const Node& fact = program_.nodes[load.inputs[0]];
  const float* const entities = Evaluate(load.inputs[0]);
  const EventRef* const events = Evaluate(fact.inputs[0]);
  for (const size_t i : lanes_& Compare(Op::kLess, events, kNoEvent, size())) {
    if (!std::isnan(entities[i])) continue;
    const std::optional<Position> place = ToPosition(
        scene_.events.Find(selves_[i], events[i], program_.texts[fact.index]));
    if (place) out[i] = load.index == kAlive ? 1 : (*place)[load.index - kX];
  }
}

Value Batch::ValueOf(const Expr& expr, size_t lane) {
  if (expr.type == FactType::kPosition)
    return scene_.facts.Decode(expr.type, PositionOf(expr.node, lane));
  if (expr.node == kTargetNode && Places::IsPlace(targets_[lane]))
    return scene_.places[targets_[lane]].at;
  const float result = Evaluate(expr.node)[lane];
  const Node& node = program_.nodes[expr.node];
  if (node.op != Op::kEventFact || !std::isnan(result))
    return ToValue(result, expr.type);
  Value sent = scene_.events.Find(selves_[lane], Evaluate(node.inputs[0])[lane],
                                  program_.texts[node.index]);
  // JSON writes a position of whole numbers as it does a list of three ids.
  const auto* const ids = std::get_if<std::vector<EntityId>>(&sent);
  const auto is_entity = [&](EntityId id) {
    return scene_.facts.roster().Find(id) != kNobody;
  };
  if (ids != nullptr && !std::ranges::all_of(*ids, is_entity)) {
    if (const std::optional<Position> place = ToPosition(sent)) return *place;
  }
  return IsStorable(sent) ? sent : Value();
}

float Batch::FromValue(const Value& value, FactType type) const {
  const auto* number = std::get_if<double>(&value);
  const auto* flag = std::get_if<bool>(&value);
  const auto* text = std::get_if<std::string>(&value);
  if (type == FactType::kNumber && number != nullptr &&
      std::isfinite(*number)) {
    return Narrow(*number);
  }
  if (type == FactType::kBool && flag != nullptr) return *flag ? 1 : 0;
  if (type == FactType::kSymbol && text != nullptr) {
    return static_cast<float>(scene_.facts.mutable_symbols().Intern(*text));
  }
  const std::optional<EntityId> id = ToEntityId(value);
  if (type == FactType::kEntity && id) {
    return static_cast<float>(scene_.facts.roster().Find(*id));
  }
  return kUnknown;
}

}  // namespace wits
