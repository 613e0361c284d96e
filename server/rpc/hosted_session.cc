#include "server/rpc/hosted_session.h"

#include <malloc.h>

#include <string_view>
#include <utility>

#include "core/base/random.h"
#include "proto/codec.h"
#include "proto/pieces.h"
#include "wits/v1/service.pb.h"

namespace wits {

HostedSession::HostedSession(SessionHost& host, const RpcOptions& options,
                             Writer write)
    : host_(host),
      options_(options),
      write_(std::move(write)),
      reply_(std::make_unique<v1::PlayResponse>()) {}

HostedSession::~HostedSession() = default;

absl::Status HostedSession::Open(
    const v1::PlayRequest& request, const std::string& peer,
    std::shared_ptr<const std::atomic<bool>> stop) {
  if (!request.has_hello()) {
    return absl::InvalidArgumentError(
        R"(the first message must be a hello, such as {"hello":{"seed":1}})");
  }
  Hello hello;
  Decode(request.hello(), hello);
  requirement_ = {std::move(hello.pack), std::move(hello.version)};
  const std::shared_ptr<const Pack> pack = host_.packs().Current()->pack;
  if (auto status = requirement_.Check(*pack); !status.ok()) return status;

  auto session = host_.Open({hello.seed, std::move(hello.names),
                             std::move(hello.checkpoint), hello.language},
                            peer, std::move(stop));
  if (!session.ok()) return session.status();
  // A reload may have come in between.
  if (auto status = requirement_.Check(*(*session)->pack()); !status.ok())
    return status;
  session_ = *std::move(session);
  if (!hello.resumable) return absl::OkStatus();

  const double chance = Random(session_->number()).Uniform();
  pacer_.emplace(options_.checkpoint_interval, (1 + chance) / 2);
  if (options_.max_stream_age.count() > 0) {
    // Streams that began together should not all move together.
    old_at_ = std::chrono::steady_clock::now() +
              std::chrono::duration_cast<std::chrono::nanoseconds>(
                  options_.max_stream_age * (1 - chance / 5));
  }
  v1::PlayResponse reply;
  reply.mutable_welcome()->set_revision(session_->pack()->revision());
  reply.mutable_welcome()->set_engine(WITS_VERSION);
  return Send(reply);
}

absl::Status HostedSession::Answer(const v1::PlayRequest& request,
                                   size_t bytes) {
  switch (request.request_case()) {
    case v1::PlayRequest::kTick:
      return Decide(request.tick(), bytes);
    case v1::PlayRequest::kSave:
      return SendCheckpoint(Occasion::kAsked);
    case v1::PlayRequest::kHello:
      return absl::InvalidArgumentError(
          "a stream takes one hello; open another for a new session");
    default:
      return absl::InvalidArgumentError(
          "a message after the hello must be a tick or a save");
  }
}

absl::Status HostedSession::Decide(const v1::Tick& message, size_t bytes) {
  if (session_->FollowReload()) {
    absl::Status status = requirement_.Check(*session_->pack());
    // Ahead of the new pack's first decisions, so that a replay never spans
    // two.
    if (status.ok() && pacer_) status = SendCheckpoint(Occasion::kUnasked);
    if (!status.ok()) return status;
  }
  Decode(message, tick_);
  if (auto status = session_->Step(tick_, decisions_); !status.ok()) {
    return status;
  }
  // Ticks of ever new shapes would each leave their memory in it.
  bytes_through_tick_ += bytes;
  if (bytes_through_tick_ > options_.limits.bytes / 16) {
    tick_ = {};
    bytes_through_tick_ = 0;
  }
  Encode(decisions_, *reply_->mutable_decisions());
  absl::Status status = Send(*reply_);
  if (orders_.IsOver(decisions_.orders.size() + message.entities_size())) {
    tick_ = {};
    decisions_ = {};
    reply_ = std::make_unique<v1::PlayResponse>();
    outgrew_ = true;
  }
  return status;
}

absl::Status HostedSession::Upkeep() {
  absl::Status status;
  if (pacer_ && pacer_->IsDue()) status = SendCheckpoint(Occasion::kUnasked);
  // glibc would keep those pages, which can be half of a large match's memory.
  if (std::exchange(outgrew_, false)) malloc_trim(0);
  return status;
}

absl::Status HostedSession::HandOff() {
  return SendCheckpoint(Occasion::kLast);
}

absl::Status HostedSession::SendCheckpoint(Occasion occasion) {
  if (pacer_) pacer_->Begin();
  v1::PlayResponse reply;
  v1::Checkpoint& checkpoint = *reply.mutable_checkpoint();
  checkpoint.set_data(session_->Save());
  checkpoint.set_ticks(session_->ticks());
  checkpoint.set_revision(session_->pack()->revision());
  checkpoint.set_unasked(occasion != Occasion::kAsked);
  checkpoint.set_last(occasion == Occasion::kLast);
  outgrew_ |= checkpoint.data().size() > 2 * kPieceBytes;
  absl::Status status = Send(reply);
  if (pacer_) pacer_->End();
  return status;
}

absl::Status HostedSession::Send(const v1::PlayResponse& reply) {
  if (!pacer_ || reply.ByteSizeLong() <= kPieceBytes) {
    return write_(reply) ? absl::OkStatus() : absl::CancelledError();
  }
  const std::string whole = reply.SerializeAsString();
  v1::PlayResponse part;
  for (std::string_view rest = whole; !rest.empty();) {
    CutPiece(rest, *part.mutable_piece());
    if (!write_(part)) return absl::CancelledError();
  }
  return absl::OkStatus();
}

}  // namespace wits
