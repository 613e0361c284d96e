#ifndef WITS_CORE_RULES_COMPARISON_H_
#define WITS_CORE_RULES_COMPARISON_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/base/diagnostics.h"
#include "core/rules/spec.h"

namespace wits {

// Criteria see this much of a fact.
inline constexpr size_t kMostFactBytes = 63;

// The longest decimal prefix of `text`, or zero if it has none.
double LeadingNumber(std::string_view text);

// The nearest float, which may be infinite.
float ToFloat(double number);

// The whole part, limited to what a double holds exactly.
int64_t ToWhole(double number);

// What a 16-bit float keeps of `number`, as scripts store weights: it is cut
// toward zero.
float ToHalfPrecision(float number);

// Reads a criterion's value, such as ">10,<=50" or "!=npc_*".
Comparison ParseComparison(std::string_view value, SourcePos pos,
                           const Enumerations& enumerations,
                           Diagnostics& diagnostics);

// `*` stands for any text and `?` for one byte. If `text` has run out where the
// pattern reaches a `*`, it matches whatever follows.
bool MatchesWildcard(std::string_view pattern, std::string_view text);

}  // namespace wits

#endif  // WITS_CORE_RULES_COMPARISON_H_
