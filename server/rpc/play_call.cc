#include "server/rpc/play_call.h"

#include <algorithm>
#include <climits>
#include <utility>

#include "core/base/text.h"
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

PlayCall::PlayCall(const Server& server, PlayStream& stream,
                   Watchdog::Watch& watch, std::string peer)
    : server_(server),
      stream_(stream),
      watch_(watch),
      peer_(std::move(peer)),
      session_(server.host, server.options,
               [this](const v1::PlayResponse& reply) {
                 watch_.Arm(server_.options.write_timeout,
                            server_.verdicts.late_write);
                 const bool written = stream_.Write(reply);
                 watch_.Disarm();
                 return written;
               }) {}

absl::Status PlayCall::Run() {
  absl::Status status;
  {
    SessionSeats::Seat seat(server_.seats, [this] {
      draining_ = true;
      const std::lock_guard lock(turn_);
      Leave(server_.verdicts.stopping);
    });
    status = Converse(seat);
  }
  // A read or a write that the watchdog broke off does not know why.
  if (status.ok() || absl::IsCancelled(status)) {
    if (absl::Status verdict = watch_.verdict(); !verdict.ok()) {
      return verdict;
    }
  }
  return status;
}

absl::Status PlayCall::Converse(SessionSeats::Seat& seat) {
  watch_.Arm(server_.options.hello_timeout, server_.verdicts.late_hello);
  watch_.EnterLobby();
  while (true) {
    const absl::StatusOr<std::string_view> bytes = stream_.Read();
    const std::lock_guard lock(turn_);
    // A flood of ticks could keep the drain's thread from its turn.
    if (draining_) Leave(server_.verdicts.stopping);
    if (!ending_.ok()) {
      if (bytes.ok()) continue;
      return ending_;
    }
    absl::Status status = bytes.status();
    if (status.ok()) status = seat.Take();
    if (status.ok()) status = Take(*bytes);
    if (status.ok()) continue;

    ending_ = status;
    if (!absl::IsOutOfRange(bytes.status())) return status;
    if (pieces_.empty()) return absl::OkStatus();
    return absl::CancelledError("the stream ended before the last piece");
  }
}

absl::Status PlayCall::Take(std::string_view bytes) {
  const RpcOptions& options = server_.options;
  received_ = std::chrono::steady_clock::now();
  watch_.Disarm();
  watch_.LeaveLobby();
  v1::PlayRequest request;
  if (auto status = ParseRequest(bytes, options.limits, request);
      !status.ok()) {
    return status;
  }
  if (!request.has_piece()) {
    if (pieces_.empty()) return Act(request, bytes.size());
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
  const size_t size = pieces_.size();
  absl::Status status =
      ParseRequest(std::exchange(pieces_, {}), options.limits, request);
  return status.ok() ? Act(request, size) : status;
}

absl::Status PlayCall::Act(const v1::PlayRequest& request, size_t bytes) {
  if (!session_.is_open()) {
    watch_.Arm(server_.options.write_timeout, server_.verdicts.late_write);
    stream_.SendHeaders();
    watch_.Disarm();
    if (auto status =
            session_.Open(request, peer_, watch_.stop(), stream_.IsForwarded());
        !status.ok()) {
      return status;
    }
    Log(Severity::kInfo, "session opened",
        {{"session", session_.number()},
         {"match", session_.name()},
         {"peer", peer_}});
    return absl::OkStatus();
  }

  if (auto status =
          watch_.Work([&] { return session_.Answer(request, bytes); });
      !status.ok()) {
    return absl::IsCancelled(status) && watch_.hurried()
               ? server_.verdicts.stopping
               : status;
  }
  if (request.has_tick()) {
    server_.host.metrics().TickAnswered(std::chrono::steady_clock::now() -
                                        received_);
  }
  // The next tick would be stopped too, and the session lost with it.
  const bool hurried = watch_.hurried();
  if (!hurried && !session_.IsOld()) return session_.Upkeep();
  Leave(hurried ? server_.verdicts.stopping : server_.verdicts.too_old);
  return absl::OkStatus();
}

void PlayCall::Leave(const absl::Status& why) {
  if (!ending_.ok()) return;
  ending_ = why;
  // A client that does not get it still has the checkpoint before.
  if (session_.is_open()) session_.HandOff().IgnoreError();
  watch_.Arm(kLinger, why);
}

void PlayCall::Report(const absl::Status& status) const {
  const StreamEnd end = EndOf(status, server_.verdicts);
  server_.host.metrics().StreamEnded(end);
  const bool fault = end == StreamEnd::kProtocol || end == StreamEnd::kLimit ||
                     end == StreamEnd::kTimeout || end == StreamEnd::kRefused;
  Log(fault ? Severity::kWarning : Severity::kInfo, "stream ended",
      {{"session", session_.number()},
       {"match", session_.name()},
       {"peer", peer_},
       {"reason", NameOf(end)},
       {"ticks", session_.ticks()},
       {"detail", std::string(status.message())}});
}

}  // namespace wits
