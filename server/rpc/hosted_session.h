#ifndef WITS_SERVER_RPC_HOSTED_SESSION_H_
#define WITS_SERVER_RPC_HOSTED_SESSION_H_

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"

#include "core/pack/requirement.h"
#include "server/rpc/burst_watch.h"
#include "server/rpc/checkpoint_pacer.h"
#include "server/rpc/options.h"
#include "server/sessions/session_host.h"

namespace wits {

struct Hello;

namespace v1 {
class PlayRequest;
class PlayResponse;
}  // namespace v1

// The server's side of the Play protocol, apart from moving the bytes. For one
// thread at a time.
class HostedSession {
 public:
  // Writes one message. False means that the stream is broken.
  using Writer = std::function<bool(const v1::PlayResponse&)>;

  // `host` and `options` must outlive the session.
  HostedSession(SessionHost& host, const RpcOptions& options, Writer write);
  ~HostedSession();

  // Takes the first request. After an error, here or in Answer, the stream must
  // end, and nothing else may be called. `stop` is as SessionHost::Open's,
  // and `forwarded` says that the call came through a proxy.
  absl::Status Open(const v1::PlayRequest& request, const std::string& peer,
                    std::shared_ptr<const std::atomic<bool>> stop,
                    bool forwarded = false);

  // Takes each later request, which took `bytes` on the wire.
  absl::Status Answer(const v1::PlayRequest& request, size_t bytes);

  // Sends a checkpoint if one is due, and gives spare memory back. Call it
  // after each answer.
  absl::Status Upkeep();

  // Whether the stream has reached --max-stream-seconds.
  bool IsOld() const { return std::chrono::steady_clock::now() >= old_at_; }

  // Sends the last checkpoint.
  absl::Status HandOff();

  bool is_open() const { return session_ != nullptr; }
  uint64_t ticks() const { return session_ ? session_->ticks() : 0; }
  uint64_t number() const { return session_ ? session_->number() : 0; }
  std::string name() const { return session_ ? session_->name() : ""; }

 private:
  enum class Occasion : uint8_t { kAsked, kUnasked, kLast };

  absl::Status Welcome(const Hello& hello, bool forwarded);
  absl::Status Decide(const v1::PlayRequest& request, size_t bytes);
  absl::Status StepAndAnswer(const v1::PlayRequest& request);
  absl::Status SendCheckpoint(Occasion occasion);
  absl::Status Send(const v1::PlayResponse& reply);

  SessionHost& host_;
  const RpcOptions& options_;
  const Writer write_;
  std::shared_ptr<LiveSession> session_;
  PackRequirement requirement_;

  // To run a tick again, for its questions.
  std::vector<std::string> names_;
  std::string language_;
  std::shared_ptr<const std::atomic<bool>> stop_;

  // The last whose files the client has. Nothing if it is not given packs.
  std::optional<std::string> shared_revision_;

  // Only for a resumable stream.
  std::optional<CheckpointPacer> pacer_;
  std::chrono::steady_clock::time_point old_at_ =
      std::chrono::steady_clock::time_point::max();

  // Reused for their memory.
  Tick tick_;
  size_t bytes_through_tick_ = 0;
  Decisions decisions_;
  std::unique_ptr<v1::PlayResponse> reply_;
  BurstWatch orders_;
  bool outgrew_ = false;  // Large buffers have just been freed.
};

}  // namespace wits

#endif  // WITS_SERVER_RPC_HOSTED_SESSION_H_
