#ifndef WITS_CORE_EXPLAIN_JSON_H_
#define WITS_CORE_EXPLAIN_JSON_H_

#include <string>

#include "core/explain/explanation.h"

namespace wits {

// The explanation, with "why_not" beside its keys if that was asked.
std::string ToJsonLine(const Account& account);

}  // namespace wits

#endif  // WITS_CORE_EXPLAIN_JSON_H_
