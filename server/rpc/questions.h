// The requests that change nothing.
#ifndef WITS_SERVER_RPC_QUESTIONS_H_
#define WITS_SERVER_RPC_QUESTIONS_H_

#include <atomic>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace wits {

class SessionHost;
struct Account;

namespace v1 {
class Answer;
class ExplainRequest;
class ExplainResponse;
class MatchRequest;
class MatchResponse;
}  // namespace v1

absl::Status AnswerMatch(SessionHost& host, const v1::MatchRequest& request,
                         v1::MatchResponse& reply);

// Returns Cancelled soon after `stop` is set.
absl::Status AnswerExplain(SessionHost& host, const v1::ExplainRequest& request,
                           const std::atomic<bool>& stop,
                           v1::ExplainResponse& reply);

// Within a Play stream, a failure to explain is part of the answer.
void Encode(const absl::StatusOr<Account>& account, v1::Answer& answer);

}  // namespace wits

#endif  // WITS_SERVER_RPC_QUESTIONS_H_
