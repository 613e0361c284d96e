#ifndef WITS_CORE_RULES_CONTEXT_SYNTAX_H_
#define WITS_CORE_RULES_CONTEXT_SYNTAX_H_

#include <string_view>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/rules/spec.h"

namespace wits {

// Reads a value that may be an operator, such as "++1", into `op` and `value`.
ContextSpec ParseContextValue(std::string_view text);

// One item of "key:value[:seconds],...", as views of that text.
struct ContextItem {
  std::string_view key;
  std::string_view value;
  Seconds duration = 0;
};

// Warns of what it drops.
std::vector<ContextItem> SplitContexts(std::string_view text, SourcePos pos,
                                       Diagnostics& diagnostics);

// Text that spells a whole number becomes one, which scripts read faster and
// cannot tell from the text.
Value ToScriptValue(std::string_view text);

}  // namespace wits

#endif  // WITS_CORE_RULES_CONTEXT_SYNTAX_H_
