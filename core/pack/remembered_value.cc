#include "core/pack/remembered_value.h"

#include <optional>
#include <string>
#include <string_view>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/expr/syntax.h"
#include "core/facts/values.h"
#include "core/rules/program.h"
#include "core/speech/context_store.h"

namespace wits {
namespace {

// The type of a memory fact; nothing for a context that only scripts see.
using Wanted = std::optional<FactType>;

bool Fits(FactType type, Wanted wanted) {
  return wanted ? type == *wanted
                : type != FactType::kEntities && type != FactType::kPosition;
}

bool IsBuiltIn(std::string_view text, Wanted wanted) {
  const std::string name = ToLower(text);
  return (wanted == FactType::kNumber &&
          (name == "time" || name == "state_time")) ||
         (wanted == FactType::kEntity && name == "self");
}

// The expression that bare text stands for, if it names a fact that fits.
std::optional<std::string> FactNamed(std::string_view text, Wanted wanted,
                                     const Schema& schema) {
  const auto fits = [&](Scope scope, std::string_view name) {
    const FactId fact = schema.Find(scope, name);
    return fact != kNoIndex && Fits(schema.fact(fact).type, wanted);
  };
  const size_t dot = text.find('.');
  if (dot == text.npos) {
    if (fits(Scope::kEntity, text) || IsBuiltIn(text, wanted))
      return std::string(text);
    if (fits(Scope::kWorld, text)) return Cat("world.", text);
    return std::nullopt;
  }
  const std::string owner = ToLower(text.substr(0, dot));
  const std::string_view name = text.substr(dot + 1);
  const bool named =
      (owner == "world" && fits(Scope::kWorld, name)) ||
      (owner == "event" && IsIdentifier(name) && wanted != FactType::kEntities);
  return named ? std::optional(std::string(text)) : std::nullopt;
}

bool CanBeWritten(const Value& text, Wanted wanted) {
  if (!wanted || wanted == FactType::kSymbol) return true;
  if (wanted == FactType::kEntity) return ToEntityId(text).has_value();
  return ConvertLoosely(text, *wanted) != text;
}

}  // namespace

// Equal nodes are shared whatever their type, so a value gets one of its own.
// A set's last input is its `where`.
NodeId WithType(const Expr& value, ExprBuilder& builder) {
  return builder.Add(
      {.op = Op::kIf,
       .type = value.type,
       .inputs = {kTrueNode, value.node,
                  value.type == FactType::kEntities ? value.where : value.node},
       .set = value.set},
      Mix(1 + static_cast<uint64_t>(value.type),
          static_cast<uint64_t>(value.set.kind), value.set.index));
}

NodeId CompileRemembered(const RuleConditionSpec& spec, const ExprSite& site,
                         ExprCompiler& compiler) {
  const ExprSpec& text = spec.when;
  const RuleConditionSpec::Remembered& remembered = spec.remembered;
  using Form = RuleConditionSpec::Remembered::Form;
  const Schema& schema = compiler.schema();
  ExprBuilder& builder = compiler.builder();
  const FactId fact = MemoryFactOf(spec.name, remembered.audience, schema);
  const Wanted wanted =
      fact == kNoIndex ? Wanted() : Wanted(schema.fact(fact).type);

  ExprSpec expression = text;
  if (remembered.form != Form::kExpression) {
    const std::optional<std::string> named =
        remembered.form == Form::kBareText
            ? FactNamed(text.text, wanted, schema)
            : std::nullopt;
    if (!named) {
      if (CanBeWritten(text.text, wanted)) return kNoIndex;
      compiler.diagnostics().Warning(
          text.pos,
          Cat(Quoted(spec.name), " is ", Describe(*wanted), " and ",
              Quoted(text.text),
              " is not, so it is not written; name such a fact, or write "
              "{is: EXPRESSION}"));
      return WithType({builder.Constant(kUnknown), FactType::kNumber}, builder);
    }
    expression.text = *named;
  }
  if (!expression) return kNoIndex;
  if (wanted == FactType::kSymbol) {
    return WithType(
        {compiler.CompileValueOf(schema.fact(fact), expression, site), *wanted},
        builder);
  }
  const std::optional<Expr> value = compiler.Compile(expression, site, wanted);
  if (!value) return kNoIndex;
  if (!Fits(value->type, wanted)) {
    compiler.diagnostics().Error(
        text.pos,
        Cat(Quoted(spec.name), " cannot hold ", Describe(value->type)));
  }
  return WithType(*value, builder);
}

}  // namespace wits
