#ifndef WITS_CORE_RESPONSES_REPEATS_H_
#define WITS_CORE_RESPONSES_REPEATS_H_

#include "core/responses/spec.h"

// Whether a definition only says again what another did, wherever each stands.

namespace wits {

bool SayTheSame(const CriterionSpec& a, const CriterionSpec& b);
bool SayTheSame(const GroupSpec& a, const GroupSpec& b,
                const ResponseSpec& spec);
bool SayTheSame(const RuleSpec& a, const RuleSpec& b, const ResponseSpec& spec);

}  // namespace wits

#endif  // WITS_CORE_RESPONSES_REPEATS_H_
