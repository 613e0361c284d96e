#include "core/expr/type_checker.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/exact_math.h"
#include "core/base/text.h"

namespace wits {
namespace {

struct Signature {
  std::string_view text;
  Op op;
  FactType operands;
  FactType result;
};

constexpr FactType kNumber = FactType::kNumber;
constexpr FactType kBool = FactType::kBool;
constexpr auto kOperators = std::to_array<Signature>({
    {"+", Op::kAdd, kNumber, kNumber},
    {"-", Op::kSubtract, kNumber, kNumber},
    {"*", Op::kMultiply, kNumber, kNumber},
    {"/", Op::kDivide, kNumber, kNumber},
    {"%", Op::kModulo, kNumber, kNumber},
    {"<", Op::kLess, kNumber, kBool},
    {"<=", Op::kLessOrEqual, kNumber, kBool},
    {">", Op::kGreater, kNumber, kBool},
    {">=", Op::kGreaterOrEqual, kNumber, kBool},
    {"and", Op::kAnd, kBool, kBool},
    {"or", Op::kOr, kBool, kBool},
    {"not", Op::kNot, kBool, kBool},
});

// Null unless it is one of kOperators.
const Signature* SignatureOf(const Syntax& syntax) {
  const auto* found =
      std::ranges::find(kOperators, syntax.text, &Signature::text);
  return syntax.kind == Syntax::Kind::kOperator && found != kOperators.end()
             ? found
             : nullptr;
}

bool IsLink(const Syntax& syntax) {
  return syntax.parts.size() == 2 && SignatureOf(syntax) != nullptr;
}

std::string_view ConversionHint(FactType found, FactType wanted) {
  if (wanted == kBool && found == kNumber) return "; compare it, as in x > 0";
  if (wanted == kBool &&
      (found == FactType::kEntity || found == FactType::kPosition))
    return "; use exists()";
  if (wanted == kNumber && found == kBool) return "; use if(condition, 1, 0)";
  if (found == FactType::kEntities)
    return wanted == kNumber || wanted == kBool ? "; use count()"
                                                : "; use nearest() or best()";
  return "";
}

bool IsEventFact(const Syntax& syntax) {
  return syntax.kind == Syntax::Kind::kMember &&
         syntax.parts[0].IsName("event");
}

}  // namespace

std::nullopt_t TypeChecker::Fail(const Syntax& at, std::string message,
                                 Topic topic) {
  compiler_.diagnostics().Error(spec_.PosAt(at.offset), std::move(message),
                                std::move(topic));
  return std::nullopt;
}

bool TypeChecker::Expect(const Syntax& at, const Expr& value, FactType type) {
  if (value.type == type) return true;
  const bool named =
      at.kind == Syntax::Kind::kName || at.kind == Syntax::Kind::kMember;
  Fail(at, Cat("expected ", Describe(type), ", but ",
               named ? Quoted(at.text) : "this", " is ", Describe(value.type),
               ConversionHint(value.type, type)));
  return false;
}

bool TypeChecker::NeedEntityScope(const Syntax& at) {
  if (site_.scope == Scope::kEntity) return true;
  Fail(at, Cat(Quoted(at.text),
               " needs an entity, and this expression is about the world"));
  return false;
}

TypeChecker::Result TypeChecker::Check(const Syntax& syntax,
                                       std::optional<FactType> hint) {
  const Result result = [&]() -> Result {
    switch (syntax.kind) {
      case Syntax::Kind::kNumber:
        return Expr{builder_.Constant(Narrow(syntax.number)), kNumber};
      case Syntax::Kind::kSymbol:
        return Expr{builder_.Symbol(syntax.text), FactType::kSymbol};
      case Syntax::Kind::kName:
        return Name(syntax, hint);
      case Syntax::Kind::kMember:
        return Member(syntax, hint);
      case Syntax::Kind::kCall:
        return Call(syntax, hint);
      case Syntax::Kind::kOperator:
        return Operator(syntax);
      case Syntax::Kind::kList:
        break;
    }
    return Fail(syntax,
                "a list can only follow 'in'; a position is position(x, y, z)");
  }();
  if (result && result->type != FactType::kEntities) NoteTerm(syntax, *result);
  return result;
}

void TypeChecker::NoteTerm(const Syntax& syntax, const Expr& value) {
  // Within a count it has no one value, and in a part that is computed for
  // everyone `target` means someone else.
  if (other_ != kFalseNode || target_ == kSelfNode) return;
  const Node& node = builder_.node(value.node);
  const bool loads = node.op == Op::kLoad || node.op == Op::kLoadWorld;
  if (loads && !compiler_.schema().fact(node.index).name.empty()) return;
  const auto calls = [&](std::string_view name) {
    return EqualsIgnoringCase(syntax.text, name);
  };
  constexpr auto kShown = std::to_array<std::string_view>(
      {"count",     "since",  "rate",    "changed", "distance", "criterion",
       "chance",    "random", "last",    "sum",     "best",     "nearest",
       "next",      "age",    "bearing", "turn",    "doing",    "in_state",
       "target_of", "leader", "active",  "toward"});
  if (syntax.kind == Syntax::Kind::kMember || syntax.IsName("time") ||
      syntax.IsName("state_time") ||
      (syntax.kind == Syntax::Kind::kCall &&
       (std::ranges::any_of(kShown, calls) || IsOverSet(node.op) ||
        !IsFunction(syntax.text)))) {
    builder_.NoteTerm(
        value.node, {spec_.text.substr(syntax.begin, syntax.end - syntax.begin),
                     value.type});
  }
}

TypeChecker::Result TypeChecker::CheckAs(const Syntax& syntax, FactType type) {
  const Result value = Check(syntax, type);
  if (type == FactType::kPosition && TypeOf(value) == FactType::kEntity)
    return Expr{builder_.PositionOf(value->node), type};
  return value && Expect(syntax, *value, type) ? value : std::nullopt;
}

std::optional<std::vector<NodeId>> TypeChecker::CheckParts(const Syntax& syntax,
                                                           FactType type) {
  std::vector<NodeId> nodes;
  for (const Syntax& part : syntax.parts) {
    if (const Result value = CheckAs(part, type)) nodes.push_back(value->node);
  }
  if (nodes.size() != syntax.parts.size()) return std::nullopt;
  return nodes;
}

TypeChecker::Result TypeChecker::Operator(const Syntax& syntax) {
  if (syntax.text == "==" || syntax.text == "!=") {
    return Equality(syntax.text == "==" ? Op::kEqual : Op::kNotEqual,
                    syntax.parts[0], {&syntax.parts[1], 1});
  }
  if (syntax.text.ends_with("in")) return Membership(syntax);
  if (IsLink(syntax)) return Chain(syntax);
  const Signature& signature = *SignatureOf(syntax);
  const Result value = CheckAs(syntax.parts[0], signature.operands);
  if (!value) return std::nullopt;
  // -x is 0 - x; `not` ignores its second input.
  return Expr{signature.op == Op::kNot
                  ? builder_.Apply(Op::kNot, value->node, kFalseNode)
                  : builder_.Apply(signature.op, kFalseNode, value->node),
              signature.result};
}

TypeChecker::Result TypeChecker::Chain(const Syntax& last) {
  std::vector<const Syntax*> links = {&last};
  while (IsLink(links.back()->parts[0]))
    links.push_back(links.back()->parts.data());
  Result value =
      Check(links.back()->parts[0], SignatureOf(*links.back())->operands);
  for (; !links.empty(); links.pop_back()) {
    const Syntax& link = *links.back();
    const Signature& signature = *SignatureOf(link);
    const bool fits =
        value && Expect(link.parts[0], *value, signature.operands);
    const Result right = CheckAs(link.parts[1], signature.operands);
    value = fits && right
                ? Result(Expr{
                      builder_.Apply(signature.op, value->node, right->node),
                      signature.result})
                : std::nullopt;
  }
  return value;
}

TypeChecker::Result TypeChecker::Equality(Op op, const Syntax& left,
                                          std::span<const Syntax> rights) {
  // An event's fact takes its type from the other side.
  const bool right_first = IsEventFact(left) || left.IsName("none");
  Result a = right_first ? std::nullopt : Check(left);
  Result any = Expr{op == Op::kEqual ? kFalseNode : kTrueNode, kBool};
  for (const Syntax& right : rights) {
    const Result b = Check(right, TypeOf(a));
    if (right_first) a = Check(left, TypeOf(b));
    const bool with_none = left.IsName("none") || right.IsName("none");
    if (with_none && !compiler_.IsOwnName("none") && TypeOf(a) == TypeOf(b) &&
        a && a->type != FactType::kEntity && a->type != FactType::kSymbol) {
      return Fail(right,
                  "nothing compares with an unknown value; for a position, use "
                  "exists()");
    }
    const Result test =
        a && b ? Compare(op, left, *a, right, *b) : std::nullopt;
    if (!test || !any) {
      any.reset();
    } else {
      any->node = op == Op::kEqual ? builder_.Or(any->node, test->node)
                                   : builder_.And(any->node, test->node);
    }
  }
  return any;
}

TypeChecker::Result TypeChecker::Compare(Op op, const Syntax& left,
                                         const Expr& a, const Syntax& right,
                                         const Expr& b) {
  if (a.type == FactType::kPosition && b.type == FactType::kPosition) {
    return Expr{
        builder_.Apply(op, builder_.Distance(a.node, b.node), kFalseNode),
        kBool};
  }
  if (a.type != b.type || a.type == FactType::kEntities) {
    return Fail(right, Cat("cannot compare ", Describe(a.type), " with ",
                           Describe(b.type)));
  }
  if (!CheckSymbol(a, right) || !CheckSymbol(b, left)) return std::nullopt;
  std::array nodes = {a.node, b.node};
  if (a.type == FactType::kSymbol && !builder_.ConstantOf(a.node) &&
      !builder_.ConstantOf(b.node)) {
    for (NodeId& node : nodes) node = builder_.Apply(Op::kFold, node);
  }
  return Expr{builder_.Apply(op, nodes[0], nodes[1]), kBool};
}

bool TypeChecker::CheckSymbol(const Expr& fact, const Syntax& literal) {
  const Node& node = builder_.node(fact.node);
  if ((fact.fact == kNoIndex && node.op != Op::kRelation) ||
      literal.kind != Syntax::Kind::kSymbol || literal.text.empty()) {
    return true;
  }
  const Schema& schema = compiler_.schema();
  const FactInfo& info = fact.fact == kNoIndex
                             ? schema.relation(node.index).value
                             : schema.fact(fact.fact);
  std::vector<std::string> allowed;
  for (const SymbolId symbol : info.symbols) {
    if (EqualsIgnoringCase(schema.symbols()[symbol], literal.text)) return true;
    allowed.push_back(schema.symbols()[symbol]);
  }
  if (allowed.empty()) return true;
  Fail(literal, Cat(Quoted(literal.text), " is not one of the values of ",
                    Quoted(info.name),
                    compiler_.diagnostics().Suggest(literal.text, allowed)));
  return false;
}

TypeChecker::Result TypeChecker::Membership(const Syntax& syntax) {
  const bool negated = syntax.text == "not in";
  const Syntax& item = syntax.parts[0];
  const Syntax& among = syntax.parts[1];
  const Op op = negated ? Op::kNotEqual : Op::kEqual;
  if (among.kind == Syntax::Kind::kList) {
    if (among.parts.empty()) return Fail(among, "this list is empty");
    return Equality(op, item, among.parts);
  }
  // A list of one, in round brackets, parses as its member.
  if (among.kind == Syntax::Kind::kSymbol ||
      among.kind == Syntax::Kind::kNumber) {
    return Equality(op, item, {&among, 1});
  }
  const Result entity = CheckAs(item, FactType::kEntity);
  const Result set = CheckAs(among, FactType::kEntities);
  if (!entity || !set) return std::nullopt;
  const NodeId in = builder_.Contains(*set, entity->node);
  return Expr{builder_.Apply(op, in, kTrueNode), kBool};
}

}  // namespace wits
