#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "core/lint/checks.h"
#include "core/lint/survey.h"

namespace wits {
namespace {

// By fact.
std::vector<bool> FactsInUse(const Review& review) {
  const Pack& pack = review.pack;
  const Schema& schema = pack.schema();
  std::vector<bool> used(schema.fact_count());
  for (FactId fact = 0; fact < used.size(); ++fact)
    used[fact] = fact < kBuiltInFactCount || review.usage.ReadsFact(fact);
  const auto use = [&](Scope scope, auto key) {
    const FactId fact = schema.Find(scope, key);
    if (fact != kNoIndex) used[fact] = true;
  };
  for (const Node& node : pack.expressions().nodes) {
    if (node.op != Op::kEventFact) continue;
    // It may take its type from a fact.
    use(Scope::kEntity, std::string_view(pack.expressions().texts[node.index]));
  }
  for (const Probe& probe : pack.responses().criteria().probes()) {
    use(Scope::kEntity, probe.key);
    use(Scope::kWorld, probe.key);
    use(Scope::kWorld, probe.world_key);
  }
  const ResponseProgram::Keys& keys = pack.responses().keys();
  for (const KeyId key : {keys.who, keys.name, keys.classname, keys.subject,
                          keys.from, keys.enemy}) {
    use(Scope::kEntity, key);
  }
  return used;
}

// Those that criteria read and the pack does not declare.
std::vector<std::string> UndeclaredKeys(const Pack& pack) {
  const Schema& schema = pack.schema();
  std::vector<std::string> keys;
  for (const Probe& probe : pack.responses().criteria().probes()) {
    const KeyId key = probe.world_key != kNoIndex ? probe.world_key : probe.key;
    if (key != kNoIndex && schema.Find(Scope::kEntity, key) == kNoIndex &&
        schema.Find(Scope::kWorld, key) == kNoIndex) {
      keys.push_back(schema.keys()[key]);
    }
  }
  return keys;
}

// Stricter than NearestName, as games send many facts that no pack declares:
// the names differ in underscores, or in one short run that is not a number.
bool IsSlipOf(std::string_view written, std::string_view meant) {
  std::string a = ToLower(written);
  std::string b = ToLower(meant);
  const size_t longest_run = std::min(a.size(), b.size()) < 4 ? 0 : 2;
  for (std::string* name : {&a, &b}) std::erase(*name, '_');
  const auto heads = std::ranges::mismatch(a, b);
  a.erase(a.begin(), heads.in1);
  b.erase(b.begin(), heads.in2);
  while (!a.empty() && !b.empty() && a.back() == b.back()) {
    a.pop_back();
    b.pop_back();
  }
  if (a.empty() && b.empty()) return true;
  return std::max(a.size(), b.size()) <= longest_run &&
         (a + b).find_first_not_of("0123456789") != std::string::npos;
}

// Keys that have a value although no fact is declared for them.
NameTable ProvidedKeys(const Review& review) {
  NameTable keys;
  for (const char* key : {"concept", "who", "name", "classname", "subject",
                          "from", "enemy", "randomnum"}) {
    keys.Intern(key);
  }
  const ResponseSpec& spec = review.specs.responses;
  for (const RuleSpec& rule : spec.rules) {
    for (const ContextSpec& context : rule.contexts) {
      keys.Intern(context.key.text);
      keys.Intern(Cat(kWorldPrefix, context.key.text));
    }
  }
  for (const Delivery& delivery : spec.deliveries) {
    if (!delivery.then) continue;
    for (const NamedValue& fact : delivery.then->facts) keys.Intern(fact.name);
    for (const auto& fact : delivery.then->computed_facts)
      keys.Intern(fact.name);
  }
  for (const EffectsSpec* effects : AllEffects(review.specs.npcs)) {
    for (const AssignmentSpec& each : effects->signal.facts)
      keys.Intern(each.fact.text);
  }
  const ExprProgram& program = review.pack.expressions();
  for (const Node& node : program.nodes) {
    if (node.op == Op::kEventFact) keys.Intern(program.texts[node.index]);
  }
  return keys;
}

// `told` are the keys that the warning of an unused fact has named.
void CheckUndeclaredKeys(const Review& review, const NameTable& told) {
  NameTable declared;
  for (const FactSpec& fact : review.specs.facts) {
    declared.Intern(fact.name.text);
    if (fact.scope == Scope::kWorld)
      declared.Intern(Cat(kWorldPrefix, fact.name.text));
  }
  const NameTable provided = ProvidedKeys(review);
  NameMap<const std::string*> nearest;
  for (const uint32_t index : CriteriaInUse(review)) {
    const CriterionSpec& criterion = review.specs.responses.criteria[index];
    const std::string& key = criterion.key;
    if (key.empty() || declared.Contains(key) || provided.Contains(key) ||
        told.Contains(key) ||
        review.pack.schema().Find(Scope::kEntity, key) != kNoIndex) {
      continue;
    }
    const auto [entry, added] = nearest.try_emplace(key);
    const std::string*& meant = entry->second;
    if (added) meant = review.diagnostics.Nearest(key, declared.names());
    if (meant == nullptr || !IsSlipOf(key, *meant)) continue;
    review.Warn(criterion.name.pos, {"undeclared-key", key, true},
                "this criterion reads ", Quoted(key),
                ", which the pack does not declare", DidYouMean(meant));
  }
}

// A search has no derivation, so its `where` is found by how it was written.
void CheckSearches(const Review& review) {
  std::map<std::string_view, NodeId> conditions;
  for (const auto& [node, text] : review.pack.expressions().sources) {
    NodeId& first = conditions.try_emplace(text, node).first->second;
    first = std::min(first, node);
  }
  for (const FactSpec& spec : review.specs.facts) {
    if (!spec.search || !spec.search->where) continue;
    const auto found = conditions.find(spec.search->where.text);
    if (found != conditions.end())
      CheckCondition(review, spec.search->where, found->second);
  }
}

}  // namespace

void CheckSymbol(const Review& review, const Word& symbol,
                 const FactInfo& fact) {
  if (fact.symbols.empty() || !review.budget.Spend(fact.symbols.size())) return;
  std::vector<std::string> values;
  for (const SymbolId value : fact.symbols) {
    values.push_back(review.pack.schema().symbols()[value]);
    if (EqualsIgnoringCase(values.back(), symbol.text)) return;
  }
  const std::string hint = review.diagnostics.Suggest(symbol.text, values);
  review.Warn(symbol.pos, {"unlisted-value", symbol.text, !hint.empty()},
              Quoted(symbol.text), " is not one of the values of ",
              Quoted(fact.name), hint);
}

void CheckFacts(const Review& review) {
  const Schema& schema = review.pack.schema();
  const std::vector<bool> used = FactsInUse(review);
  const std::vector<std::string> undeclared = UndeclaredKeys(review.pack);
  NameTable told;
  for (const FactSpec& spec : review.specs.facts) {
    const FactId fact = schema.Find(spec.scope, spec.name.text);
    if (!used[fact]) {
      const std::string* near =
          review.diagnostics.Nearest(spec.name.text, undeclared);
      if (near != nullptr) told.Intern(*near);
      review.Warn(spec.name.pos,
                  {"unused-fact", spec.name.text, near != nullptr}, "fact ",
                  Quoted(spec.name.text),
                  " is unused: no expression or criterion reads it",
                  near ? Cat("; a criterion reads ", Quoted(*near)) : "");
    }
    const Derivation* derivation = review.ranges.DerivationOf(fact);
    if (derivation == nullptr) continue;
    if (schema.fact(fact).type == FactType::kBool) {
      CheckCondition(review, spec.is, derivation->input);
    } else if (schema.fact(fact).type == FactType::kPosition) {
      for (const size_t axis : {0, 1, 2}) {
        CheckComparisons(
            review, spec.is,
            review.ranges.DerivationOf(schema.AxisOf(fact, axis))->input);
      }
    } else {
      CheckComparisons(review, spec.is ? spec.is : spec.per_second,
                       derivation->input);
    }
  }
  CheckSearches(review);
  CheckUndeclaredKeys(review, told);
}

}  // namespace wits
