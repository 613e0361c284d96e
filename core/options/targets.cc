#include "core/options/targets.h"

#include <algorithm>

#include "core/base/exact_math.h"
#include "core/base/text.h"

namespace wits {
namespace {

Aim AimAt(const Expr& value, ExprBuilder& builder) {
  Aim aim{.entity = value.node};
  if (value.type == FactType::kPosition) {
    aim = {.place = value.node};
  } else if (builder.node(value.node).op == Op::kEventFact &&
             value.set.kind == SetRef::Kind::kSingle) {
    aim.place = builder.PositionOf(value.node);
  }
  builder.mutable_program().aims_at_places |= aim.place != kNoIndex;
  return aim;
}

// Whether a position is only read, and not worked out from where entities are
// now. Following one of those would give a new order in every tick.
bool IsStored(NodeId position, const ExprBuilder& builder) {
  const std::vector<Derivation>& derivations = builder.program().derivations;
  for (NodeId x = builder.Axis(position, 0);;) {
    const Node& node = builder.node(x);
    if (node.op == Op::kRelation) return true;
    if ((node.op != Op::kLoad && node.op != Op::kLoadWorld) || node.index == kX)
      return false;
    const auto derived =
        std::ranges::find_if(derivations, [&](const Derivation& each) {
          return each.kind == Derivation::Kind::kAssign &&
                 each.fact == node.index;
        });
    if (derived == derivations.end()) return true;
    x = derived->input;
  }
}

void LayRing(const RingSpec& spec, size_t ground_axis, Targets& targets) {
  float gap = kHuge;
  for (const float radius : spec.radii) {
    const size_t first = targets.ring.size();
    const uint32_t points = radius > 0 ? spec.points : 1;
    for (uint32_t point = 0; point < points; ++point) {
      const double turns = static_cast<double>(point) / points;
      Position& offset = targets.ring.emplace_back();
      // Adding zero leaves no negative zero.
      offset[0] = Narrow(radius * ExactSine(turns + 0.25)) + 0.0F;
      offset[ground_axis] = Narrow(radius * ExactSine(turns)) + 0.0F;
    }
    if (points > 1)
      gap =
          std::min(gap, Distance(targets.ring[first], targets.ring[first + 1]));
    for (const float other : spec.radii) {
      if (other != radius) gap = std::min(gap, std::abs(other - radius));
    }
  }
  if (targets.ring.empty()) targets.ring.emplace_back();
  targets.near = (gap < kHuge ? gap : targets.ring[0][0]) / 2;
}

}  // namespace

std::optional<Targets> CompileTargets(const OptionSpec& spec,
                                      const ExprSite& site,
                                      ExprCompiler& compiler) {
  ExprBuilder& builder = compiler.builder();
  Targets targets{.aim = {kSelfNode}, .most = spec.max_targets};
  if (spec.ring) {
    const NodeId centre =
        compiler.Compile(spec.ring->around, site, FactType::kPosition,
                         builder.PositionOf(kSelfNode));
    targets.aim = AimAt({centre, FactType::kPosition}, builder);
    targets.set = {SetRef::Kind::kSingle};
    LayRing(*spec.ring, compiler.schema().ground_axis(), targets);
    return targets;
  }
  if (!spec.targets) return std::nullopt;
  const std::optional<Expr> value = compiler.CompileSelection(
      spec.targets, site, "a target", /*may_be_place=*/true);
  if (!value) return targets;
  const bool is_place = value->type == FactType::kPosition;
  targets.aim = AimAt(*value, builder);
  targets.set = is_place ? SetRef{SetRef::Kind::kSingle} : value->set;
  targets.where = value->where;
  targets.follows = is_place && IsStored(value->node, builder);
  return targets;
}

Aim CompileAim(const SelectionSpec& spec, const ExprSite& site,
               ExprCompiler& compiler) {
  ExprBuilder& builder = compiler.builder();
  const std::optional<Expr> value =
      compiler.CompileSelection(spec, site, "a target", /*may_be_place=*/true);
  if (!value) return {kSelfNode};
  if (value->type == FactType::kPosition ||
      value->set.kind == SetRef::Kind::kSingle)
    return AimAt(*value, builder);
  return {builder.OverSet(Op::kNearest, *value, kTrueNode, kFalseNode,
                          Cat("the target at ", Describe(spec.pos)))};
}

FactType TypeOf(const Aim& aim) {
  return aim.entity == kFalseNode && aim.place != kNoIndex ? FactType::kPosition
                                                           : FactType::kEntity;
}

NodeId AimExists(const Aim& aim, ExprBuilder& builder) {
  const FactType type = TypeOf(aim);
  return builder.Exists(
      {type == FactType::kPosition ? aim.place : aim.entity, type});
}

NodeId KeepsTarget(const Targets& targets, ExprBuilder& builder) {
  const NodeId entity = targets.aim.entity;
  if (targets.is_set()) {
    return builder.Contains(
        {entity, FactType::kEntities, targets.set, kNoIndex, targets.where},
        kTargetNode);
  }
  if (TypeOf(targets.aim) == FactType::kPosition)
    return targets.follows ? AimExists(targets.aim, builder) : kTrueNode;
  NodeId same = builder.Apply(Op::kEqual, entity, kTargetNode);
  if (targets.aim.place != kNoIndex)
    same = builder.Or(same, builder.Apply(Op::kEqual, kTargetNode, kFalseNode));
  return builder.And(same, builder.Load(kAlive, entity));
}

}  // namespace wits
