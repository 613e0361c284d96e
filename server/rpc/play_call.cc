#include "server/rpc/play_call.h"

#include <algorithm>
#include <climits>
#include <utility>

#include "core/base/text.h"
#include "proto/stack_arena.h"
#include "server/log.h"
#include "server/rpc/request_parser.h"
#include "wits/v1/service.pb.h"

namespace wits {
namespace {

// After the last checkpoint the client is left to close the stream, since a
// proxy may drop what it still holds of one that the server resets.
constexpr std::chrono::milliseconds kLinger{500};

StreamEnd EndOf(const absl::Status& status, const Verdicts& verdicts) {
  if (status.ok()) return StreamEnd::kFinished;
  if (status == verdicts.too_old) return StreamEnd::kMoved;
  if (absl::IsCancelled(status)) return StreamEnd::kCancelled;
  if (absl::IsResourceExhausted(status)) return StreamEnd::kLimit;
  if (absl::IsDeadlineExceeded(status)) return StreamEnd::kTimeout;
  if (absl::IsUnavailable(status)) return StreamEnd::kShutdown;
  if (absl::IsUnauthenticated(status) || absl::IsFailedPrecondition(status)) {
    return StreamEnd::kRefused;
  }
  return StreamEnd::kProtocol;
}

}  // namespace

Verdicts::Verdicts(const RpcOptions& options)
    : late_hello(absl::DeadlineExceededError(
          Cat("no first message came within ", options.hello_timeout.count(),
              " ms; raise --hello-timeout"))),
      late_write(absl::DeadlineExceededError(
          Cat("the client read no reply for ", options.write_timeout.count(),
              " ms; read while writing, or raise --write-timeout"))),
      stopping(absl::UnavailableError("the server is stopping")),
      too_old(absl::UnavailableError(
          "the stream has reached --max-stream-seconds; go on from its last "
          "checkpoint")) {}

PlayCall::PlayCall(const Server& server, Watchdog::Watch& watch,
                   SessionSeats::Seat& seat, Peer peer)
    : server_(server), watch_(watch), seat_(seat), peer_(std::move(peer)) {
  watch_.Arm(server_.options.hello_timeout, server_.verdicts.late_hello);
  watch_.EnterLobby();
}

void PlayCall::Take(const absl::StatusOr<std::string_view>& bytes) {
  if (!ending_.ok()) {
    over_ |= !bytes.ok();
    return;
  }
  ending_ = bytes.status();
  if (ending_.ok()) ending_ = seat_.Take();
  if (ending_.ok()) ending_ = Parse(*bytes);
  over_ = !ending_.ok();
  if (!absl::IsOutOfRange(bytes.status())) return;
  ending_ =
      pieces_.empty()
          ? absl::OkStatus()
          : absl::CancelledError("the stream ended before the last piece");
}

absl::Status PlayCall::Parse(std::string_view bytes) {
  const RpcOptions& options = server_.options;
  received_ = std::chrono::steady_clock::now();
  watch_.Disarm();
  watch_.LeaveLobby();
  StackArena arena;
  auto& request = arena.Make<v1::PlayRequest>();
  if (auto status = ParseRequest(bytes, options.limits, request);
      !status.ok()) {
    return status;
  }
  if (!request.has_piece()) {
    if (pieces_.empty()) return Act(request);
    return absl::InvalidArgumentError(
        "a request came between the pieces of another");
  }

  const size_t most = std::min<size_t>(
      std::max(options.limits.bytes, options.max_message_bytes), INT_MAX);
  if (pieces_.size() + request.piece().data().size() > most) {
    return absl::ResourceExhaustedError(
        Cat("the pieces of a request come to more than ", most >> 20,
            " MB; raise --max-session-mb"));
  }
  pieces_ += request.piece().data();
  if (!request.piece().last()) {
    if (!session_.is_open()) {
      watch_.Arm(options.hello_timeout, server_.verdicts.late_hello);
    }
    return absl::OkStatus();
  }
  absl::Status status =
      ParseRequest(std::exchange(pieces_, {}), options.limits, request);
  return status.ok() ? Act(request) : status;
}

absl::Status PlayCall::Act(const v1::PlayRequest& request) {
  if (!session_.is_open()) {
    peer_.send_headers();
    if (auto status = session_.Open(request, peer_.address, watch_.stop(),
                                    peer_.forwarded);
        !status.ok()) {
      return status;
    }
    Log(Severity::kInfo, "session opened",
        {{"session", session_.number()},
         {"match", session_.name()},
         {"peer", peer_.address}});
    return absl::OkStatus();
  }
  if (auto status = watch_.Work([&] { return session_.Answer(request); });
      !status.ok()) {
    return absl::IsCancelled(status) && watch_.hurried()
               ? server_.verdicts.stopping
               : status;
  }
  answered_ = request.has_tick() ? Answered::kTick : Answered::kSave;
  return absl::OkStatus();
}

std::optional<std::string> PlayCall::NextReply() {
  if (outbox_.empty() && answered_ != Answered::kNothing) FollowAnswer();
  if (!outbox_.empty()) return outbox_.Take();
  if (lingers_for_ != nullptr)
    watch_.Arm(kLinger, *std::exchange(lingers_for_, nullptr));
  return std::nullopt;
}

void PlayCall::FollowAnswer() {
  if (std::exchange(answered_, Answered::kNothing) == Answered::kTick) {
    server_.host.metrics().TickAnswered(std::chrono::steady_clock::now() -
                                        received_);
  }
  // The next tick would be stopped too, and the session lost with it.
  if (watch_.hurried()) Leave(server_.verdicts.stopping);
  if (session_.IsOld()) Leave(server_.verdicts.too_old);
  if (ending_.ok()) session_.Upkeep();
}

void PlayCall::Leave(const absl::Status& why) {
  if (over_ || !ending_.ok()) return;
  ending_ = why;
  lingers_for_ = &why;
  if (session_.is_open()) session_.HandOff();
}

void PlayCall::Break() {
  ending_.Update(absl::CancelledError());
  over_ = true;
  answered_ = Answered::kNothing;
  outbox_ = {};
}

absl::Status PlayCall::Close() {
  session_.Close();
  // A read or a write that the watchdog broke off does not know why.
  if (ending_.ok() || absl::IsCancelled(ending_)) {
    if (absl::Status verdict = watch_.verdict(); !verdict.ok()) return verdict;
  }
  return ending_;
}

void PlayCall::Report(const absl::Status& status) const {
  const StreamEnd end = EndOf(status, server_.verdicts);
  server_.host.metrics().StreamEnded(end);
  const bool fault = end == StreamEnd::kProtocol || end == StreamEnd::kLimit ||
                     end == StreamEnd::kTimeout || end == StreamEnd::kRefused;
  Log(fault ? Severity::kWarning : Severity::kInfo, "stream ended",
      {{"session", session_.number()},
       {"match", session_.name()},
       {"peer", peer_.address},
       {"reason", NameOf(end)},
       {"ticks", session_.ticks()},
       {"detail", std::string(status.message())}});
}

}  // namespace wits
