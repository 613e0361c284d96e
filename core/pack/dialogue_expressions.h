#ifndef WITS_CORE_PACK_DIALOGUE_EXPRESSIONS_H_
#define WITS_CORE_PACK_DIALOGUE_EXPRESSIONS_H_

#include <span>
#include <vector>

#include "core/expr/compiler.h"
#include "core/pack/dialogue_draft.h"

namespace wits {

// Call once the facts are compiled. The node of a value has its type and set,
// and gives it as input b. Text that is only a word, and braces that are to
// stay as written, have kNoIndex.
std::vector<NodeId> CompileRuleConditions(
    std::span<const RuleConditionSpec> conditions, ExprCompiler& compiler);

}  // namespace wits

#endif  // WITS_CORE_PACK_DIALOGUE_EXPRESSIONS_H_
