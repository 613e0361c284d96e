#ifndef WITS_CORE_LINT_SURVEY_H_
#define WITS_CORE_LINT_SURVEY_H_

#include <cstdint>
#include <vector>

#include "core/lint/checks.h"

// Lists of what a pack holds, which several checks need.

namespace wits {

// The criteria that rules have, with their members, each once.
std::vector<uint32_t> CriteriaOfRules(const ResponseSpec& spec);

// Those, and the criteria that expressions name.
std::vector<uint32_t> CriteriaInUse(const Review& review);

// Of every state, exit, option and step, as written.
std::vector<const EffectsSpec*> AllEffects(const NpcSpec& npcs);

}  // namespace wits

#endif  // WITS_CORE_LINT_SURVEY_H_
