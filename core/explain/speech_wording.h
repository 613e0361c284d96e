#ifndef WITS_CORE_EXPLAIN_SPEECH_WORDING_H_
#define WITS_CORE_EXPLAIN_SPEECH_WORDING_H_

#include <string>

#include "core/base/clock.h"
#include "core/explain/explanation.h"
#include "core/speech/reasons.h"

namespace wits {

// What came of a query, which has `waited` so long for its speaker.
std::string Wording(const Obstacle& outcome, Seconds waited, Seconds now);

// How a rule fared against the best, unless it stood aside.
std::string Wording(const RuleTrace& rule, const RuleTrace& best);
std::string Wording(const Abstention& why, Seconds now);

}  // namespace wits

#endif  // WITS_CORE_EXPLAIN_SPEECH_WORDING_H_
