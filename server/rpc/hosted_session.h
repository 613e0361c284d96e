#ifndef WITS_SERVER_RPC_HOSTED_SESSION_H_
#define WITS_SERVER_RPC_HOSTED_SESSION_H_

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/status.h"

#include "core/pack/requirement.h"
#include "server/rpc/options.h"
#include "server/rpc/outbox.h"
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
  // The arguments must outlive the session. Its replies go into `outbox`.
  HostedSession(SessionHost& host, const RpcOptions& options, Outbox& outbox)
      : host_(host), options_(options), outbox_(outbox) {}

  // Takes the first request. After an error, here or in Answer, the stream must
  // end, and nothing else may be called. `stop` is as SessionHost::Open's,
  // and `forwarded` says that the call came through a proxy.
  absl::Status Open(const v1::PlayRequest& request, const std::string& peer,
                    std::shared_ptr<const std::atomic<bool>> stop,
                    bool forwarded = false);

  // Takes each later request.
  absl::Status Answer(const v1::PlayRequest& request);

  // Does what need not hold up a reply: takes checkpoints, and sends them on.
  // Call it once each answer has been written.
  void Upkeep();

  // Whether the stream has reached --max-stream-seconds.
  bool IsOld() const { return std::chrono::steady_clock::now() >= old_at_; }

  // Sends the last checkpoint.
  void HandOff() { SendCheckpoint(Occasion::kLast); }

  // Lets go of the match. Only those below may be called afterwards.
  void Close() { session_.reset(); }

  bool is_open() const { return session_ != nullptr; }
  uint64_t ticks() const { return ticks_; }
  uint64_t number() const { return number_; }
  const std::string& name() const { return name_; }

 private:
  using Time = std::chrono::steady_clock::time_point;

  enum class Occasion : uint8_t { kAsked, kDue, kReload, kLast };

  // A checkpoint that is going out with a part after each tick.
  struct Parts {
    std::string data;
    uint64_t ticks;
    size_t sent;
  };

  void Welcome(const Hello& hello, bool forwarded);
  absl::Status Decide(const v1::PlayRequest& request);
  void SendCheckpoint(Occasion occasion);
  void SendParts();

  SessionHost& host_;
  const RpcOptions& options_;
  Outbox& outbox_;
  std::shared_ptr<LiveSession> session_;
  uint64_t ticks_ = 0;
  uint64_t number_ = 0;
  std::string name_;
  PackRequirement requirement_;
  // The last whose files the client has. Nothing if it is not given packs.
  std::optional<std::string> shared_revision_;
  Decisions decisions_;  // Reused for its memory.

  bool resumable_ = false;
  bool takes_parts_ = false;
  Time old_at_ = Time::max();
  // The next checkpoint waits for both.
  Time checkpoint_at_ = Time::max();
  uint64_t checkpoint_tick_ = 0;
  std::optional<Parts> parts_;
};

}  // namespace wits

#endif  // WITS_SERVER_RPC_HOSTED_SESSION_H_
