#ifndef WITS_CORE_SCRIPTS_SAME_DEFINITIONS_H_
#define WITS_CORE_SCRIPTS_SAME_DEFINITIONS_H_

#include "core/rules/spec.h"

// Whether a definition only says again what another did, wherever each stands.

namespace wits {

bool SayTheSame(const CriterionSpec& a, const CriterionSpec& b);
bool SayTheSame(const GroupSpec& a, const GroupSpec& b,
                const ResponseSpec& spec);
bool SayTheSame(const RuleSpec& a, const RuleSpec& b, const ResponseSpec& spec);

}  // namespace wits

#endif  // WITS_CORE_SCRIPTS_SAME_DEFINITIONS_H_
