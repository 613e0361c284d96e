#ifndef WITS_CORE_PACK_REMEMBERED_VALUE_H_
#define WITS_CORE_PACK_REMEMBERED_VALUE_H_

#include "core/expr/compiler.h"
#include "core/pack/dialogue_draft.h"

namespace wits {

// The node of a value, as CompileRuleConditions describes it.
NodeId WithType(const Expr& value, ExprBuilder& builder);

// Compiles the text or expression that a rule remembers into such a node.
NodeId CompileRemembered(const RuleConditionSpec& spec, const ExprSite& site,
                         ExprCompiler& compiler);

}  // namespace wits

#endif  // WITS_CORE_PACK_REMEMBERED_VALUE_H_
