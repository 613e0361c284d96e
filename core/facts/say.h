#ifndef WITS_CORE_FACTS_SAY_H_
#define WITS_CORE_FACTS_SAY_H_

#include <cstdint>
#include <string_view>

#include "core/facts/roster.h"

namespace wits {

// A concept that an option or a brain raised. The pack owns the text.
struct Say {
  Row speaker = kNobody;
  std::string_view topic;
  Row target = kNobody;  // Of the option that raised it.
  uint32_t turn = 0;     // Keeps one speaker's in order while they are sorted.
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_SAY_H_
