#ifndef WITS_CORE_OPTIONS_OPTION_EXPRESSIONS_H_
#define WITS_CORE_OPTIONS_OPTION_EXPRESSIONS_H_

#include "core/expr/compiler.h"
#include "core/options/option.h"
#include "core/options/spec.h"

namespace wits {

// Compiles an option's targets, conditions, steps, roles and effects. They are
// compiled together, as all of them may read one event.
void CompileExpressions(const OptionSpec& spec, ExprCompiler& compiler,
                        Option& option);

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_OPTION_EXPRESSIONS_H_
