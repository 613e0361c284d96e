#ifndef WITS_CORE_SESSION_CHECKPOINT_H_
#define WITS_CORE_SESSION_CHECKPOINT_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace wits {

// A checkpoint is "WITS", a 32-bit format version, the body's 64-bit length and
// 64-bit hash, and then the body. Numbers are little-endian.
std::string SealCheckpoint(std::string body);

// The body, which points into `checkpoint`, or why it cannot be used.
absl::StatusOr<std::string_view> OpenCheckpoint(std::string_view checkpoint);

}  // namespace wits

#endif  // WITS_CORE_SESSION_CHECKPOINT_H_
