#ifndef WITS_CORE_EXPR_DEPENDENCIES_H_
#define WITS_CORE_EXPR_DEPENDENCIES_H_

#include <vector>

#include "core/expr/compiler.h"
#include "core/expr/spec.h"
#include "core/facts/schema.h"

namespace wits {

// Stands for a relation among facts.
constexpr FactId RelationKey(RelationId relation) {
  return (FactId{1} << 31) + relation;
}

// The facts and relations that the expressions of a fact name, or those of a
// relation if that is not null, the last one first. Mistakes are left for the
// type checker to report.
std::vector<FactId> FactsNamedBy(const FactSpec& spec,
                                 const RelationSpec* relation,
                                 const Schema& schema,
                                 const CriterionCatalog& criteria);

}  // namespace wits

#endif  // WITS_CORE_EXPR_DEPENDENCIES_H_
