#ifndef WITS_CORE_BASE_MATCH_NAME_H_
#define WITS_CORE_BASE_MATCH_NAME_H_

#include <string_view>

#include "absl/status/status.h"

namespace wits {

// InvalidArgument, unless `name` is short UTF-8 with no control character, and
// so fit for a log, a list or a terminal. Empty is allowed, and means none.
absl::Status CheckMatchName(std::string_view name);

}  // namespace wits

#endif  // WITS_CORE_BASE_MATCH_NAME_H_
