#include "client_sdk/embedded/explained_step.h"

#include <string>
#include <utility>
#include <vector>

#include "client_sdk/embedded/default_float_mode.h"
#include "core/base/text.h"
#include "core/explain/json.h"
#include "core/facts/normal_form.h"
#include "core/session/explained_step.h"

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

}  // namespace

absl::Status StepAndExplain(MovableSession& session, const Tick& tick,
                            Decisions& decisions,
                            std::span<Explained> questions,
                            const std::atomic<bool>& stop) {
  if (questions.empty()) return session.Step(tick, decisions);
  const DefaultFloatMode mode;
  std::vector<Query> queries;
  for (const Explained& question : questions) {
    queries.push_back({{question.id, question.why_not}});
    Normalize(queries.back().inquiry.about);
  }
  absl::Status status =
      wits::StepAndExplain(session, tick, decisions, queries, &stop);
  for (size_t i = 0; i < queries.size() && status.ok(); ++i)
    FillIn(queries[i].account, questions[i]);
  return status;
}

}  // namespace wits::sdk
