// The calls that take one request and change nothing.
#ifndef WITS_SERVER_RPC_QUESTIONS_H_
#define WITS_SERVER_RPC_QUESTIONS_H_

#include <atomic>

#include "absl/status/status.h"

namespace wits {

class SessionHost;

namespace v1 {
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

}  // namespace wits

#endif  // WITS_SERVER_RPC_QUESTIONS_H_
