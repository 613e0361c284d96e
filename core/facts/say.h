#ifndef WITS_CORE_FACTS_SAY_H_
#define WITS_CORE_FACTS_SAY_H_

#include <string_view>

#include "core/facts/roster.h"

namespace wits {

// A concept that an option or a brain raised. The pack owns the text.
struct Say {
  Row speaker = kNobody;
  std::string_view topic;
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_SAY_H_
