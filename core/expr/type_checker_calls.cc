#include <algorithm>
#include <array>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/expr/type_checker.h"

namespace wits {

std::span<const TypeChecker::Function> TypeChecker::Functions() {
  static constexpr auto kFunctions = std::to_array<Function>({
      {"min(a, b, ...) or min(set, x, condition)", 2, SIZE_MAX,
       &TypeChecker::Extreme},
      {"max(a, b, ...) or max(set, x, condition)", 2, SIZE_MAX,
       &TypeChecker::Extreme},
      {"abs(x)", 1, 1, &TypeChecker::Arithmetic},
      {"sqrt(x)", 1, 1, &TypeChecker::Arithmetic},
      {"floor(x)", 1, 1, &TypeChecker::Arithmetic},
      {"clamp(x, low, high)", 3, 3, &TypeChecker::Arithmetic},
      {"if(condition, a, b)", 3, 3, &TypeChecker::If},
      {"exists(entity)", 1, 1, &TypeChecker::Exists},
      {"chance(probability)", 1, 1, &TypeChecker::Chance},
      {"random()", 0, 0, &TypeChecker::Random},
      {"event('name')", 1, 1, &TypeChecker::HasEvent},
      {"criterion(Name)", 1, 1, &TypeChecker::Criterion},
      {"doing('job') or doing(entity, 'job')", 1, 2, &TypeChecker::Doing},
      {"in_state(entity, 'name')", 1, 2, &TypeChecker::Doing},
      {"target_of(entity)", 1, 1, &TypeChecker::OrderEntity},
      {"leader()", 0, 0, &TypeChecker::OrderEntity},
      {"active(arena)", 1, 1, &TypeChecker::Active},
      {"position(entity) or position(x, y, z)", 1, 3,
       &TypeChecker::MakePosition},
      {"distance(a, b)", 2, 2, &TypeChecker::Distance},
      {"toward(a, b, distance)", 3, 3, &TypeChecker::Toward},
      {"bearing(a, b)", 2, 2, &TypeChecker::Bearing},
      {"turn(bearing, bearing)", 2, 2, &TypeChecker::Turn},
      {"count(set, condition)", 1, 2, &TypeChecker::Count},
      {"sum(set, x, condition)", 2, 3, &TypeChecker::OverSet},
      {"best(set, x, condition)", 2, 3, &TypeChecker::OverSet},
      {"nearest(set, condition)", 1, 2, &TypeChecker::OverSet},
      {"next(list, entity)", 2, 2, &TypeChecker::Next},
      {"known(relation)", 1, 2, &TypeChecker::Known},
      {"age(relation, entity)", 2, 3, &TypeChecker::Age},
      {"rate(x, window)", 2, 2, &TypeChecker::History},
      {"since(condition)", 1, 1, &TypeChecker::History},
      {"changed(x)", 1, 1, &TypeChecker::History},
      {"last(x, condition)", 2, 2, &TypeChecker::Last},
  });
  return kFunctions;
}

bool TypeChecker::IsFunction(std::string_view name) {
  return std::ranges::any_of(Functions(), [&](const Function& function) {
    return EqualsIgnoringCase(function.name(), name);
  });
}

TypeChecker::Result TypeChecker::Call(const Syntax& call,
                                      std::optional<FactType> hint) {
  for (const Function& function : Functions()) {
    if (!call.IsCall(function.name())) continue;
    if (call.parts.size() < function.least || call.parts.size() > function.most)
      return FailArguments(call, function.usage);
    call_hint_ = hint;
    return (this->*function.check)(call);
  }
  const RelationId relation =
      compiler_.schema().relation_names().Find(call.text);
  return relation == kNoIndex ? UnknownFunction(call)
                              : Relation(call, relation);
}

std::nullopt_t TypeChecker::FailArguments(const Syntax& call,
                                          std::string_view usage) {
  return Fail(call, Cat("wrong number of arguments; write ", usage));
}

TypeChecker::Result TypeChecker::UnknownFunction(const Syntax& call) {
  const NameTable& relations = compiler_.schema().relation_names();
  std::vector names(relations.names().begin(), relations.names().end());
  for (const Function& function : Functions())
    names.emplace_back(function.name());
  return Fail(
      call,
      Cat("unknown function ", relations.size() > 0 ? "or relation " : "",
          Quoted(call.text), compiler_.diagnostics().Suggest(call.text, names)),
      UndefinedName(call.text));
}

TypeChecker::Result TypeChecker::Extreme(const Syntax& call) {
  if (GoesOverSet(call)) {
    if (call.parts.size() <= 3) return OverSet(call);
    return FailArguments(call, Cat(call.text, "(set, x, condition)"));
  }
  const auto nodes = CheckParts(call, FactType::kNumber);
  if (!nodes) return std::nullopt;
  const Op op = call.IsCall("min") ? Op::kMin : Op::kMax;
  NodeId result = nodes->front();
  for (const NodeId node : std::span(*nodes).subspan(1)) {
    result = builder_.Apply(op, result, node);
  }
  return Expr{result, FactType::kNumber};
}

TypeChecker::Result TypeChecker::Arithmetic(const Syntax& call) {
  const auto nodes = CheckParts(call, FactType::kNumber);
  if (!nodes) return std::nullopt;
  if (call.IsCall("clamp")) {
    return Expr{builder_.Clamp((*nodes)[0], (*nodes)[1], (*nodes)[2]),
                FactType::kNumber};
  }
  Op op = Op::kAbs;
  if (call.IsCall("sqrt")) op = Op::kSqrt;
  if (call.IsCall("floor")) op = Op::kFloor;
  return Expr{builder_.Apply(op, (*nodes)[0]), FactType::kNumber};
}

TypeChecker::Result TypeChecker::If(const Syntax& call) {
  const std::optional<FactType> hint = call_hint_;
  const Result condition = CheckAs(call.parts[0], FactType::kBool);
  // `none` takes its type from the other branch.
  const size_t first =
      call.parts[1].IsName("none") && !compiler_.IsOwnName("none") ? 2 : 1;
  std::array<Result, 3> branches;
  branches[first] = Check(call.parts[first], hint);
  const std::optional<FactType> type = TypeOf(branches[first]);
  const bool wants_place =
      type == FactType::kEntity && hint == FactType::kPosition;
  branches[3 - first] = Check(call.parts[3 - first], wants_place ? hint : type);
  if (!branches[1] || !branches[2]) return std::nullopt;
  const Result chosen = Choose(call, condition ? condition->node : kTrueNode,
                               *branches[1], *branches[2]);
  return condition ? chosen : std::nullopt;
}

TypeChecker::Result TypeChecker::Choose(const Syntax& call, NodeId condition,
                                        const Expr& a, const Expr& b) {
  const auto [lower, higher] = std::minmax(a.type, b.type);
  if (higher == FactType::kPosition &&
      (lower == higher || lower == FactType::kEntity)) {
    const NodeId here = builder_.PositionOf(a.node);
    const NodeId there = builder_.PositionOf(b.node);
    const auto axis_of = [&](size_t axis) {
      return builder_.Apply(Op::kIf, condition, builder_.Axis(here, axis),
                            builder_.Axis(there, axis));
    };
    return Expr{builder_.ByAxis(axis_of), FactType::kPosition};
  }
  if (!Expect(call.parts[2], b, a.type)) return std::nullopt;
  if (a.type == FactType::kEntities) {
    return Fail(call, "if() cannot choose between sets");
  }
  return Expr{builder_.Apply(Op::kIf, condition, a.node, b.node), a.type};
}

TypeChecker::Result TypeChecker::Exists(const Syntax& call) {
  const Result value = Check(call.parts[0], FactType::kEntity);
  if (!value) return std::nullopt;
  if (value->type == FactType::kEntities) {
    // Looking for the nearest stops at the first member that will do.
    const Op op = value->where == kTrueNode ? Op::kCount : Op::kNearest;
    return Expr{
        builder_.Apply(Op::kGreater, OverSet(call, op, *value, kTrueNode),
                       kFalseNode),
        FactType::kBool};
  }
  if (value->type != FactType::kPosition &&
      !Expect(call.parts[0], *value, FactType::kEntity)) {
    return std::nullopt;
  }
  return Expr{builder_.Exists(*value), FactType::kBool};
}

TypeChecker::Result TypeChecker::Chance(const Syntax& call) {
  const Result probability = CheckAs(call.parts[0], FactType::kNumber);
  if (!probability) return std::nullopt;
  const float constant = builder_.ConstantOf(probability->node).value_or(0);
  if (constant < 0 || constant > 1) {
    return Fail(call.parts[0], "a probability is between 0 and 1");
  }
  if (site_.every_tick) {
    compiler_.diagnostics().Warning(
        spec_.PosAt(call.offset),
        "chance() is drawn anew every tick here, so how soon it holds depends "
        "on the tick rate; draw it in a decision state");
  }
  return Expr{builder_.Add({.op = Op::kChance,
                            .uses_target = target_ == kTargetNode,
                            .inputs = {probability->node}},
                           DrawIdentity()),
              FactType::kBool};
}

TypeChecker::Result TypeChecker::Random(const Syntax& call) {
  if (!NeedEntityScope(call)) return std::nullopt;
  const NodeId stamp = builder_.Load(
      site_.choosing ? NpcColumn::kRound : NpcColumn::kOrder, kSelfNode);
  return Expr{builder_.Add({.op = Op::kRandom,
                            .uses_target = target_ == kTargetNode,
                            .inputs = {stamp},
                            .value = other_ == kOtherNode ? 1.0F : 0.0F},
                           DrawIdentity()),
              FactType::kNumber};
}

uint64_t TypeChecker::DrawIdentity() {
  const uint64_t place =
      Mix(HashIgnoringCase(site_.owner), HashIgnoringCase(spec_.text));
  return Mix(place, compiler_.chances_[place]++);
}

TypeChecker::Result TypeChecker::HasEvent(const Syntax& call) {
  if (!NeedEntityScope(call)) return std::nullopt;
  if (call.parts[0].kind != Syntax::Kind::kSymbol) {
    return Fail(call.parts[0], "an event's name goes in quotes: event('name')");
  }
  return Expr{builder_.AddWithText({.op = Op::kEvent}, call.parts[0].text),
              FactType::kBool};
}

TypeChecker::Result TypeChecker::Criterion(const Syntax& call) {
  if (!NeedEntityScope(call)) return std::nullopt;
  const Syntax& name = call.parts[0];
  if (name.kind != Syntax::Kind::kName && name.kind != Syntax::Kind::kSymbol) {
    return Fail(name, "expected the name of a criterion in the pack's scripts");
  }
  const SourcePos pos = spec_.PosAt(name.offset);
  const CriterionCatalog& criteria = *compiler_.criteria_;
  const uint32_t index =
      compiler_.diagnostics().Resolve({name.text, pos}, criteria.names(),
                                      "criterion", Topic::Missing::kCriterion);
  if (index == kNoIndex) return std::nullopt;
  for (const FactId fact : criteria.FactsRead(index)) {
    if (!compiler_.Require(fact, pos)) return std::nullopt;
  }
  return Expr{builder_.Add({.op = Op::kCriterion, .index = index},
                           HashIgnoringCase(name.text)),
              FactType::kBool};
}

uint32_t TypeChecker::Resolve(const Syntax& name, const NameTable& names,
                              std::string_view kind) {
  if (name.kind != Syntax::Kind::kName && name.kind != Syntax::Kind::kSymbol) {
    Fail(name, Cat("expected the name of one of the pack's ", kind, "s"));
    return kNoIndex;
  }
  return compiler_.diagnostics().Resolve({name.text, spec_.PosAt(name.offset)},
                                         names, kind);
}

// Also `in_state`.
TypeChecker::Result TypeChecker::Doing(const Syntax& call) {
  Result who = Expr{kSelfNode};
  if (call.parts.size() == 2) {
    who = CheckAs(call.parts[0], FactType::kEntity);
  } else if (!NeedEntityScope(call)) {
    return std::nullopt;
  }
  const NpcNames& names = builder_.program().names;
  const bool of_job = call.IsCall("doing");
  const uint32_t index =
      of_job ? Resolve(call.parts.back(), names.jobs, "job")
             : Resolve(call.parts.back(), names.states, "state");
  if (!who || index == kNoIndex) return std::nullopt;
  // The index may differ in an edited pack, so the name tells the node apart.
  const NodeId wanted =
      builder_.Add({.value = static_cast<float>(index + 1)},
                   Mix(HashIgnoringCase(call.text),
                       HashIgnoringCase(call.parts.back().text)));
  const NodeId held =
      builder_.Load(of_job ? NpcColumn::kJob : NpcColumn::kState, who->node);
  return Expr{builder_.Apply(Op::kEqual, held, wanted), FactType::kBool};
}

// `target_of` and `leader`.
TypeChecker::Result TypeChecker::OrderEntity(const Syntax& call) {
  if (call.parts.empty()) {
    if (!NeedEntityScope(call)) return std::nullopt;
    return Expr{builder_.Load(NpcColumn::kLeader, kSelfNode),
                FactType::kEntity};
  }
  const Result who = CheckAs(call.parts[0], FactType::kEntity);
  if (!who) return std::nullopt;
  return Expr{builder_.Load(NpcColumn::kTarget, who->node), FactType::kEntity};
}

TypeChecker::Result TypeChecker::Active(const Syntax& call) {
  const uint32_t arena =
      Resolve(call.parts[0], builder_.program().names.arenas, "arena");
  if (arena == kNoIndex) return std::nullopt;
  return Expr{builder_.ActiveIn(arena), FactType::kNumber};
}

}  // namespace wits
