// The part of TypeChecker for rate, since, changed and last. They must see
// every tick, whether or not anyone asks. So each is a hidden column, kept by
// the one entity that it is about.

#include "core/base/text.h"
#include "core/expr/type_checker.h"

namespace wits {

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

std::optional<TypeChecker::Subjects> TypeChecker::OneSubjectOf(
    const Syntax& call) {
  const Subjects subjects =
      SubjectsOf(call.IsCall("last") ? call : call.parts[0]);
  if (int{subjects.self} + int{subjects.target} + int{subjects.other} <= 1)
    return subjects;
  return Fail(
      call,
      Cat(call.text,
          "() can follow the NPC or its target, but not the two "
          "together; use an entity fact, as in enemy.distance, or a relation"));
}

NodeId TypeChecker::OwnerOf(Subjects subjects) const {
  if (subjects.other) return other_;
  return subjects.target ? target_ : kSelfNode;
}

TypeChecker::Result TypeChecker::History(const Syntax& call) {
  const std::optional<Subjects> subjects = OneSubjectOf(call);
  if (!subjects) return std::nullopt;
  TypeChecker inner = Hoisted(*subjects);
  if (call.IsCall("changed")) {
    const Result input = inner.Check(call.parts[0]);
    if (!input) return std::nullopt;
    if (input->type == FactType::kEntities)
      return Fail(call, "changed() cannot follow a set; follow its count()");
    return Changed(*input, inner.site_.scope, OwnerOf(*subjects));
  }
  const bool is_rate = call.IsCall("rate");
  Derivation tracker{
      .kind = is_rate ? Derivation::Kind::kRate : Derivation::Kind::kSince,
      .input_type = is_rate ? FactType::kNumber : FactType::kBool};
  const Result input = inner.CheckAs(call.parts[0], tracker.input_type);
  if (is_rate) {
    const Result window = CheckAs(call.parts[1], FactType::kNumber);
    if (!window) return std::nullopt;
    tracker.window = builder_.ConstantOf(window->node).value_or(-1);
    if (!(tracker.window >= 0)) {
      return Fail(call.parts[1], "the window must be a fixed time, such as 2s");
    }
  }
  if (!input) return std::nullopt;
  tracker.input = compiler_.Bind(*input);
  const FactId column =
      builder_.Track(tracker, input->node, {.scope = inner.site_.scope});
  return Expr{builder_.Load(column, OwnerOf(*subjects)), FactType::kNumber};
}

TypeChecker::Result TypeChecker::Changed(const Expr& input, Scope scope,
                                         NodeId owner) {
  const NodeId bound = compiler_.Bind(input);
  const auto track = [&](NodeId value, NodeId as_written, FactType type) {
    const FactId column = builder_.Track({.kind = Derivation::Kind::kChanged,
                                          .input = value,
                                          .input_type = type},
                                         as_written, {.scope = scope});
    compiler_.events().NoteChange(column);
    return builder_.Load(column, owner);
  };
  if (input.type != FactType::kPosition)
    return Expr{track(bound, input.node, input.type), FactType::kBool};
  NodeId any = kFalseNode;
  for (const size_t axis : {0, 1, 2}) {
    any = builder_.Or(
        any, track(builder_.Axis(bound, axis), builder_.Axis(input.node, axis),
                   FactType::kNumber));
  }
  return Expr{any, FactType::kBool};
}

TypeChecker::Result TypeChecker::Last(const Syntax& call) {
  const std::optional<FactType> hint = call_hint_;
  const std::optional<Subjects> subjects = OneSubjectOf(call);
  if (!subjects) return std::nullopt;
  TypeChecker inner = Hoisted(*subjects);
  const Result input = inner.Check(call.parts[0], hint);
  const Result condition = inner.CheckAs(call.parts[1], FactType::kBool);
  if (!input || !condition) return std::nullopt;
  if (input->type == FactType::kEntities)
    return Fail(call, "last() cannot remember a set");

  const NodeId holds = compiler_.Bind(*condition);
  const NodeId bound =
      compiler_.Bind(*input, compiler_.events().EventOf(condition->node));
  const auto track = [&](NodeId value, NodeId as_written, FactType type) {
    const FactId column = builder_.Track(
        {.kind = Derivation::Kind::kLast,
         .input = value,
         .condition = holds,
         .input_type = type},
        builder_.Add({.op = Op::kIf, .inputs = {condition->node, as_written}},
                     0),
        {.scope = inner.site_.scope,
         .type = type,
         .initial = type == FactType::kEntity ? 0 : kUnknown});
    return builder_.Load(column, OwnerOf(*subjects));
  };
  if (input->type != FactType::kPosition)
    return Expr{track(bound, input->node, input->type), input->type};
  const auto axis_of = [&](size_t axis) {
    return track(builder_.Axis(bound, axis), builder_.Axis(input->node, axis),
                 FactType::kNumber);
  };
  return Expr{builder_.ByAxis(axis_of), FactType::kPosition};
}

}  // namespace wits
