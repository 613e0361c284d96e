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

}  // namespace

std::vector<FactId> FactsNamedBy(const FactSpec& spec, const Schema& schema,
                                 const CriterionCatalog& criteria) {
  Diagnostics ignored;
  const std::optional<Syntax> whole =
      ParseExpression(spec.per_second ? spec.per_second : spec.is, ignored);
  if (!whole) return {};
  std::vector<FactId> facts;
  for (std::vector<const Syntax*> waiting = {&*whole}; !waiting.empty();) {
    const Syntax& at = *waiting.back();
    waiting.pop_back();
    if (at.kind == Syntax::Kind::kCall &&
        EqualsIgnoringCase(at.text, "criterion")) {
      const uint32_t index =
          at.parts.empty() ? kNoIndex : criteria.names().Find(at.parts[0].text);
      if (index == kNoIndex) continue;
      const std::vector<FactId> read = criteria.FactsRead(index);
      facts.insert(facts.end(), read.rbegin(), read.rend());
      continue;
    }
    if (at.kind == Syntax::Kind::kName) {
      facts.push_back(schema.Find(spec.scope, at.text));
    } else if (at.kind == Syntax::Kind::kMember) {
      facts.push_back(FactOfMember(at, schema));
    }
    for (const Syntax& part : at.parts) waiting.push_back(&part);
  }
  std::erase(facts, kNoIndex);
  return facts;
}

}  // namespace wits
