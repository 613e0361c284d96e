#ifndef WITS_CORE_EXPR_TYPE_CHECKER_H_
#define WITS_CORE_EXPR_TYPE_CHECKER_H_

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
        target_(site.has_target ? kTargetNode : kFalseNode) {}

  Result Check(const Syntax& syntax,
               std::optional<FactType> hint = std::nullopt);
  Result CheckAs(const Syntax& syntax, FactType type);

 private:
  // Whose facts an expression reads.
  struct Subjects {
    bool self = false;
    bool target = false;
    bool other = false;
  };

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
  Result Name(const Syntax& name);
  Result UnknownName(const Syntax& name);
  Result Member(const Syntax& member, std::optional<FactType> hint);
  Result MemberOf(const Syntax& member, const Expr& owner);
  Result FactOf(const Syntax& member, Scope scope, NodeId owner);
  Result GroupMember(const Syntax& member, NodeId owner);
  Result EventFact(const Syntax& member, std::optional<FactType> hint);
  Result Read(const Syntax& at, FactId fact, NodeId owner);
  Subjects SubjectsOf(const Syntax& syntax) const;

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
  Result Extreme(const Syntax& call);
  Result Arithmetic(const Syntax& call);
  Result If(const Syntax& call, std::optional<FactType> hint);
  Result Exists(const Syntax& call);
  Result Distance(const Syntax& call);
  Result Chance(const Syntax& call);
  Result HasEvent(const Syntax& call);
  Result Criterion(const Syntax& call);
  Result Count(const Syntax& call);
  Result History(const Syntax& call);
  // A checker for a part that is computed for every entity, or for the world.
  TypeChecker Hoisted(Subjects subjects) const;

  ExprCompiler& compiler_;
  ExprBuilder& builder_;
  const ExprSpec& spec_;
  ExprSite site_;
  // What `target` and `other` stand for; kFalseNode where there is none.
  NodeId target_;
  NodeId other_ = kFalseNode;
};

}  // namespace wits

#endif  // WITS_CORE_EXPR_TYPE_CHECKER_H_
