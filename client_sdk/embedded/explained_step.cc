#include "client_sdk/embedded/explained_step.h"

#include <string>
#include <utility>

#include "client_sdk/embedded/default_float_mode.h"
#include "core/base/text.h"
#include "core/explain/json.h"
#include "core/facts/normal_form.h"

namespace wits::sdk {
namespace {

void FillIn(const absl::StatusOr<Account>& account, Explained& question) {
  if (!account.ok()) {
    question.error = std::string(account.status().message());
    return;
  }
  question.text = ToUtf8(ToText(*account)).value_or("");
  question.json = ToJsonLine(*account);
}

// What an overlay asks in every frame needs no copy of the session.
absl::Status StepAndWatch(MovableSession& session, const Tick& tick,
                          Decisions& decisions, Explained& question) {
  Account account;
  absl::Status status =
      session.Step(tick, decisions, question.id, &account.explanation);
  if (account.explanation.exists) {
    FillIn(std::move(account), question);
  } else {
    question.error = Cat("there is no entity ", question.id);
  }
  return status;
}

}  // namespace

absl::Status StepAndExplain(MovableSession& session, const Tick& tick,
                            Decisions& decisions,
                            std::span<Explained> questions,
                            const std::atomic<bool>& stop) {
  if (questions.empty()) return session.Step(tick, decisions);
  const DefaultFloatMode mode;
  if (questions.size() == 1 && questions.front().why_not.empty()) {
    return StepAndWatch(session, tick, decisions, questions.front());
  }
  SavedTick saved = session.SaveTick(tick);
  saved.limits.stop = &stop;
  if (auto status = session.Step(tick, decisions); !status.ok()) return status;
  for (Explained& question : questions) {
    Inquiry inquiry{question.id, question.why_not};
    Normalize(inquiry.about);
    FillIn(Explain(saved, inquiry), question);
  }
  return absl::OkStatus();
}

}  // namespace wits::sdk
