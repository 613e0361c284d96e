// The part of TypeChecker for positions and angles.

#include "core/expr/type_checker.h"

namespace wits {

TypeChecker::Result TypeChecker::MakePosition(const Syntax& call) {
  if (call.parts.size() == 1)
    return CheckAs(call.parts[0], FactType::kPosition);
  if (call.parts.size() == 2)
    return FailArguments(call, "position(entity) or position(x, y, z)");
  const auto nodes = CheckParts(call, FactType::kNumber);
  if (!nodes) return std::nullopt;
  return Expr{builder_.ByAxis([&](size_t axis) { return (*nodes)[axis]; }),
              FactType::kPosition};
}

TypeChecker::Result TypeChecker::Distance(const Syntax& call) {
  const auto nodes = CheckParts(call, FactType::kPosition);
  if (!nodes) return std::nullopt;
  return Expr{builder_.Distance((*nodes)[0], (*nodes)[1]), FactType::kNumber};
}

// From a point to itself there is no way, so that gives the point.
TypeChecker::Result TypeChecker::Toward(const Syntax& call) {
  const Result from = CheckAs(call.parts[0], FactType::kPosition);
  const Result to = CheckAs(call.parts[1], FactType::kPosition);
  const Result length = CheckAs(call.parts[2], FactType::kNumber);
  if (!from || !to || !length) return std::nullopt;
  const NodeId whole = builder_.Distance(from->node, to->node);
  const auto axis_of = [&](size_t axis) {
    const NodeId start = builder_.Axis(from->node, axis);
    const NodeId gap =
        builder_.Apply(Op::kSubtract, builder_.Axis(to->node, axis), start);
    const NodeId scaled = builder_.Apply(Op::kMultiply, gap, length->node);
    return builder_.Apply(Op::kAdd, start,
                          builder_.Apply(Op::kDivide, scaled, whole));
  };
  return Expr{builder_.ByAxis(axis_of), FactType::kPosition};
}

TypeChecker::Result TypeChecker::Bearing(const Syntax& call) {
  const auto nodes = CheckParts(call, FactType::kPosition);
  if (!nodes) return std::nullopt;
  const auto gap = [&](size_t axis) {
    return builder_.Apply(Op::kSubtract, builder_.Axis((*nodes)[1], axis),
                          builder_.Axis((*nodes)[0], axis));
  };
  const NodeId along = gap(0);
  const NodeId across = gap(compiler_.schema().ground_axis());
  return Expr{builder_.Apply(Op::kBearing, along, across), FactType::kNumber};
}

TypeChecker::Result TypeChecker::Turn(const Syntax& call) {
  const auto nodes = CheckParts(call, FactType::kNumber);
  if (!nodes) return std::nullopt;
  const NodeId full = builder_.Constant(360);
  const NodeId gap = builder_.Apply(
      Op::kAbs, builder_.Apply(Op::kSubtract, (*nodes)[0], (*nodes)[1]));
  const NodeId one_way = builder_.Apply(Op::kModulo, gap, full);
  return Expr{builder_.Apply(Op::kMin, one_way,
                             builder_.Apply(Op::kSubtract, full, one_way)),
              FactType::kNumber};
}

}  // namespace wits
