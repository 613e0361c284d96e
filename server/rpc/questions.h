// The requests that change nothing.
#ifndef WITS_SERVER_RPC_QUESTIONS_H_
#define WITS_SERVER_RPC_QUESTIONS_H_

#include <atomic>

#include "absl/status/status.h"

namespace wits {

class SessionHost;
struct SavedTick;

namespace v1 {
class Answer;
class ExplainRequest;
class ExplainResponse;
class MatchRequest;
class MatchResponse;
class Question;
}  // namespace v1

absl::Status AnswerMatch(SessionHost& host, const v1::MatchRequest& request,
                         v1::MatchResponse& reply);

// Returns Cancelled soon after `stop` is set.
absl::Status AnswerExplain(SessionHost& host, const v1::ExplainRequest& request,
                           const std::atomic<bool>& stop,
                           v1::ExplainResponse& reply);

// The same within a Play stream, where a failure is part of the answer.
void AnswerQuestion(const SavedTick& saved, const v1::Question& question,
                    v1::Answer& answer);

}  // namespace wits

#endif  // WITS_SERVER_RPC_QUESTIONS_H_
