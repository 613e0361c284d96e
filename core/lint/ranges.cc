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

}  // namespace

std::string Describe(const Interval& interval) {
  if (interval.low <= -kHuge) return Cat("at most ", interval.high);
  if (interval.high >= kHuge) return Cat("at least ", interval.low);
  return Cat("between ", interval.low, " and ", interval.high);
}

Ranges::Ranges(const Schema& schema, const ExprProgram& program)
    : schema_(schema), derivations_(schema.fact_count()) {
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
  const bool unknown = info.writer == Writer::kDerived;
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
    default:
      break;
  }
  return {info.low, info.high, unknown};
}

Interval Ranges::Compute(const Node& node) const {
  if (node.op == Op::kConstant) {
    return std::isnan(node.value) ? Interval()
                                  : Interval{node.value, node.value, false};
  }
  const Interval a = nodes_[node.inputs[0]];
  const Interval b = nodes_[node.inputs[1]];
  switch (node.op) {
    case Op::kLoad:
    case Op::kLoadWorld: {
      Interval values = OfFact(node.index);
      values.unknown |= node.op == Op::kLoad && node.inputs[0] != kSelfNode;
      return values;
    }
    case Op::kAdd:
      return Corners(a, b, std::plus());
    case Op::kSubtract:
      return Corners(a, b, std::minus());
    case Op::kMultiply:
      return Product(a, b);
    case Op::kDivide:
      return Quotient(a, b);
    case Op::kMin:
      return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Op::kMax:
      return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Op::kAbs:
      return {std::max({a.low, -a.high, 0.0F}), std::max(-a.low, a.high)};
    case Op::kIf: {
      const Interval c = nodes_[node.inputs[2]];
      return {std::min(b.low, c.low), std::max(b.high, c.high)};
    }
    case Op::kSqrt:
    case Op::kCount:
      return kNotNegative;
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
