#include "server/rpc/hosted_session.h"

#include <malloc.h>

#include <string_view>
#include <utility>

#include "core/base/match_name.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "proto/codec.h"
#include "proto/pieces.h"
#include "server/rpc/pack_sharing.h"
#include "server/rpc/questions.h"
#include "wits/v1/service.pb.h"

namespace wits {
namespace {

constexpr int kMostQuestions = 16;

}  // namespace

HostedSession::HostedSession(SessionHost& host, const RpcOptions& options,
                             Writer write)
    : host_(host),
      options_(options),
      write_(std::move(write)),
      reply_(std::make_unique<v1::PlayResponse>()) {}

HostedSession::~HostedSession() = default;

absl::Status HostedSession::Open(const v1::PlayRequest& request,
                                 const std::string& peer,
                                 std::shared_ptr<const std::atomic<bool>> stop,
                                 bool forwarded) {
  if (!request.has_hello()) {
    return absl::InvalidArgumentError(
        R"(the first message must be a hello, such as {"hello":{"seed":1}})");
  }
  Hello hello;
  Decode(request.hello(), hello);
  if (auto status = CheckMatchName(hello.match); !status.ok()) return status;
  if (hello.wants_pack && !hello.resumable) {
    return absl::InvalidArgumentError(
        "a hello with wants_pack must be resumable too");
  }
  requirement_ = {std::move(hello.pack), std::move(hello.version)};
  const std::shared_ptr<const Pack> pack = host_.packs().Current()->pack;
  if (auto status = requirement_.Check(*pack); !status.ok()) return status;

  names_ = std::move(hello.names);
  language_ = hello.language;
  stop_ = std::move(stop);
  auto session =
      host_.Open({hello.seed, names_, std::move(hello.checkpoint), language_},
                 peer, stop_, hello.match);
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
  return Welcome(hello, forwarded);
}

absl::Status HostedSession::Welcome(const Hello& hello, bool forwarded) {
  const std::shared_ptr<const Pack> pack = session_->pack();
  v1::PlayResponse reply;
  v1::Welcome& welcome = *reply.mutable_welcome();
  welcome.set_revision(pack->revision());
  welcome.set_engine(WITS_VERSION);
  welcome.set_match(session_->name());
  if (!hello.wants_pack) return Send(reply);

  welcome.set_pack_withheld(
      std::string(WhyPackIsWithheld(options_, forwarded)));
  if (!welcome.pack_withheld().empty()) return Send(reply);
  shared_revision_ = pack->revision();
  if (hello.held_revision != pack->revision()) {
    Encode(*pack, *welcome.mutable_pack());
  }
  v1::SessionLimits& limits = *welcome.mutable_limits();
  limits.set_entities(options_.limits.entities);
  limits.set_keys(options_.limits.keys);
  limits.set_bytes(options_.limits.bytes);
  return Send(reply);
}

absl::Status HostedSession::Answer(const v1::PlayRequest& request,
                                   size_t bytes) {
  if (request.questions_size() > (request.has_tick() ? kMostQuestions : 0)) {
    return absl::InvalidArgumentError(
        Cat("questions go with a tick, and it may have ", kMostQuestions));
  }
  switch (request.request_case()) {
    case v1::PlayRequest::kTick:
      return Decide(request, bytes);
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

absl::Status HostedSession::Decide(const v1::PlayRequest& request,
                                   size_t bytes) {
  const v1::Tick& message = request.tick();
  if (session_->FollowReload()) {
    absl::Status status = requirement_.Check(*session_->pack());
    // Ahead of the new pack's first decisions, so that a replay never spans
    // two.
    if (status.ok() && pacer_) status = SendCheckpoint(Occasion::kUnasked);
    if (!status.ok()) return status;
  }
  Decode(message, tick_);
  if (auto status = StepAndAnswer(request); !status.ok()) return status;
  names_.insert(names_.end(), tick_.names.begin(), tick_.names.end());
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

absl::Status HostedSession::StepAndAnswer(const v1::PlayRequest& request) {
  reply_->clear_answers();
  if (request.questions().empty()) return session_->Step(tick_, decisions_);
  SavedTick saved{.pack = session_->pack(),
                  .checkpoint = session_->Save(),
                  .names = names_,
                  .tick = tick_,
                  .limits = options_.limits,
                  .language = language_};
  saved.limits.stop = stop_.get();
  if (auto status = session_->Step(tick_, decisions_); !status.ok()) {
    return status;
  }
  for (const v1::Question& question : request.questions()) {
    AnswerQuestion(saved, question, *reply_->add_answers());
  }
  // A search for the smallest change takes a stopped trial for a lost one.
  return stop_ && *stop_ ? absl::CancelledError() : absl::OkStatus();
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
  const std::shared_ptr<const Pack> pack = session_->pack();
  checkpoint.set_revision(pack->revision());
  if (shared_revision_ && *shared_revision_ != pack->revision()) {
    shared_revision_ = pack->revision();
    Encode(*pack, *checkpoint.mutable_pack());
  }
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
