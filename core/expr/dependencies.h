#ifndef WITS_CORE_EXPR_DEPENDENCIES_H_
#define WITS_CORE_EXPR_DEPENDENCIES_H_

#include <vector>

#include "core/expr/compiler.h"
#include "core/expr/spec.h"
#include "core/facts/schema.h"

namespace wits {

// The facts that the expression of a derived fact names, the last one first.
// Mistakes are left for the type checker to report.
std::vector<FactId> FactsNamedBy(const FactSpec& spec, const Schema& schema,
                                 const CriterionCatalog& criteria);

}  // namespace wits

#endif  // WITS_CORE_EXPR_DEPENDENCIES_H_
