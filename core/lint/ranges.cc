#include "core/lint/ranges.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "core/base/text.h"

namespace wits {
namespace {

constexpr Interval kTruth = {0, 1};
constexpr Interval kNotNegative = {0, kInfinity};

// For an operation that only rises or only falls with each operand. Rounding
// keeps that true of floats.
template <typename Operation>
Interval Corners(Interval a, Interval b, Operation operation) {
  const std::array corners = {operation(a.low, b.low), operation(a.low, b.high),
                              operation(a.high, b.low),
                              operation(a.high, b.high)};
  if (std::ranges::any_of(corners, [](float x) { return std::isnan(x); })) {
    return {};
  }
  return {std::ranges::min(corners), std::ranges::max(corners)};
}

Interval Product(Interval a, Interval b) {
  return Corners(a, b, [](float x, float y) {
    return x == 0 || y == 0 ? 0 : x * y;  // Even if the other has no bound.
  });
}

Interval Quotient(Interval a, Interval b) {
  if (b.low > 0 || b.high < 0) return Corners(a, b, std::divides());
  return a.low >= 0 && b.low >= 0 ? kNotNegative : Interval();
}

// It has the sign of the divisor, whatever is divided.
Interval Remainder(Interval divisor) {
  return {std::min(divisor.low, 0.0F), std::max(divisor.high, 0.0F)};
}

Interval Root(Interval a) {
  if (a.high < 0 || a.high >= kHuge) return kNotNegative;
  return {std::sqrt(std::max(a.low, 0.0F)), std::sqrt(a.high)};
}

// Of any number of members, or of none.
Interval Total(Interval each) {
  return {each.low >= 0 ? 0 : -kInfinity, each.high <= 0 ? 0 : kInfinity};
}

}  // namespace

std::string Describe(const Interval& interval) {
  if (interval.low <= -kHuge) return Cat("at most ", interval.high);
  if (interval.high >= kHuge) return Cat("at least ", interval.low);
  return Cat("between ", interval.low, " and ", interval.high);
}

Ranges::Ranges(const Schema& schema, const ExprProgram& program)
    : schema_(schema), program_(program), derivations_(schema.fact_count()) {
  for (const Derivation& derivation : program.derivations) {
    if (derivation.kind != Derivation::Kind::kRelation)
      derivations_[derivation.fact] = &derivation;
  }
  // A node comes after its inputs, and after the facts that it reads.
  nodes_.reserve(program.nodes.size());
  for (const Node& node : program.nodes) nodes_.push_back(Compute(node));
}

Interval Ranges::OfFact(FactId fact) const {
  if (fact == kGroupAlive || fact == kGroupSpawned || fact == kStateTime) {
    return {0, kInfinity, false};
  }
  const FactInfo& info = schema_.fact(fact);
  // An axis of a position starts as unknown, unless it has a default.
  const bool unknown =
      info.writer == Writer::kDerived || std::isnan(info.initial);
  if (info.type == FactType::kBool) return {0, 1, unknown};
  const Derivation* derivation = derivations_[fact];
  if (derivation == nullptr) return {info.low, info.high, unknown};
  switch (derivation->kind) {
    case Derivation::Kind::kSince:
    case Derivation::Kind::kGroupCount:
      return kNotNegative;
    case Derivation::Kind::kAssign:
      if (derivation->input >= nodes_.size()) break;
      return {std::clamp(nodes_[derivation->input].low, info.low, info.high),
              std::clamp(nodes_[derivation->input].high, info.low, info.high)};
    case Derivation::Kind::kLast:
      if (derivation->input >= nodes_.size() || info.type != FactType::kNumber)
        break;
      return {nodes_[derivation->input].low, nodes_[derivation->input].high};
    default:
      break;
  }
  return {info.low, info.high, unknown};
}

Interval Ranges::OfLoad(const Node& load) const {
  Interval values = OfFact(load.index);
  if (load.op == Op::kLoadWorld || load.inputs[0] == kSelfNode) return values;
  // A target or an event's fact may be a place, which no range of x bounds.
  const Op owner = program_.nodes[load.inputs[0]].op;
  if (load.index >= kX && load.index <= kZ &&
      (owner == Op::kTarget || owner == Op::kEventFact))
    return {};
  values.unknown = true;
  return values;
}

Interval Ranges::OfMinimum(const Node& minimum) const {
  const Interval a = nodes_[minimum.inputs[0]];
  const Interval b = nodes_[minimum.inputs[1]];
  Interval least{std::min(a.low, b.low), std::min(a.high, b.high)};
  // As in turn(), the lesser of x and whole - x is at most half the whole.
  const Node& rest = program_.nodes[minimum.inputs[1]];
  if (rest.op == Op::kSubtract && rest.inputs[1] == minimum.inputs[0])
    least.high = std::min(least.high, nodes_[rest.inputs[0]].high / 2);
  return least;
}

Interval Ranges::OfRelation(const Node& read) const {
  const FactInfo& info = schema_.relation(read.index).value;
  if (info.type == FactType::kBool) return kTruth;
  if (info.type != FactType::kNumber) return {};
  const Interval otherwise = nodes_[read.inputs[2]];
  return {std::min(info.low, otherwise.low),
          std::max(info.high, otherwise.high)};
}

Interval Ranges::Compute(const Node& node) const {
  if (node.op == Op::kConstant) {
    return std::isnan(node.value) ? Interval()
                                  : Interval{node.value, node.value, false};
  }
  const Interval a = nodes_[node.inputs[0]];
  const Interval b = nodes_[node.inputs[1]];
  const Interval c = nodes_[node.inputs[2]];
  switch (node.op) {
    case Op::kLoad:
    case Op::kLoadWorld:
      return OfLoad(node);
    case Op::kAdd:
      return Corners(a, b, std::plus());
    case Op::kSubtract:
      return Corners(a, b, std::minus());
    case Op::kMultiply:
      return Product(a, b);
    case Op::kDivide:
      return Quotient(a, b);
    case Op::kMin:
      return OfMinimum(node);
    case Op::kMax:
      return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Op::kAbs:
      return {std::max({a.low, -a.high, 0.0F}), std::max(-a.low, a.high)};
    case Op::kIf:
      return {std::min(b.low, c.low), std::max(b.high, c.high)};
    case Op::kSqrt:
      return Root(a);
    case Op::kModulo:
      return Remainder(b);
    case Op::kFloor:
      return {std::floor(a.low), std::floor(a.high)};
    case Op::kBearing:
      return {0, 360};
    case Op::kSum:
      return Total(c);
    case Op::kLeast:
    case Op::kMost:
      return {c.low, c.high};
    case Op::kRelation:
      return OfRelation(node);
    case Op::kCount:
    case Op::kAge:
      return kNotNegative;
    case Op::kRandom:
    case Op::kChance:
    case Op::kEvent:
    case Op::kEventIs:
    case Op::kEventHas:
    case Op::kCriterion:
    case Op::kIn:
      return kTruth;
    default:
      return node.op >= Op::kLess && node.op <= Op::kNot ? kTruth : Interval();
  }
}

}  // namespace wits
