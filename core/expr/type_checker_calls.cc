#include <algorithm>
#include <array>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/expr/type_checker.h"

namespace wits {

TypeChecker::Result TypeChecker::Call(const Syntax& call,
                                      std::optional<FactType> hint) {
  struct Function {
    std::string_view usage;
    size_t least;
    size_t most;
    Result (TypeChecker::*check)(const Syntax&);
  };
  static constexpr auto kFunctions = std::to_array<Function>({
      {"min(a, b, ...)", 2, SIZE_MAX, &TypeChecker::Extreme},
      {"max(a, b, ...)", 2, SIZE_MAX, &TypeChecker::Extreme},
      {"abs(x)", 1, 1, &TypeChecker::Arithmetic},
      {"clamp(x, low, high)", 3, 3, &TypeChecker::Arithmetic},
      {"if(condition, a, b)", 3, 3, nullptr},
      {"exists(entity)", 1, 1, &TypeChecker::Exists},
      {"distance(a, b)", 2, 2, &TypeChecker::Distance},
      {"chance(probability)", 1, 1, &TypeChecker::Chance},
      {"rate(x, window)", 2, 2, &TypeChecker::History},
      {"since(condition)", 1, 1, &TypeChecker::History},
      {"changed(x)", 1, 1, &TypeChecker::History},
      {"event('name')", 1, 1, &TypeChecker::HasEvent},
      {"criterion(Name)", 1, 1, &TypeChecker::Criterion},
      {"count(set, condition)", 1, 2, &TypeChecker::Count},
  });
  std::vector<std::string> names;
  for (const auto& [usage, least, most, check] : kFunctions) {
    names.emplace_back(usage.substr(0, usage.find('(')));
    if (!EqualsIgnoringCase(names.back(), call.text)) continue;
    if (call.parts.size() < least || call.parts.size() > most) {
      return Fail(call, Cat("wrong number of arguments; write ", usage));
    }
    return check == nullptr ? If(call, hint) : (this->*check)(call);
  }
  return Fail(call, Cat("unknown function ", Quoted(call.text),
                        DidYouMean(call.text, names)));
}

TypeChecker::Result TypeChecker::Extreme(const Syntax& call) {
  const auto nodes = CheckParts(call, FactType::kNumber);
  if (!nodes) return std::nullopt;
  const Op op = EqualsIgnoringCase(call.text, "min") ? Op::kMin : Op::kMax;
  NodeId result = nodes->front();
  for (const NodeId node : std::span(*nodes).subspan(1)) {
    result = builder_.Apply(op, result, node);
  }
  return Expr{result, FactType::kNumber};
}

TypeChecker::Result TypeChecker::Arithmetic(const Syntax& call) {
  const auto nodes = CheckParts(call, FactType::kNumber);
  if (!nodes) return std::nullopt;
  if (nodes->size() == 1) {
    return Expr{builder_.Apply(Op::kAbs, (*nodes)[0]), FactType::kNumber};
  }
  const NodeId raised = builder_.Apply(Op::kMax, (*nodes)[0], (*nodes)[1]);
  return Expr{builder_.Apply(Op::kMin, raised, (*nodes)[2]), FactType::kNumber};
}

TypeChecker::Result TypeChecker::If(const Syntax& call,
                                    std::optional<FactType> hint) {
  const Result condition = CheckAs(call.parts[0], FactType::kBool);
  const Result a = Check(call.parts[1], hint);
  const Result b = a ? CheckAs(call.parts[2], a->type) : Check(call.parts[2]);
  if (!condition || !a || !b) return std::nullopt;
  if (a->type == FactType::kEntities) {
    return Fail(call, "if() cannot choose between sets");
  }
  return Expr{builder_.Apply(Op::kIf, condition->node, a->node, b->node),
              a->type};
}

TypeChecker::Result TypeChecker::Exists(const Syntax& call) {
  const Result value = Check(call.parts[0], FactType::kEntity);
  if (!value) return std::nullopt;
  const bool is_set = value->type == FactType::kEntities;
  if (!is_set && !Expect(call.parts[0], *value, FactType::kEntity)) {
    return std::nullopt;
  }
  const NodeId living = is_set ? builder_.OnSet(Op::kCount, *value, kTrueNode)
                               : builder_.Load(kAlive, value->node);
  return Expr{builder_.Apply(Op::kGreater, living, kFalseNode),
              FactType::kBool};
}

TypeChecker::Result TypeChecker::Distance(const Syntax& call) {
  const auto nodes = CheckParts(call, FactType::kEntity);
  if (!nodes) return std::nullopt;
  return Expr{builder_.Distance((*nodes)[0], (*nodes)[1]), FactType::kNumber};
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
  const uint64_t place =
      Mix(HashIgnoringCase(site_.owner), HashIgnoringCase(spec_.text));
  return Expr{builder_.Add({.op = Op::kChance,
                            .uses_target = target_ == kTargetNode,
                            .inputs = {probability->node}},
                           Mix(place, compiler_.chances_[place]++)),
              FactType::kBool};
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

TypeChecker TypeChecker::Hoisted(Subjects subjects) const {
  TypeChecker hoisted = *this;
  const bool of_entity = subjects.self || subjects.target || subjects.other;
  hoisted.site_.scope = of_entity ? Scope::kEntity : Scope::kWorld;
  hoisted.site_.every_tick = true;
  hoisted.target_ =
      subjects.target && target_ != kFalseNode ? kSelfNode : kFalseNode;
  hoisted.other_ =
      subjects.other && other_ != kFalseNode ? kSelfNode : kFalseNode;
  return hoisted;
}

TypeChecker::Result TypeChecker::Count(const Syntax& call) {
  if (other_ == kOtherNode) {
    return Fail(call,
                "count() does not nest; name the inner one as a derived fact");
  }
  const Result set = CheckAs(call.parts[0], FactType::kEntities);
  const bool of_group = set && set->set.kind == SetRef::Kind::kGroup;
  TypeChecker inner = *this;
  inner.other_ = kOtherNode;
  Result condition = Expr{kTrueNode};
  bool same_for_all = of_group;
  if (call.parts.size() == 2) {
    const Subjects subjects = SubjectsOf(call.parts[1]);
    same_for_all = of_group && !subjects.self && !subjects.target;
    condition = (same_for_all ? inner.Hoisted({.other = true}) : inner)
                    .CheckAs(call.parts[1], FactType::kBool);
  }
  if (!set || !condition) return std::nullopt;
  if (!same_for_all) {
    return Expr{builder_.OnSet(Op::kCount, *set, condition->node),
                FactType::kNumber};
  }
  // Counted once for each group, not once for each pair of members.
  const FactId counts = builder_.Track(
      {.kind = Derivation::Kind::kGroupCount, .input = condition->node},
      condition->node, Scope::kEntity);
  return Expr{builder_.Load(counts, set->node), FactType::kNumber};
}

// rate, since and changed must see every tick, whether or not anyone asks. So
// each is a hidden column, kept by the one entity that it is about.
TypeChecker::Result TypeChecker::History(const Syntax& call) {
  const Subjects subjects = SubjectsOf(call.parts[0]);
  if (int{subjects.self} + int{subjects.target} + int{subjects.other} > 1) {
    return Fail(call,
                Cat(call.text,
                    "() can follow the NPC or its target, but not the two "
                    "together; use an entity fact, as in enemy.distance"));
  }
  TypeChecker inner = Hoisted(subjects);
  Derivation tracker{.kind = Derivation::Kind::kChanged};
  Result input;
  if (EqualsIgnoringCase(call.text, "rate")) {
    tracker.kind = Derivation::Kind::kRate;
    input = inner.CheckAs(call.parts[0], FactType::kNumber);
    const Result window = CheckAs(call.parts[1], FactType::kNumber);
    if (!window) return std::nullopt;
    tracker.window = builder_.ConstantOf(window->node).value_or(-1);
    if (!(tracker.window >= 0)) {
      return Fail(call.parts[1], "the window must be a fixed time, such as 2s");
    }
  } else if (EqualsIgnoringCase(call.text, "since")) {
    tracker.kind = Derivation::Kind::kSince;
    input = inner.CheckAs(call.parts[0], FactType::kBool);
  } else {
    input = inner.Check(call.parts[0]);
  }
  if (!input) return std::nullopt;
  if (input->type == FactType::kEntities) {
    return Fail(call, "changed() cannot follow a set; follow its count()");
  }
  tracker.input = compiler_.Bind(*input);
  tracker.input_type = input->type;
  NodeId owner = kSelfNode;
  if (subjects.target) owner = target_;
  if (subjects.other) owner = other_;
  const FactId column = builder_.Track(tracker, input->node, inner.site_.scope);
  const bool is_change = tracker.kind == Derivation::Kind::kChanged;
  if (is_change) compiler_.events().NoteChange(column);
  return Expr{builder_.Load(column, owner),
              is_change ? FactType::kBool : FactType::kNumber};
}

}  // namespace wits
