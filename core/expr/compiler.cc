#include "core/expr/compiler.h"

#include <algorithm>
#include <utility>

#include "core/base/exact_math.h"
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

void ExprCompiler::Defer(RelationId relation, const RelationSpec& spec) {
  builder_.mutable_program().relations.emplace_back();
  Defer(RelationKey(relation), spec.value);
  deferred_[RelationKey(relation)].relation = &spec;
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
  auto& [spec, progress, relation] = found->second;
  if (progress == Progress::kCompiling) {
    // What is remembered may read its own value, as of the tick before. A
    // relation's default may not, as it is part of that value.
    const bool remembered =
        relation == nullptr
            ? bool{spec->per_second}
            : builder_.program().relations[fact - RelationKey(0)].initial !=
                  kNoIndex;
    if (remembered && compiling_.back() == fact) return true;
    ReportCycle(fact, reader);
  } else if (progress == Progress::kWaiting) {
    // A depth-first walk with a stack of its own, as chains may be long.
    std::vector<std::vector<FactId>> unvisited = {{fact}};
    while (unvisited.size() > 1 || !unvisited.back().empty()) {
      if (unvisited.back().empty()) {
        unvisited.pop_back();
        Deferred& ready = deferred_.at(compiling_.back());
        // With its type declared, a fact's readers can be checked even so.
        const bool usable = CompileDeferred(compiling_.back(), ready) ||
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
      unvisited.push_back(FactsNamedBy(
          *next->second.spec, next->second.relation, schema_, *criteria_));
    }
  }
  return progress == Progress::kDone;
}

void ExprCompiler::ReportCycle(FactId fact, SourcePos reader) {
  std::string path;
  for (auto step = std::ranges::find(compiling_, fact);
       step != compiling_.end(); ++step) {
    path += Cat(deferred_.at(*step).spec->name.text, " -> ");
  }
  diagnostics_.Error(reader, Cat("derived facts form a cycle: ", path,
                                 deferred_.at(fact).spec->name.text));
}

bool ExprCompiler::CompileDeferred(FactId fact, const Deferred& deferred) {
  if (deferred.relation != nullptr)
    return CompileRelation(fact - RelationKey(0), *deferred.relation);
  const FactSpec& spec = *deferred.spec;
  const ExprSite site{.owner = spec.name.text,
                      .scope = spec.scope,
                      .has_other = spec.search.has_value()};
  if (spec.search) {
    const NodeId where = Condition(spec.search->where, site);
    wheres_[fact] = where;
    return true;
  }
  if (spec.per_second) {
    builder_.AddDerivation({.kind = Derivation::Kind::kIntegrate,
                            .fact = fact,
                            .input = Compile(spec.per_second, site,
                                             FactType::kNumber, kFalseNode)});
    return true;
  }
  return CompileDerived(fact, spec);
}

bool ExprCompiler::CompileDerived(FactId fact, const FactSpec& spec) {
  const ExprSite site{
      .owner = spec.name.text, .scope = spec.scope, .event = std::nullopt};
  std::optional<Expr> value = Compile(spec.is, site, spec.type);
  if (!value) return false;
  if (spec.type == FactType::kPosition && value->type == FactType::kEntity)
    value = Expr{builder_.PositionOf(value->node), FactType::kPosition};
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
  if (value->type != FactType::kPosition) {
    schema_.mutable_fact(fact).type = value->type;
    builder_.AddDerivation({.fact = fact, .input = Bind(*value)});
    events_.NoteDerived(fact, value->node, value->type == FactType::kBool);
    return true;
  }
  if (!spec.type) schema_.MakePosition(fact);
  const NodeId position = Bind(*value);
  for (const size_t axis : {0, 1, 2}) {
    const FactId column = schema_.AxisOf(fact, axis);
    builder_.AddDerivation(
        {.fact = column, .input = builder_.Axis(position, axis)});
    events_.NoteDerived(column, value->node, false);
  }
  return true;
}

std::optional<Expr> ExprCompiler::Compile(const ExprSpec& spec,
                                          const ExprSite& site,
                                          std::optional<FactType> hint) {
  const std::optional<Syntax> syntax = ParseExpression(spec, diagnostics_);
  if (!syntax) return std::nullopt;
  std::optional<Expr> value =
      TypeChecker(*this, spec, site).Check(*syntax, hint);
  if (!value) return value;
  value->node = Finish(*value, spec, site);
  if (site.event)
    value->where = events_.BindCondition(value->where, *site.event);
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

Amount ExprCompiler::CompileAmount(const NumberSpec& spec,
                                   const ExprSite& site) {
  if (!spec.is) return {spec.value};
  const NodeId node = Compile(spec.is, site, FactType::kNumber, kTrueNode);
  const std::optional<float> fixed = builder_.ConstantOf(node);
  if (!fixed) return {.node = node};
  if (!(*fixed >= 0))
    diagnostics_.Error(spec.is.pos,
                       Cat("this must be at least 0, not ", *fixed));
  return {Widen(Narrow(*fixed >= 0 ? *fixed : 0))};
}

bool ExprCompiler::IsOwnName(std::string_view name) const {
  return constant_names_.Contains(name) ||
         schema_.Find(Scope::kEntity, name) != kNoIndex;
}

bool ExprCompiler::MeansNone(const FactInfo& fact, const ExprSpec& spec) const {
  constexpr std::string_view kNone = "none";
  const bool may_be_symbol =
      fact.type == FactType::kSymbol &&
      (fact.symbols.empty() ||
       std::ranges::count(fact.symbols, schema_.symbols().Find(kNone)) > 0);
  return EqualsIgnoringCase(Trim(spec.text), kNone) && !IsOwnName(kNone) &&
         !may_be_symbol;
}

NodeId ExprCompiler::CompileValueOf(const FactInfo& fact, const ExprSpec& spec,
                                    const ExprSite& site) {
  // YAML takes the quotes off a lone 'symbol'.
  if (fact.type == FactType::kSymbol && IsIdentifier(spec.text) &&
      !IsOwnName(spec.text)) {
    FitLiteral({.word = {spec.text, spec.pos}}, fact, schema_, diagnostics_);
    return builder_.Symbol(spec.text);
  }
  const NodeId absent = fact.type == FactType::kPosition
                            ? builder_.PositionOf(kFalseNode)
                            : kFalseNode;
  return Compile(spec, site, fact.type, absent);
}

std::optional<Expr> ExprCompiler::CompileSelection(const SelectionSpec& spec,
                                                   const ExprSite& site,
                                                   std::string_view what,
                                                   bool may_be_place) {
  if (spec.search) {
    ExprSite of_member = site;
    of_member.has_other = true;
    return Expr{.node = kSelfNode,
                .type = FactType::kEntities,
                .set = {SetRef::Kind::kSearch, CompileSearch(*spec.search)},
                .where = Condition(spec.search->where, of_member)};
  }
  const std::optional<Expr> value = Compile(spec.is, site, FactType::kEntity);
  if (!value || value->type == FactType::kEntities ||
      (may_be_place && value->type == FactType::kPosition)) {
    return value;
  }
  if (value->type == FactType::kEntity)
    return Expr{value->node, FactType::kEntities, {SetRef::Kind::kSingle}};
  diagnostics_.Error(spec.is.pos,
                     Cat(what, " must be an entity",
                         may_be_place ? ", a set or a position" : " or a set",
                         ", but this is ", Describe(value->type)));
  return std::nullopt;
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
