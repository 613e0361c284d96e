#include "core/session/explained_step.h"

#include <utility>

#include "core/base/text.h"
#include "core/session/why_not.h"

namespace wits {
namespace {

// What an overlay asks in every frame needs no copy of the session.
absl::Status StepAndWatch(MovableSession& session, const Tick& tick,
                          Decisions& decisions, Query& query) {
  Account account;
  absl::Status status =
      session.Step(tick, decisions, query.inquiry.id, &account.explanation);
  if (account.explanation.exists) {
    query.account = std::move(account);
  } else {
    query.account =
        absl::NotFoundError(Cat("there is no entity ", query.inquiry.id));
  }
  return status;
}

}  // namespace

absl::Status StepAndExplain(MovableSession& session, const Tick& tick,
                            Decisions& decisions, std::span<Query> queries,
                            const std::atomic<bool>* stop) {
  if (queries.empty()) return session.Step(tick, decisions);
  if (queries.size() == 1 && queries.front().inquiry.about.empty()) {
    return StepAndWatch(session, tick, decisions, queries.front());
  }
  SavedTick saved = session.SaveTick(tick);
  saved.limits.stop = stop;
  if (auto status = session.Step(tick, decisions); !status.ok()) return status;
  for (auto& [inquiry, account] : queries) account = Explain(saved, inquiry);
  // A search for the smallest change takes a stopped trial for a lost one.
  return stop != nullptr && *stop ? absl::CancelledError() : absl::OkStatus();
}

}  // namespace wits
