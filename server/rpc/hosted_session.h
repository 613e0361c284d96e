#ifndef WITS_SERVER_RPC_HOSTED_SESSION_H_
#define WITS_SERVER_RPC_HOSTED_SESSION_H_

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/status.h"

#include "proto/codec.h"
#include "server/sessions/session_host.h"

namespace wits {

namespace v1 {
class PlayRequest;
class PlayResponse;
}  // namespace v1

// The server's side of the Play protocol, apart from moving the bytes.
class HostedSession {
 public:
  // `host` must outlive the session.
  explicit HostedSession(SessionHost& host) : host_(host) {}

  // Takes the first request, which has no reply. After an error, here or in
  // Answer, the stream must end.
  absl::Status Open(const v1::PlayRequest& request, const std::string& peer);

  // Takes each later request. Pass the same `reply` to reuse its memory.
  absl::Status Answer(const v1::PlayRequest& request, v1::PlayResponse& reply);

  uint64_t ticks() const { return session_ ? session_->ticks() : 0; }
  uint64_t number() const { return session_ ? session_->number() : 0; }

 private:
  absl::Status Decide(const v1::Tick& message, v1::Decisions& reply);

  SessionHost& host_;
  std::shared_ptr<LiveSession> session_;
  Tick tick_;
  Decisions decisions_;
};

}  // namespace wits

#endif  // WITS_SERVER_RPC_HOSTED_SESSION_H_
