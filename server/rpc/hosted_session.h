#ifndef WITS_SERVER_RPC_HOSTED_SESSION_H_
#define WITS_SERVER_RPC_HOSTED_SESSION_H_

#include <cstdint>
#include <memory>
#include <optional>

#include "absl/status/status.h"

#include "core/session/session.h"
#include "proto/codec.h"
#include "server/metrics/metrics.h"

namespace wits {

namespace v1 {
class PlayRequest;
class PlayResponse;
}  // namespace v1

// The server's side of the Play protocol, apart from moving the bytes.
class HostedSession {
 public:
  // `metrics` must outlive the session.
  HostedSession(std::shared_ptr<const Pack> pack, const Limits& limits,
                Metrics& metrics);
  HostedSession(const HostedSession&) = delete;
  HostedSession& operator=(const HostedSession&) = delete;
  ~HostedSession();

  // Takes the first request, which has no reply. After an error, here or in
  // Answer, the stream must end.
  absl::Status Open(const v1::PlayRequest& request);

  // Takes each later request. Pass the same `reply` to reuse its memory.
  absl::Status Answer(const v1::PlayRequest& request, v1::PlayResponse& reply);

  uint64_t ticks() const { return ticks_; }

 private:
  absl::Status Decide(const v1::Tick& message, v1::Decisions& reply);

  const std::shared_ptr<const Pack> pack_;
  const Limits limits_;
  Metrics& metrics_;
  std::optional<Session> session_;
  Tick tick_;
  Decisions decisions_;
  uint64_t ticks_ = 0;
  uint32_t npcs_ = 0;  // This session's share of the gauge.
};

}  // namespace wits

#endif  // WITS_SERVER_RPC_HOSTED_SESSION_H_
