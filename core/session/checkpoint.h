#ifndef WITS_CORE_SESSION_CHECKPOINT_H_
#define WITS_CORE_SESSION_CHECKPOINT_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace wits {

// The one that is written. All before it are read too.
inline constexpr uint32_t kCheckpointFormat = 2;

// A checkpoint is "WITS", a 32-bit format version, the body's 64-bit length and
// 64-bit hash, and then the body. Numbers are little-endian.
std::string SealCheckpoint(std::string body,
                           uint32_t format = kCheckpointFormat);

struct OpenedCheckpoint {
  uint32_t format;
  std::string_view body;  // Points into the checkpoint.
};

// Takes any format up to the one that is written, or says why it cannot.
absl::StatusOr<OpenedCheckpoint> OpenCheckpoint(std::string_view checkpoint);

}  // namespace wits

#endif  // WITS_CORE_SESSION_CHECKPOINT_H_
