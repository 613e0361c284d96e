#include "core/expr/dependencies.h"

#include <algorithm>
#include <optional>

#include "core/expr/syntax.h"

namespace wits {
namespace {

FactId FactOfMember(const Syntax& member, const Schema& schema) {
  const Syntax& of = member.parts[0];
  if (of.IsName("world")) return schema.Find(Scope::kWorld, member.text);
  const bool is_no_fact = of.IsName("event") ||
                          EqualsIgnoringCase(of.text, "group") ||
                          EqualsIgnoringCase(member.text, "distance");
  return is_no_fact ? kNoIndex : schema.Find(Scope::kEntity, member.text);
}

// The relation that a call reads, or kNoIndex.
RelationId RelationOfCall(const Syntax& call, const Schema& schema) {
  const bool in_argument = EqualsIgnoringCase(call.text, "known") ||
                           EqualsIgnoringCase(call.text, "age");
  return schema.relation_names().Find(
      in_argument && !call.parts.empty() ? call.parts[0].text : call.text);
}

void AppendNamed(const ExprSpec& spec, Scope scope, const Schema& schema,
                 const CriterionCatalog& criteria, std::vector<FactId>& facts) {
  if (!spec) return;
  Diagnostics ignored;
  const std::optional<Syntax> whole = ParseExpression(spec, ignored);
  if (!whole) return;
  for (std::vector<const Syntax*> waiting = {&*whole}; !waiting.empty();) {
    const Syntax& at = *waiting.back();
    waiting.pop_back();
    const bool is_call = at.kind == Syntax::Kind::kCall;
    if (is_call && EqualsIgnoringCase(at.text, "criterion")) {
      const uint32_t index =
          at.parts.empty() ? kNoIndex : criteria.names().Find(at.parts[0].text);
      if (index == kNoIndex) continue;
      const std::vector<FactId> read = criteria.FactsRead(index);
      facts.insert(facts.end(), read.rbegin(), read.rend());
      continue;
    }
    if (at.kind == Syntax::Kind::kName) {
      facts.push_back(schema.Find(scope, at.text));
    } else if (at.kind == Syntax::Kind::kMember) {
      facts.push_back(FactOfMember(at, schema));
    } else if (is_call && RelationOfCall(at, schema) != kNoIndex) {
      facts.push_back(RelationKey(RelationOfCall(at, schema)));
    }
    for (const Syntax& part : at.operands()) waiting.push_back(&part);
  }
}

}  // namespace

std::vector<FactId> FactsNamedBy(const FactSpec& spec,
                                 const RelationSpec* relation,
                                 const Schema& schema,
                                 const CriterionCatalog& criteria) {
  std::vector<const ExprSpec*> all = {&spec.is, &spec.per_second};
  if (spec.search) all.push_back(&spec.search->where);
  if (relation != nullptr) {
    all.insert(all.end(), {&relation->initial, &relation->each.is});
    if (relation->each.search) all.push_back(&relation->each.search->where);
  }
  std::vector<FactId> facts;
  for (const ExprSpec* each : all)
    AppendNamed(*each, spec.scope, schema, criteria, facts);
  std::erase(facts, kNoIndex);
  return facts;
}

}  // namespace wits
