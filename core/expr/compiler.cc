#include "core/expr/compiler.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/expr/declarations.h"
#include "core/expr/dependencies.h"
#include "core/expr/syntax.h"
#include "core/expr/type_checker.h"

namespace wits {

void ExprCompiler::DefineConstant(std::string_view name, const Expr& value) {
  if (constant_names_.Intern(name) == constants_.size()) {
    constants_.push_back(value);
  }
}

void ExprCompiler::Defer(FactId fact, const FactSpec& spec) {
  deferred_[fact] = {&spec,
                     spec.broken ? Progress::kFailed : Progress::kWaiting};
}

void ExprCompiler::CompileFacts(const CriterionCatalog& criteria) {
  criteria_ = &criteria;
  for (const auto& [fact, deferred] : deferred_) {
    Require(fact, deferred.spec->name.pos);
  }
}

bool ExprCompiler::Require(FactId fact, SourcePos reader) {
  const auto found = deferred_.find(fact);
  if (found == deferred_.end()) return true;
  auto& [spec, progress] = found->second;
  if (progress == Progress::kCompiling) {
    // A remembered fact may read its own value, as of the tick before.
    if (spec->per_second && compiling_.back() == fact) return true;
    ReportCycle(fact, reader);
  } else if (progress == Progress::kWaiting) {
    // A depth-first walk with a stack of its own, as chains may be long.
    std::vector<std::vector<FactId>> unvisited = {{fact}};
    while (unvisited.size() > 1 || !unvisited.back().empty()) {
      if (unvisited.back().empty()) {
        unvisited.pop_back();
        Deferred& ready = deferred_.at(compiling_.back());
        // With its type declared, a fact's readers can be checked even so.
        const bool usable = CompileFact(compiling_.back(), *ready.spec) ||
                            ready.spec->type || ready.spec->per_second;
        ready.progress = usable ? Progress::kDone : Progress::kFailed;
        compiling_.pop_back();
        continue;
      }
      const auto next = deferred_.find(unvisited.back().back());
      unvisited.back().pop_back();
      if (next == deferred_.end() ||
          next->second.progress != Progress::kWaiting)
        continue;
      next->second.progress = Progress::kCompiling;
      compiling_.push_back(next->first);
      unvisited.push_back(
          FactsNamedBy(*next->second.spec, schema_, *criteria_));
    }
  }
  return progress == Progress::kDone;
}

void ExprCompiler::ReportCycle(FactId fact, SourcePos reader) {
  std::string path;
  for (auto step = std::ranges::find(compiling_, fact);
       step != compiling_.end(); ++step) {
    path += Cat(schema_.fact(*step).name, " -> ");
  }
  diagnostics_.Error(reader, Cat("derived facts form a cycle: ", path,
                                 schema_.fact(fact).name));
}

bool ExprCompiler::CompileFact(FactId fact, const FactSpec& spec) {
  ExprSite site{.owner = spec.name.text, .scope = spec.scope};
  if (spec.per_second) {
    builder_.AddDerivation({.kind = Derivation::Kind::kIntegrate,
                            .fact = fact,
                            .input = Compile(spec.per_second, site,
                                             FactType::kNumber, kFalseNode)});
    return true;
  }
  site.event.reset();
  const std::optional<Expr> value = Compile(spec.is, site, spec.type);
  if (!value) return false;
  if (value->type == FactType::kEntities) {
    diagnostics_.Error(
        spec.is.pos, "a derived fact cannot be a set; use 'search' or count()");
    return false;
  }
  const FactType declared =
      spec.type.value_or(spec.range ? FactType::kNumber : value->type);
  if (declared != value->type) {
    diagnostics_.Error(
        spec.is.pos,
        Cat(Quoted(spec.name.text), " is declared as ", Describe(declared),
            ", but this gives ", Describe(value->type)));
    return false;
  }
  schema_.mutable_fact(fact).type = value->type;
  builder_.AddDerivation({.fact = fact, .input = Bind(*value)});
  events_.NoteDerived(fact, value->node, value->type == FactType::kBool);
  return true;
}

std::optional<Expr> ExprCompiler::Compile(const ExprSpec& spec,
                                          const ExprSite& site,
                                          std::optional<FactType> hint) {
  const std::optional<Syntax> syntax = ParseExpression(spec, diagnostics_);
  if (!syntax) return std::nullopt;
  std::optional<Expr> value =
      TypeChecker(*this, spec, site).Check(*syntax, hint);
  if (value) value->node = Finish(*value, spec, site);
  return value;
}

NodeId ExprCompiler::Compile(const ExprSpec& spec, const ExprSite& site,
                             FactType type, NodeId absent) {
  if (!spec) return absent;
  const std::optional<Syntax> syntax = ParseExpression(spec, diagnostics_);
  if (!syntax) return absent;
  const std::optional<Expr> value =
      TypeChecker(*this, spec, site).CheckAs(*syntax, type);
  return value ? Finish(*value, spec, site) : absent;
}

NodeId ExprCompiler::Finish(const Expr& value, const ExprSpec& spec,
                            const ExprSite& site) {
  builder_.NoteSource(value.node, spec.text);
  return site.event ? Bind(value, *site.event) : value.node;
}

NodeId ExprCompiler::Bind(const Expr& value, NodeId given) {
  return value.type == FactType::kBool
             ? events_.BindCondition(value.node, given)
             : events_.BindValue(value.node, given);
}

NodeId ExprCompiler::CompileValueOf(FactId fact, const ExprSpec& spec,
                                    const ExprSite& site) {
  if (!spec) return builder_.Constant(kUnknown);
  const FactType type = schema_.fact(fact).type;
  // YAML takes the quotes off a lone 'symbol'.
  const bool lone_symbol = type == FactType::kSymbol &&
                           IsIdentifier(spec.text) &&
                           !constant_names_.Contains(spec.text) &&
                           schema_.Find(Scope::kEntity, spec.text) == kNoIndex;
  if (!lone_symbol) return Compile(spec, site, type, kFalseNode);
  FitLiteral({.word = {spec.text, spec.pos}}, schema_.fact(fact), schema_,
             diagnostics_);
  return builder_.Symbol(spec.text);
}

SearchId ExprCompiler::CompileSearch(const SearchSpec& spec) {
  Search search{.within = spec.within, .self = spec.self};
  for (const Word& name : spec.archetypes) {
    search.archetypes.push_back(
        diagnostics_.Resolve(name, schema_.archetypes(), "archetype"));
  }
  search.archetypes = schema_.WithHeirs(std::move(search.archetypes));
  return schema_.AddSearch(std::move(search));
}

}  // namespace wits
