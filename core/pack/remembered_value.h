#ifndef WITS_CORE_PACK_REMEMBERED_VALUE_H_
#define WITS_CORE_PACK_REMEMBERED_VALUE_H_

#include "core/expr/compiler.h"
#include "core/pack/dialogue_reader.h"

namespace wits {

// Compiles the text or expression that a rule remembers, into a node as
// CompileRuleConditions describes it.
NodeId CompileRemembered(const ExprSpec& text,
                         const RuleConditionSpec::Remembered& remembered,
                         const ExprSite& site, ExprCompiler& compiler);

// The same for an expression of any type.
NodeId CompileValue(const ExprSpec& text, const ExprSite& site,
                    ExprCompiler& compiler);

}  // namespace wits

#endif  // WITS_CORE_PACK_REMEMBERED_VALUE_H_
