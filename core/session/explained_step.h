#ifndef WITS_CORE_SESSION_EXPLAINED_STEP_H_
#define WITS_CORE_SESSION_EXPLAINED_STEP_H_

#include <atomic>
#include <span>

#include "absl/status/statusor.h"

#include "core/explain/explanation.h"
#include "core/session/movable_session.h"

namespace wits {

// A question that comes with a tick, and its answer.
struct Query {
  Inquiry inquiry;
  absl::StatusOr<Account> account = absl::CancelledError();
};

// Steps `session`, and answers `queries`. An error is the step's. Setting
// `stop`, which may be null, cuts the answering short, and is Cancelled.
absl::Status StepAndExplain(MovableSession& session, const Tick& tick,
                            Decisions& decisions, std::span<Query> queries,
                            const std::atomic<bool>* stop);

}  // namespace wits

#endif  // WITS_CORE_SESSION_EXPLAINED_STEP_H_
