#ifndef WITS_CORE_EXPR_TYPE_CHECKER_H_
#define WITS_CORE_EXPR_TYPE_CHECKER_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/expr/compiler.h"
#include "core/expr/syntax.h"

namespace wits {

// Checks one expression and builds its nodes. A method returns nothing once it
// has reported a mistake, but still checks the other operands.
class TypeChecker {
 public:
  using Result = std::optional<Expr>;

  TypeChecker(ExprCompiler& compiler, const ExprSpec& spec,
              const ExprSite& site)
      : compiler_(compiler),
        builder_(compiler.builder()),
        spec_(spec),
        site_(site),
        target_(site.target ? kTargetNode : kFalseNode),
        other_(site.has_other ? kOtherNode : kFalseNode) {}

  static bool IsFunction(std::string_view name);

  Result Check(const Syntax& syntax,
               std::optional<FactType> hint = std::nullopt);
  // An entity will do for a position.
  Result CheckAs(const Syntax& syntax, FactType type);

 private:
  // Whose facts an expression reads.
  struct Subjects {
    bool self = false;
    bool target = false;
    bool other = false;
  };

  struct Function {
    std::string_view name() const { return usage.substr(0, usage.find('(')); }

    std::string_view usage;
    size_t least;
    size_t most;
    Result (TypeChecker::*check)(const Syntax&);
  };

  static std::span<const Function> Functions();
  static std::optional<FactType> TypeOf(const Result& value) {
    return value ? std::optional(value->type) : std::nullopt;
  }

  std::nullopt_t Fail(const Syntax& at, std::string message, Topic topic = {});
  bool Expect(const Syntax& at, const Expr& value, FactType type);
  bool NeedEntityScope(const Syntax& at);
  void NoteTerm(const Syntax& syntax, const Expr& value);
  std::optional<std::vector<NodeId>> CheckParts(const Syntax& syntax,
                                                FactType type);

  // Names, in type_checker_names.cc.
  Result Name(const Syntax& name, std::optional<FactType> hint);
  Result Target(const Syntax& name);
  Result None(std::optional<FactType> hint);
  Result UnknownName(const Syntax& name);
  Result Member(const Syntax& member, std::optional<FactType> hint);
  Result MemberOf(const Syntax& member, const Expr& owner);
  Result PositionMember(const Syntax& member, NodeId position);
  Result FactOf(const Syntax& member, Scope scope, NodeId owner);
  Result GroupMember(const Syntax& member, NodeId owner);
  Result EventFact(const Syntax& member, std::optional<FactType> hint);
  Result Read(const Syntax& at, FactId fact, NodeId owner);
  Subjects SubjectsOf(const Syntax& syntax) const;
  bool ReadsSelf(const Syntax& call) const;
  bool GoesOverSet(const Syntax& call) const;

  // Operators, in type_checker.cc.
  Result Operator(const Syntax& syntax);
  // As in a + b + c, which may be too long to recurse on.
  Result Chain(const Syntax& last);
  // Equal to any of `rights`, or not equal to each.
  Result Equality(Op op, const Syntax& left, std::span<const Syntax> rights);
  Result Compare(Op op, const Syntax& left, const Expr& a, const Syntax& right,
                 const Expr& b);
  Result Membership(const Syntax& syntax);
  bool CheckSymbol(const Expr& fact, const Syntax& literal);

  // Functions, in type_checker_calls.cc.
  Result Call(const Syntax& call, std::optional<FactType> hint);
  [[gnu::noinline]] std::nullopt_t FailArguments(const Syntax& call,
                                                 std::string_view usage);
  [[gnu::noinline]] Result UnknownFunction(const Syntax& call);
  Result Extreme(const Syntax& call);
  Result Arithmetic(const Syntax& call);
  Result If(const Syntax& call);
  [[gnu::noinline]] Result Choose(const Syntax& call, NodeId condition,
                                  const Expr& a, const Expr& b);
  Result Exists(const Syntax& call);
  Result Chance(const Syntax& call);
  Result Random(const Syntax& call);
  uint64_t DrawIdentity();
  Result HasEvent(const Syntax& call);
  Result Criterion(const Syntax& call);
  Result Doing(const Syntax& call);
  Result OrderEntity(const Syntax& call);
  Result Active(const Syntax& call);
  // The index in `names` of an argument, which may be in quotes.
  uint32_t Resolve(const Syntax& name, const NameTable& names,
                   std::string_view kind);

  // Geometry, in type_checker_geometry.cc.
  Result MakePosition(const Syntax& call);
  Result Distance(const Syntax& call);
  Result Toward(const Syntax& call);
  Result Bearing(const Syntax& call);
  Result Turn(const Syntax& call);

  // Sets and relations, in type_checker_sets.cc.
  Result Count(const Syntax& call);
  Result OverSet(const Syntax& call);
  Result OverSet(const Syntax& call, const Result& set);
  NodeId OverSet(const Syntax& call, Op op, const Expr& set, NodeId condition,
                 NodeId value = kFalseNode);
  Result Next(const Syntax& call);
  Result Known(const Syntax& call);
  Result Age(const Syntax& call);
  Result Relation(const Syntax& call, RelationId relation);
  RelationId RequireRelation(const Syntax& name);
  // The holder and whom it is about; the holder is this entity if there is one.
  std::optional<std::array<NodeId, 2>> CheckPair(const Syntax& call);
  std::nullopt_t FailToNest(const Syntax& at);

  // What is followed from tick to tick, in type_checker_history.cc.
  Result History(const Syntax& call);
  Result Changed(const Expr& input, Scope scope, NodeId owner);
  Result Last(const Syntax& call);
  // Nothing if the call's parts are about more than one entity.
  std::optional<Subjects> OneSubjectOf(const Syntax& call);
  NodeId OwnerOf(Subjects subjects) const;
  // A checker for a part that is computed for every entity, or for the world.
  TypeChecker Hoisted(Subjects subjects) const;

  ExprCompiler& compiler_;
  ExprBuilder& builder_;
  const ExprSpec& spec_;
  ExprSite site_;
  std::optional<FactType> call_hint_;  // For the call that is being entered.
  // What `target` and `other` stand for; kFalseNode where there is none.
  NodeId target_;
  NodeId other_;
};

}  // namespace wits

#endif  // WITS_CORE_EXPR_TYPE_CHECKER_H_
