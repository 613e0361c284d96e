#include <algorithm>
#include <array>
#include <utility>

#include "core/base/text.h"
#include "core/expr/type_checker.h"

namespace wits {
namespace {

bool IsOfPosition(std::string_view member) {
  const std::string name = ToLower(member);
  return name == "x" || name == "y" || name == "z" || name == "distance";
}

}  // namespace

TypeChecker::Result TypeChecker::Name(const Syntax& name,
                                      std::optional<FactType> hint) {
  if (name.IsName("true")) return Expr{kTrueNode, FactType::kBool};
  if (name.IsName("false")) return Expr{kFalseNode, FactType::kBool};
  if (name.IsName("time")) {
    return Expr{builder_.Add({.op = Op::kTime}, 0), FactType::kNumber};
  }
  if (name.IsName("target")) return Target(name);
  if (name.IsName("other")) {
    if (other_ != kFalseNode) return Expr{other_, FactType::kEntity};
    return Fail(name,
                "'other' only exists in count(set, condition) and its like, a "
                "search's 'where', a relation and a role");
  }
  if (name.IsName("world") || name.IsName("event")) {
    return Fail(name, Cat("name one of its facts, as in ", name.text, ".fact"));
  }
  if (name.IsName("self") || name.IsName("group") ||
      name.IsName("state_time")) {
    if (!NeedEntityScope(name)) return std::nullopt;
    if (name.IsName("state_time")) return Read(name, kStateTime, kSelfNode);
    return Expr{kSelfNode,
                name.IsName("self") ? FactType::kEntity : FactType::kEntities};
  }
  if (const uint32_t index = compiler_.constant_names_.Find(name.text);
      index != kNoIndex) {
    // One that archetypes override is a column. The world has the pack's value.
    Expr constant = compiler_.constants_[index];
    if (constant.fact != kNoIndex && site_.scope == Scope::kEntity) {
      constant.node = builder_.Load(constant.fact, kSelfNode);
    }
    return constant;
  }
  const FactId fact = compiler_.schema().Find(site_.scope, name.text);
  if (fact != kNoIndex) return Read(name, fact, kSelfNode);
  return name.IsName("none") ? None(hint) : UnknownName(name);
}

TypeChecker::Result TypeChecker::Target(const Syntax& name) {
  if (target_ == kFalseNode) {
    return Fail(name, other_ == kFalseNode
                          ? "there is no 'target' here; only an option with "
                            "'targets' has one, in what it asks about each"
                          : "there is no 'target' here; write 'other' for the "
                            "entity that is being tested");
  }
  if (site_.target != FactType::kPosition)
    return Expr{target_, FactType::kEntity};
  if (target_ != kTargetNode)
    return Fail(name, "this target is a place, which has no history to follow");
  return Expr{builder_.PositionOf(target_), FactType::kPosition};
}

// Nobody, the empty symbol, or an unknown value.
TypeChecker::Result TypeChecker::None(std::optional<FactType> hint) {
  FactType type = hint.value_or(FactType::kEntity);
  if (type == FactType::kEntities) type = FactType::kEntity;
  if (type == FactType::kEntity || type == FactType::kSymbol)
    return Expr{kFalseNode, type};
  const NodeId unknown = builder_.Constant(kUnknown);
  if (type != FactType::kPosition) return Expr{unknown, type};
  return Expr{builder_.ByAxis([&](size_t) { return unknown; }), type};
}

TypeChecker::Result TypeChecker::UnknownName(const Syntax& name) {
  const Schema& schema = compiler_.schema();
  const std::string unknown = Cat("unknown name ", Quoted(name.text));
  if (schema.Find(Scope::kWorld, name.text) != kNoIndex) {
    return Fail(name, Cat(unknown, "; did you mean 'world.", name.text, "'?"));
  }
  if (schema.relation_names().Contains(name.text)) {
    return Fail(name, Cat(Quoted(name.text),
                          " is a relation; say whom it is about, as in ",
                          name.text, "(target)"));
  }
  if (schema.Find(Scope::kEntity, name.text) != kNoIndex) {
    NeedEntityScope(name);
    return std::nullopt;
  }
  std::vector<std::string> known = schema.FactNames(site_.scope);
  std::ranges::copy(compiler_.constant_names_.names(),
                    std::back_inserter(known));
  known.insert(known.end(),
               {"time", "state_time", "self", "target", "other", "group",
                "world", "event", "true", "false", "none"});
  std::string hint = compiler_.diagnostics().Suggest(name.text, known);
  if (schema.symbols().Contains(name.text)) hint = "; a symbol goes in quotes";
  if (hint.empty() && schema.archetypes().Contains(name.text))
    hint = Cat("; a search for them is {archetype: ", name.text, "}");
  if (IsFunction(name.text))
    hint = Cat("; it is a function, as in ", name.text, "()");
  return Fail(name, unknown + hint, UndefinedName(name.text));
}

TypeChecker::Result TypeChecker::Member(const Syntax& member,
                                        std::optional<FactType> hint) {
  const Syntax& of = member.parts[0];
  if (of.IsName("world")) return FactOf(member, Scope::kWorld, kSelfNode);
  if (of.IsName("event")) return EventFact(member, hint);
  // a.b.c may be too long to recurse on.
  std::vector<const Syntax*> chain = {&member};
  const auto is_of_entity = [](const Syntax& part) {
    return part.kind == Syntax::Kind::kMember &&
           !part.parts[0].IsName("world") && !part.parts[0].IsName("event");
  };
  while (is_of_entity(chain.back()->parts[0]))
    chain.push_back(chain.back()->parts.data());
  // What a call remembers of an event may be a place, if only that is read.
  const Syntax& first = chain.back()->parts[0];
  const bool of_place =
      first.IsCall("last") && IsOfPosition(chain.back()->text);
  Result value =
      Check(first, of_place ? FactType::kPosition : FactType::kEntity);
  for (; value && !chain.empty(); chain.pop_back()) {
    value = MemberOf(*chain.back(), *value);
    if (chain.size() > 1 && value && value->type != FactType::kEntities)
      NoteTerm(*chain.back(), *value);
  }
  return value;
}

TypeChecker::Result TypeChecker::MemberOf(const Syntax& member,
                                          const Expr& owner) {
  if (owner.type == FactType::kEntities &&
      owner.set.kind == SetRef::Kind::kGroup) {
    return GroupMember(member, owner.node);
  }
  if (owner.type == FactType::kPosition)
    return PositionMember(member, owner.node);
  if (!Expect(member.parts[0], owner, FactType::kEntity)) return std::nullopt;
  if (EqualsIgnoringCase(member.text, "distance")) {
    if (!NeedEntityScope(member)) return std::nullopt;
    return Expr{builder_.Distance(kSelfNode, owner.node), FactType::kNumber};
  }
  if (EqualsIgnoringCase(member.text, "group")) {
    return Expr{owner.node, FactType::kEntities};
  }
  if (EqualsIgnoringCase(member.text, "state_time")) {
    return Read(member, kStateTime, owner.node);
  }
  return FactOf(member, Scope::kEntity, owner.node);
}

TypeChecker::Result TypeChecker::PositionMember(const Syntax& member,
                                                NodeId position) {
  if (!IsOfPosition(member.text)) {
    return Fail(
        member,
        Cat("a position has x, y, z and distance, not ", Quoted(member.text),
            DidYouMean(member.text, std::array{std::string("distance")})));
  }
  if (member.text.size() == 1) {
    return Expr{builder_.Axis(position, ToLower(member.text[0]) - 'x'),
                FactType::kNumber};
  }
  if (!NeedEntityScope(member)) return std::nullopt;
  return Expr{builder_.Distance(kSelfNode, position), FactType::kNumber};
}

TypeChecker::Result TypeChecker::FactOf(const Syntax& member, Scope scope,
                                        NodeId owner) {
  const FactId fact = compiler_.schema().Find(scope, member.text);
  if (fact != kNoIndex) return Read(member, fact, owner);
  if (compiler_.schema().relation_names().Contains(member.text)) {
    return Fail(member, Cat(Quoted(member.text), " is a relation; write ",
                            member.text, "(holder, entity)"));
  }
  std::vector<std::string> known = compiler_.schema().FactNames(scope);
  if (scope == Scope::kEntity) known.insert(known.end(), {"distance", "group"});
  return Fail(
      member,
      Cat(scope == Scope::kWorld ? "unknown world fact " : "unknown fact ",
          Quoted(member.text),
          compiler_.diagnostics().Suggest(member.text, known)),
      UndefinedName(member.text));
}

TypeChecker::Result TypeChecker::GroupMember(const Syntax& member,
                                             NodeId owner) {
  const std::string name = ToLower(member.text);
  const NodeId alive = builder_.Load(kGroupAlive, owner);
  const NodeId spawned = builder_.Load(kGroupSpawned, owner);
  if (name == "alive") return Expr{alive, FactType::kNumber};
  if (name == "spawned") return Expr{spawned, FactType::kNumber};
  if (name == "lost") {
    return Expr{builder_.Apply(Op::kSubtract, spawned, alive),
                FactType::kNumber};
  }
  const std::vector<std::string> known = {"alive", "spawned", "lost"};
  return Fail(member, Cat("a group has alive, spawned and lost, not ",
                          Quoted(member.text), DidYouMean(name, known)));
}

TypeChecker::Result TypeChecker::EventFact(const Syntax& member,
                                           std::optional<FactType> hint) {
  if (!NeedEntityScope(member.parts[0])) return std::nullopt;
  // Events are not declared, so the type comes from the use, else from a fact
  // of the same name.
  FactType type = hint.value_or(FactType::kNumber);
  const Schema& schema = compiler_.schema();
  const FactId namesake = schema.Find(Scope::kEntity, member.text);
  if (!hint && EqualsIgnoringCase(member.text, "from")) {
    type = FactType::kEntity;
  } else if (!hint && namesake != kNoIndex &&
             schema.fact(namesake).writer != Writer::kDerived) {
    type = schema.fact(namesake).type;
  }
  if (type == FactType::kEntities) {
    return Fail(member, "an event's fact cannot be read as a set");
  }
  // The coordinates of an event's entity are those of a position, if it is one.
  const bool is_place = type == FactType::kPosition;
  const NodeId read = builder_.AddWithText(
      {.op = Op::kEventFact, .type = is_place ? FactType::kEntity : type},
      member.text);
  return Expr{is_place ? builder_.PositionOf(read) : read, type};
}

TypeChecker::Result TypeChecker::Read(const Syntax& at, FactId fact,
                                      NodeId owner) {
  if (!compiler_.Require(fact, spec_.PosAt(at.offset))) return std::nullopt;
  const FactInfo& info = compiler_.schema().fact(fact);
  if (info.type != FactType::kEntities) {
    return Expr{builder_.Load(fact, owner), info.type, {}, fact};
  }
  const bool of_world = info.scope == Scope::kWorld;
  Expr set{of_world ? builder_.Constant(kWorldRow) : owner, info.type,
           info.writer == Writer::kSearch
               ? SetRef{SetRef::Kind::kSearch, info.search}
               : SetRef{SetRef::Kind::kList, fact},
           fact};
  const auto where = compiler_.wheres_.find(fact);
  if (where == compiler_.wheres_.end()) return set;
  if (builder_.node(set.node).uses_other) return FailToNest(at);
  set.where =
      builder_.Rebind(where->second, of_world ? kSelfNode : owner, kOtherNode)
          .value_or(kFalseNode);
  return set;
}

bool TypeChecker::ReadsSelf(const Syntax& call) const {
  constexpr auto kAlways = std::to_array<std::string_view>(
      {"chance", "random", "event", "criterion", "nearest", "leader"});
  const auto calls = [&](std::string_view name) { return call.IsCall(name); };
  if (std::ranges::any_of(kAlways, calls)) return true;
  // These are about this entity unless another is given.
  if (calls("known")) return call.operands().empty();
  return call.operands().size() == 1 &&
         (calls("doing") || calls("in_state") || calls("age") ||
          !IsFunction(call.text));
}

bool TypeChecker::GoesOverSet(const Syntax& call) const {
  if (call.IsCall("count") || call.IsCall("sum") || call.IsCall("best") ||
      call.IsCall("nearest"))
    return true;
  if ((!call.IsCall("min") && !call.IsCall("max")) || call.parts.empty())
    return false;
  const Syntax& first = call.parts[0];
  if (first.kind == Syntax::Kind::kCall) return first.IsCall("known");
  const bool of_world = first.kind == Syntax::Kind::kMember
                            ? first.parts[0].IsName("world")
                            : site_.scope == Scope::kWorld;
  const Schema& schema = compiler_.schema();
  const FactId fact =
      schema.Find(of_world ? Scope::kWorld : Scope::kEntity, first.text);
  return EqualsIgnoringCase(first.text, "group") ||
         (fact != kNoIndex && schema.fact(fact).type == FactType::kEntities);
}

TypeChecker::Subjects TypeChecker::SubjectsOf(const Syntax& syntax) const {
  const std::string text = ToLower(syntax.text);
  const bool of_entity = site_.scope == Scope::kEntity;
  if (syntax.kind == Syntax::Kind::kName) {
    if (text == "target") return {.target = true};
    if (text == "other") return {.other = true};
    const uint32_t constant = compiler_.constant_names_.Find(text);
    const bool shared = text == "true" || text == "false" || text == "time" ||
                        text == "world" ||
                        (text == "none" && !compiler_.IsOwnName(text)) ||
                        (constant != kNoIndex &&
                         compiler_.constants_[constant].fact == kNoIndex);
    return {.self = of_entity && !shared};
  }
  Subjects all;
  all.self = of_entity &&
             (syntax.kind == Syntax::Kind::kCall
                  ? ReadsSelf(syntax)
                  : syntax.kind == Syntax::Kind::kMember && text == "distance");
  const bool over_set = GoesOverSet(syntax);
  for (const Syntax& part : syntax.operands()) {
    const Subjects some = SubjectsOf(part);
    all.self |= some.self;
    all.target |= some.target;
    all.other |= some.other && !(over_set && &part != syntax.parts.data());
  }
  return all;
}

}  // namespace wits
