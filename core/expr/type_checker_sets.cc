// The part of TypeChecker for functions over sets, and for relations.

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/expr/dependencies.h"
#include "core/expr/type_checker.h"

namespace wits {

std::nullopt_t TypeChecker::FailToNest(const Syntax& at) {
  const bool is_call = at.kind == Syntax::Kind::kCall;
  return Fail(at, Cat(is_call ? Cat(at.text, "()") : Quoted(at.text),
                      " does not nest; name the inner one as a derived fact"));
}

NodeId TypeChecker::OverSet(const Syntax& call, Op op, const Expr& set,
                            NodeId condition, NodeId value) {
  return builder_.OverSet(
      op, set, condition, value,
      Cat(Quoted(spec_.text.substr(call.begin, call.end - call.begin)), " at ",
          Describe(spec_.pos)));
}

TypeChecker::Result TypeChecker::Count(const Syntax& call) {
  const Result set = CheckAs(call.parts[0], FactType::kEntities);
  if (!set || set->set.kind != SetRef::Kind::kGroup) return OverSet(call, set);
  Result condition = Expr{kTrueNode};
  if (call.parts.size() == 2) {
    const Subjects subjects = SubjectsOf(call.parts[1]);
    if (subjects.self || subjects.target || other_ == kOtherNode)
      return OverSet(call, set);
    TypeChecker inner = *this;
    inner.other_ = kOtherNode;
    condition =
        inner.Hoisted({.other = true}).CheckAs(call.parts[1], FactType::kBool);
    if (!condition) return std::nullopt;
  }
  // Counted once for each group, not once for each pair of members.
  const FactId counts = builder_.Track(
      {.kind = Derivation::Kind::kGroupCount, .input = condition->node},
      condition->node, {});
  return Expr{builder_.Load(counts, set->node), FactType::kNumber};
}

TypeChecker::Result TypeChecker::OverSet(const Syntax& call) {
  return OverSet(call, CheckAs(call.parts[0], FactType::kEntities));
}

TypeChecker::Result TypeChecker::OverSet(const Syntax& call,
                                         const Result& set) {
  // Within its own parts, `other` could no longer mean the outer one.
  if (other_ == kOtherNode && call.parts.size() > 1) return FailToNest(call);
  constexpr auto kOps =
      std::to_array<std::pair<std::string_view, Op>>({{"count", Op::kCount},
                                                      {"nearest", Op::kNearest},
                                                      {"sum", Op::kSum},
                                                      {"min", Op::kLeast},
                                                      {"max", Op::kMost},
                                                      {"best", Op::kBest}});
  const Op op = std::ranges::find_if(kOps, [&](const auto& each) {
                  return call.IsCall(each.first);
                })->second;
  if (op == Op::kNearest && !NeedEntityScope(call)) return std::nullopt;

  const NodeId outer = std::exchange(other_, kOtherNode);
  const bool has_value = op != Op::kCount && op != Op::kNearest;
  const Result value =
      has_value ? CheckAs(call.parts[1], FactType::kNumber) : Expr();
  const Result condition = call.parts.size() == (has_value ? 3 : 2)
                               ? CheckAs(call.parts.back(), FactType::kBool)
                               : Expr{kTrueNode};
  other_ = outer;
  if (!set || !value || !condition) return std::nullopt;
  return Expr{OverSet(call, op, *set, condition->node, value->node),
              op == Op::kBest || op == Op::kNearest ? FactType::kEntity
                                                    : FactType::kNumber};
}

TypeChecker::Result TypeChecker::Next(const Syntax& call) {
  const Result list = CheckAs(call.parts[0], FactType::kEntities);
  const Result member = CheckAs(call.parts[1], FactType::kEntity);
  if (!list || !member) return std::nullopt;
  if (list->set.kind != SetRef::Kind::kList) {
    return Fail(call.parts[0],
                "next() needs a set that has an order: a fact of the type "
                "'entities', which the game sends");
  }
  const FactInfo& info = compiler_.schema().fact(list->fact);
  return Expr{builder_.Add({.op = Op::kNext,
                            .inputs = {list->node, member->node},
                            .index = list->fact,
                            .set = list->set},
                           Mix(HashIgnoringCase(info.name),
                               static_cast<uint64_t>(info.scope))),
              FactType::kEntity};
}

RelationId TypeChecker::RequireRelation(const Syntax& name) {
  const RelationId relation =
      Resolve(name, compiler_.schema().relation_names(), "relation");
  return relation != kNoIndex && compiler_.Require(RelationKey(relation),
                                                   spec_.PosAt(name.offset))
             ? relation
             : kNoIndex;
}

std::optional<std::array<NodeId, 2>> TypeChecker::CheckPair(
    const Syntax& call) {
  const std::span<const Syntax> operands = call.operands();
  if (operands.size() == 1 && !NeedEntityScope(call)) return std::nullopt;
  const Result holder = operands.size() == 1
                            ? Expr{kSelfNode}
                            : CheckAs(operands[0], FactType::kEntity);
  const Result about = CheckAs(operands.back(), FactType::kEntity);
  if (!holder || !about) return std::nullopt;
  return std::array{holder->node, about->node};
}

TypeChecker::Result TypeChecker::Known(const Syntax& call) {
  const RelationId relation = RequireRelation(call.parts[0]);
  if (call.parts.size() == 1 && !NeedEntityScope(call)) return std::nullopt;
  const Result holder = call.parts.size() == 1
                            ? Expr{kSelfNode}
                            : CheckAs(call.parts[1], FactType::kEntity);
  if (relation == kNoIndex || !holder) return std::nullopt;
  return Expr{
      holder->node, FactType::kEntities, {SetRef::Kind::kKnown, relation}};
}

TypeChecker::Result TypeChecker::Age(const Syntax& call) {
  const RelationId relation = RequireRelation(call.parts[0]);
  const auto pair = CheckPair(call);
  if (relation == kNoIndex || !pair) return std::nullopt;
  return Expr{builder_.Add({.op = Op::kAge,
                            .inputs = {(*pair)[0], (*pair)[1]},
                            .index = relation},
                           HashIgnoringCase(call.parts[0].text)),
              FactType::kNumber};
}

TypeChecker::Result TypeChecker::Relation(const Syntax& call,
                                          RelationId relation) {
  if (call.parts.empty() || call.parts.size() > 2) {
    return FailArguments(
        call, Cat(call.text, "(entity) or ", call.text, "(holder, entity)"));
  }
  const auto pair = CheckPair(call);
  if (!compiler_.Require(RelationKey(relation), spec_.PosAt(call.offset)) ||
      !pair)
    return std::nullopt;
  const NodeId holder = (*pair)[0];
  const NodeId about = (*pair)[1];
  const std::optional<NodeId> initial = builder_.Rebind(
      builder_.program().relations[relation].initial, holder, about);
  if (!initial) return FailToNest(call);
  const auto read = [&](size_t axis, NodeId otherwise) {
    return builder_.Add({.op = Op::kRelation,
                         .inputs = {holder, about, otherwise},
                         .index = relation,
                         .value = static_cast<float>(axis)},
                        Mix(HashIgnoringCase(call.text), axis));
  };
  const FactType type = compiler_.schema().relation(relation).value.type;
  if (type != FactType::kPosition) return Expr{read(0, *initial), type};
  return Expr{builder_.ByAxis([&](size_t axis) {
                return read(axis, builder_.Axis(*initial, axis));
              }),
              type};
}

}  // namespace wits
