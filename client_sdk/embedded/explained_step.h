#ifndef WITS_CLIENT_SDK_EMBEDDED_EXPLAINED_STEP_H_
#define WITS_CLIENT_SDK_EMBEDDED_EXPLAINED_STEP_H_

#include <atomic>
#include <span>

#include "absl/status/status.h"

#include "core/session/movable_session.h"
#include "wits/client.h"

namespace wits::sdk {

// Steps `session`, and fills in the answers to `questions`. An error is the
// step's. Setting `stop` cuts the answering short.
absl::Status StepAndExplain(MovableSession& session, const Tick& tick,
                            Decisions& decisions,
                            std::span<Explained> questions,
                            const std::atomic<bool>& stop);

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_EMBEDDED_EXPLAINED_STEP_H_
