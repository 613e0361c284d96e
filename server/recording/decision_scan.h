#ifndef WITS_SERVER_RECORDING_DECISION_SCAN_H_
#define WITS_SERVER_RECORDING_DECISION_SCAN_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

#include "server/recording/history.h"

namespace wits {

// Shows `visit` each tick's number and decisions, from `first` to `last` or to
// the end. It needs no engine, and so is much quicker than a Player.
absl::Status ScanDecisions(
    History& history, uint64_t first, uint64_t last,
    absl::FunctionRef<void(uint64_t, const Decisions&)> visit);

}  // namespace wits

#endif  // WITS_SERVER_RECORDING_DECISION_SCAN_H_
