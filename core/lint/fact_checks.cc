#include <string>
#include <vector>

#include "core/lint/checks.h"

namespace wits {
namespace {

// By fact.
std::vector<bool> FactsInUse(const Pack& pack) {
  const Schema& schema = pack.schema();
  std::vector<bool> used(schema.fact_count());
  std::vector<bool> searched(schema.searches().size());
  const auto use = [&](Scope scope, auto key) {
    const FactId fact = schema.Find(scope, key);
    if (fact != kNoIndex) used[fact] = true;
  };
  for (const Node& node : pack.expressions().nodes) {
    if (IsLoad(node)) {
      used[node.index] = true;
    } else if (node.op == Op::kEventFact) {  // It may take its type from one.
      use(Scope::kEntity,
          std::string_view(pack.expressions().texts[node.index]));
    } else if (node.set.kind == SetRef::Kind::kList) {
      used[node.set.index] = true;
    } else if (node.set.kind == SetRef::Kind::kSearch) {
      searched[node.set.index] = true;
    }
  }
  for (FactId fact = 0; fact < used.size(); ++fact) {
    const SearchId search = schema.fact(fact).search;
    if (fact < kBuiltInFactCount || (search != kNoIndex && searched[search])) {
      used[fact] = true;
    }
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
  const std::vector<bool> used = FactsInUse(review.pack);
  const std::vector<std::string> undeclared = UndeclaredKeys(review.pack);
  for (const FactSpec& spec : review.specs.facts) {
    const FactId fact = schema.Find(spec.scope, spec.name.text);
    if (!used[fact]) {
      const std::string* near =
          review.diagnostics.Nearest(spec.name.text, undeclared);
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
    } else {
      CheckComparisons(review, spec.is ? spec.is : spec.per_second,
                       derivation->input);
    }
  }
}

}  // namespace wits
