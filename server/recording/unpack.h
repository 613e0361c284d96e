#ifndef WITS_SERVER_RECORDING_UNPACK_H_
#define WITS_SERVER_RECORDING_UNPACK_H_

#include <string>
#include <vector>

#include "absl/status/status.h"

#include "core/facts/tick.h"

namespace wits {

// Rewrites the packed part of `tick` as facts by name, which decide the same.
// `names` are the stream's until then, and gain the tick's.
absl::Status Unpack(Tick& tick, std::vector<std::string>& names);

}  // namespace wits

#endif  // WITS_SERVER_RECORDING_UNPACK_H_
