#ifndef WITS_SERVER_SCENARIOS_SAVED_MOMENT_H_
#define WITS_SERVER_SCENARIOS_SAVED_MOMENT_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

#include "core/facts/tick.h"

namespace wits {

// A tick of a match and the session just before it, for a scenario to start
// with.
struct SavedMoment {
  std::string checkpoint;
  Tick tick;  // Not packed.
};

// A keyframe and a tick as a recording has them, in Base64.
std::string EncodeMoment(const SavedMoment& moment);
// Passes over white space. InvalidArgument if it is not as it was written.
absl::StatusOr<SavedMoment> DecodeMoment(std::string_view text);

}  // namespace wits

#endif  // WITS_SERVER_SCENARIOS_SAVED_MOMENT_H_
