#include "core/expr/declarations.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/base/exact_math.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/expr/syntax.h"
#include "core/expr/type_checker.h"

namespace wits {
namespace {

constexpr size_t kMostFacts = 4096;
constexpr size_t kMostRelations = 256;

bool CheckName(const Word& name, Diagnostics& diagnostics) {
  for (const std::string_view word :
       {"true", "false", "and", "or", "not", "in", "self", "target", "other",
        "world", "event", "group", "time", "state_time"}) {
    if (EqualsIgnoringCase(name.text, word)) {
      diagnostics.Error(name.pos, Cat(Quoted(name.text),
                                      " is a word of the expression language; "
                                      "choose another name"));
      return false;
    }
  }
  if (!IsIdentifier(name.text)) {
    diagnostics.Warning(name.pos,
                        Cat("no expression can name ", Quoted(name.text),
                            "; use letters, digits and _, and no digit first"),
                        {"unnameable", name.text});
  }
  return true;
}

FactType TypeOf(const Value& value) {
  if (std::holds_alternative<bool>(value)) return FactType::kBool;
  if (std::holds_alternative<double>(value)) return FactType::kNumber;
  if (std::holds_alternative<Position>(value)) return FactType::kPosition;
  return FactType::kSymbol;
}

FactType TypeOf(const FactSpec& spec) {
  if (spec.type) return *spec.type;
  if (spec.search) return FactType::kEntities;
  if (!spec.values.empty()) return FactType::kSymbol;
  if (spec.range || spec.per_second || !spec.initial) return FactType::kNumber;
  return TypeOf(spec.initial->value);
}

Writer WriterOf(const FactSpec& spec) {
  if (spec.is) return Writer::kDerived;
  if (spec.search) return Writer::kSearch;
  if (spec.memory) return Writer::kMemory;
  if (spec.per_second) return Writer::kRemembered;
  return spec.constant ? Writer::kConstant : Writer::kGame;
}

void CheckKeysAgree(const FactSpec& spec, FactType type,
                    Diagnostics& diagnostics) {
  const auto forbid = [&](bool wrong, std::string_view why) {
    if (!wrong) return;
    diagnostics.Error(spec.name.pos, Cat(Quoted(spec.name.text), ": ", why));
  };
  const int writers = int{static_cast<bool>(spec.is)} +
                      int{spec.search.has_value()} + int{spec.constant} +
                      int{spec.memory || spec.per_second};
  forbid(writers > 1,
         "a fact has one writer; keep one of 'is', 'search', 'constant' and "
         "'memory' or 'per_second'");
  forbid(spec.is && spec.initial, "a derived fact has no 'default'");
  forbid((spec.range || spec.per_second) && type != FactType::kNumber,
         "only a number has a 'range' or 'per_second'");
  forbid(!spec.values.empty() && type != FactType::kSymbol,
         "only a symbol has 'values'");
  forbid(spec.search && type != FactType::kEntities,
         "a 'search' gives the type entities");
}

FactInfo InfoFor(const FactSpec& spec, ExprCompiler& compiler) {
  FactInfo info{.name = spec.name.text,
                .scope = spec.scope,
                .type = TypeOf(spec),
                .writer = WriterOf(spec)};
  if (spec.range) {
    info.low = spec.range->low;
    info.high = spec.range->high;
  }
  for (const Word& value : spec.values) {
    info.symbols.push_back(compiler.schema().AddSymbol(value.text));
  }
  if (spec.search) info.search = compiler.CompileSearch(*spec.search);
  if (spec.broken) return info;
  CheckKeysAgree(spec, info.type, compiler.diagnostics());
  info.initial = std::clamp(0.0F, info.low, info.high);
  if (spec.initial && info.type != FactType::kPosition) {
    info.initial = FitLiteral(*spec.initial, info, compiler.schema(),
                              compiler.diagnostics())
                       .value_or(info.initial);
  }
  return info;
}

// A built-in fact may be declared again, to give it a range or values.
void Refine(FactId fact, const FactSpec& spec, FactInfo info,
            ExprCompiler& compiler) {
  FactInfo& built_in = compiler.schema().mutable_fact(fact);
  if (info.type != built_in.type || info.writer != Writer::kGame) {
    return compiler.diagnostics().Error(
        spec.name.pos, Cat(Quoted(spec.name.text), " is built in: it is ",
                           Describe(built_in.type), " that the game sends"));
  }
  if (!spec.initial && fact == kAlive) info.initial = built_in.initial;
  built_in = std::move(info);
}

}  // namespace

void DeclareFacts(std::span<const FactSpec> facts, ExprCompiler& compiler) {
  if (facts.size() > kMostFacts) {
    compiler.diagnostics().Error(
        facts[kMostFacts].name.pos,
        Cat("a pack may declare ", kMostFacts, " facts"));
    facts = facts.first(kMostFacts);
  }
  for (const FactSpec& spec : facts) {
    if (spec.scope == Scope::kEntity &&
        !CheckName(spec.name, compiler.diagnostics())) {
      continue;
    }
    FactInfo info = InfoFor(spec, compiler);
    const FactId existing = compiler.schema().Find(spec.scope, spec.name.text);
    if (existing != kNoIndex) {
      if (!spec.broken) Refine(existing, spec, std::move(info), compiler);
      continue;
    }
    const FactId fact = compiler.schema().AddFact(std::move(info));
    if (TypeOf(spec) == FactType::kPosition) {
      compiler.schema().MakePosition(fact);
      if (spec.initial)
        SetDefault(kNoIndex, fact, *spec.initial, compiler.schema(),
                   compiler.diagnostics());
    }
    if (spec.is || spec.per_second || spec.broken ||
        (spec.search && spec.search->where))
      compiler.Defer(fact, spec);
  }
}

void DeclareRelations(std::span<const RelationSpec> relations,
                      ExprCompiler& compiler) {
  Diagnostics& diagnostics = compiler.diagnostics();
  if (relations.size() > kMostRelations) {
    diagnostics.Error(relations[kMostRelations].value.name.pos,
                      Cat("a pack may declare ", kMostRelations, " relations"));
    relations = relations.first(kMostRelations);
  }
  for (const RelationSpec& spec : relations) {
    const Word& name = spec.value.name;
    const auto forbid = [&](bool wrong, std::string_view why) {
      if (wrong) diagnostics.Error(name.pos, Cat(Quoted(name.text), why));
    };
    if (!CheckName(name, diagnostics)) continue;
    forbid(TypeChecker::IsFunction(name.text),
           " is a function of the expression language; choose another name");
    forbid(spec.value.type == FactType::kEntities,
           ": a relation cannot hold a set");
    forbid(spec.value.is && !spec.each && !spec.value.broken,
           " has 'is' but no 'each', which says whom it is about");
    // Unlike a fact, it may be written in several ways.
    FactSpec value = spec.value;
    value.is = {};
    value.memory = true;
    FactInfo info = InfoFor(value, compiler);
    if (info.type == FactType::kEntities) info.type = FactType::kEntity;
    compiler.Defer(compiler.schema().AddRelation(
                       {std::move(info), spec.forget, spec.keep, spec.shared}),
                   spec);
  }
}

void SetDefault(ArchetypeId archetype, FactId fact, const Literal& literal,
                Schema& schema, Diagnostics& diagnostics) {
  const auto set = [&](FactId column, float value) {
    if (archetype != kNoIndex)
      return schema.SetDefault(archetype, column, value);
    schema.mutable_fact(column).initial = value;
  };
  const std::optional<float> value =
      FitLiteral(literal, schema.fact(fact), schema, diagnostics);
  if (!value) return;
  set(fact, *value);
  if (schema.fact(fact).type != FactType::kPosition) return;
  for (const size_t axis : {1, 2})
    set(schema.AxisOf(fact, axis), std::get<Position>(literal.value)[axis]);
}

void DeclareConstants(std::span<const ConstantSpec> constants,
                      ExprCompiler& compiler) {
  Schema& schema = compiler.schema();
  Diagnostics& diagnostics = compiler.diagnostics();
  for (const auto& [name, literal, overrides] : constants) {
    if (!CheckName(name, diagnostics)) continue;
    if (schema.Find(Scope::kEntity, name.text) != kNoIndex) {
      diagnostics.Error(
          name.pos, Cat(Quoted(name.text), " is both a constant and a fact"));
      continue;
    }
    FactInfo info{.name = name.text,
                  .type = TypeOf(literal.value),
                  .writer = Writer::kConstant};
    if (const auto* position = std::get_if<Position>(&literal.value)) {
      for (const auto& [archetype, other] : overrides) {
        diagnostics.Error(other.word.pos,
                          "a position cannot be overridden; make it a fact "
                          "with 'constant: true'");
      }
      ExprBuilder& builder = compiler.builder();
      const auto axis_of = [&](size_t axis) {
        return builder.Constant((*position)[axis]);
      };
      compiler.DefineConstant(name.text, {builder.ByAxis(axis_of), info.type});
      continue;
    }
    info.initial = FitLiteral(literal, info, schema, diagnostics).value_or(0);
    Expr value{info.type == FactType::kSymbol
                   ? compiler.builder().Symbol(literal.word.text)
                   : compiler.builder().Constant(info.initial),
               info.type};
    if (!overrides.empty()) {
      FactInfo column = info;
      column.name.clear();
      value.fact =
          compiler.builder().AddHiddenFact(column, HashIgnoringCase(name.text));
    }
    for (const auto& [archetype, other] : overrides) {
      schema.SetDefault(
          schema.archetypes().Find(archetype.text), value.fact,
          FitLiteral(other, info, schema, diagnostics).value_or(0));
    }
    compiler.DefineConstant(name.text, value);
  }
}

std::optional<float> FitLiteral(const Literal& literal, const FactInfo& fact,
                                Schema& schema, Diagnostics& diagnostics) {
  const auto& [text, pos] = literal.word;
  const auto fail = [&](const auto&... why) {
    diagnostics.Error(literal.word.pos, Cat(Quoted(fact.name), why...));
    return std::nullopt;
  };
  if (fact.type == FactType::kEntity || fact.type == FactType::kEntities) {
    return fail(" holds entities, so it can have no default");
  }
  if (fact.type == FactType::kSymbol) {
    std::vector<std::string> allowed;
    for (const SymbolId symbol : fact.symbols) {
      if (symbol == schema.symbols().Find(text))
        return static_cast<float>(symbol);
      allowed.push_back(schema.symbols()[symbol]);
    }
    if (allowed.empty()) return static_cast<float>(schema.AddSymbol(text));
    return fail(" does not list ", Quoted(text), " among its values",
                diagnostics.Suggest(text, allowed));
  }
  if (TypeOf(literal.value) != fact.type) {
    return fail(" must be ", Describe(fact.type), ", not ", Quoted(text));
  }
  if (const auto* flag = std::get_if<bool>(&literal.value))
    return *flag ? 1.0F : 0.0F;
  if (const auto* position = std::get_if<Position>(&literal.value))
    return (*position)[0];
  const float number = Narrow(std::get<double>(literal.value));
  if (number < fact.low || number > fact.high) {
    return fail(" has the range [", fact.low, ", ", fact.high, "], and ", text,
                " is outside it");
  }
  return number;
}

}  // namespace wits
