#include "server/rpc/hosted_session.h"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/base/match_name.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/base/typed_text.h"
#include "proto/codec.h"
#include "proto/pieces.h"
#include "proto/stack_arena.h"
#include "server/rpc/pack_sharing.h"
#include "server/rpc/questions.h"
#include "wits/v1/service.pb.h"

namespace wits {
namespace {

constexpr int kMostQuestions = 16;

// A checkpoint is spread over this many ticks, or fewer if each then carries
// the least. The next is not taken sooner, which bounds their share of the CPU.
constexpr size_t kMostParts = 16;
constexpr size_t kLeastPartBytes = size_t{64} << 10;

size_t BytesPerTick(const std::string& checkpoint) {
  return std::max(kLeastPartBytes, checkpoint.size() / kMostParts + 1);
}

}  // namespace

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

  auto session = host_.Open({hello.seed, std::move(hello.names),
                             std::move(hello.checkpoint), hello.language},
                            peer, std::move(stop), hello.match);
  if (!session.ok()) return session.status();
  // A reload may have come in between.
  if (auto status = requirement_.Check(*(*session)->pack()); !status.ok())
    return status;
  session_ = *std::move(session);
  number_ = session_->number();
  name_ = session_->name();
  if (!hello.resumable) return absl::OkStatus();

  resumable_ = true;
  takes_parts_ = hello.takes_parts;
  outbox_.AllowPieces();
  // Streams that began together should not all save, or move, together.
  const auto soon = [chance = Random(number_).Uniform()](
                        std::chrono::milliseconds time, double spread) {
    if (time.count() == 0) return Time::max();
    return std::chrono::steady_clock::now() +
           std::chrono::duration_cast<std::chrono::nanoseconds>(
               time * (1 - chance * spread));
  };
  checkpoint_at_ = soon(options_.checkpoint_interval, 1);
  old_at_ = soon(options_.max_stream_age, 1.0 / 5);
  Welcome(hello, forwarded);
  return absl::OkStatus();
}

void HostedSession::Welcome(const Hello& hello, bool forwarded) {
  const std::shared_ptr<const Pack> pack = session_->pack();
  v1::PlayResponse reply;
  v1::Welcome& welcome = *reply.mutable_welcome();
  welcome.set_revision(pack->revision());
  welcome.set_engine(WITS_VERSION);
  welcome.set_match(session_->name());
  if (!hello.wants_pack) return outbox_.Add(reply);

  welcome.set_pack_withheld(
      std::string(WhyPackIsWithheld(options_, forwarded)));
  if (!welcome.pack_withheld().empty()) return outbox_.Add(reply);
  shared_revision_ = pack->revision();
  if (hello.held_revision != pack->revision()) {
    Encode(*pack, *welcome.mutable_pack());
  }
  v1::SessionLimits& limits = *welcome.mutable_limits();
  limits.set_entities(options_.limits.entities);
  limits.set_keys(options_.limits.keys);
  limits.set_bytes(options_.limits.bytes);
  outbox_.Add(reply);
}

absl::Status HostedSession::Answer(const v1::PlayRequest& request) {
  if (request.questions_size() > (request.has_tick() ? kMostQuestions : 0)) {
    return absl::InvalidArgumentError(
        Cat("questions go with a tick, and it may have ", kMostQuestions));
  }
  switch (request.request_case()) {
    case v1::PlayRequest::kTick:
      return Decide(request);
    case v1::PlayRequest::kSave:
      SendCheckpoint(Occasion::kAsked);
      return absl::OkStatus();
    case v1::PlayRequest::kHello:
      return absl::InvalidArgumentError(
          "a stream takes one hello; open another for a new session");
    default:
      return absl::InvalidArgumentError(
          "a message after the hello must be a tick or a save");
  }
}

absl::Status HostedSession::Decide(const v1::PlayRequest& request) {
  if (session_->FollowReload()) {
    if (auto status = requirement_.Check(*session_->pack()); !status.ok())
      return status;
    // Ahead of the new pack's first decisions, so that a replay never spans
    // two.
    if (resumable_) SendCheckpoint(Occasion::kReload);
  }
  Tick tick;
  Decode(request.tick(), tick);
  std::vector<Query> queries;
  for (const v1::Question& question : request.questions()) {
    queries.push_back({{question.id(), Composed(question.why_not())}});
  }
  if (auto status = session_->Step(tick, decisions_, queries); !status.ok())
    return status;
  ++ticks_;

  StackArena arena;
  auto& reply = arena.Make<v1::PlayResponse>();
  Encode(decisions_, *reply.mutable_decisions());
  for (const Query& query : queries)
    Encode(query.account, *reply.add_answers());
  outbox_.Add(reply);
  return absl::OkStatus();
}

void HostedSession::Upkeep() {
  session_->Upkeep();
  if (ticks_ >= checkpoint_tick_ && !parts_ &&
      std::chrono::steady_clock::now() >= checkpoint_at_) {
    SendCheckpoint(Occasion::kDue);
  }
  if (parts_) SendParts();
}

void HostedSession::SendCheckpoint(Occasion occasion) {
  parts_.reset();
  std::string data = session_->Save();
  if (checkpoint_at_ != Time::max()) {
    checkpoint_at_ =
        std::chrono::steady_clock::now() + options_.checkpoint_interval;
    checkpoint_tick_ = ticks_ + 1 + data.size() / BytesPerTick(data);
  }
  if (occasion == Occasion::kDue && takes_parts_ &&
      data.size() > kLeastPartBytes) {
    parts_.emplace(Parts{"", ticks_, 0}).data = std::move(data);
    return;
  }

  v1::PlayResponse reply;
  v1::Checkpoint& checkpoint = *reply.mutable_checkpoint();
  checkpoint.set_data(std::move(data));
  checkpoint.set_ticks(ticks_);
  const std::shared_ptr<const Pack> pack = session_->pack();
  checkpoint.set_revision(pack->revision());
  if (shared_revision_ && *shared_revision_ != pack->revision()) {
    shared_revision_ = pack->revision();
    Encode(*pack, *checkpoint.mutable_pack());
  }
  checkpoint.set_unasked(occasion != Occasion::kAsked);
  checkpoint.set_last(occasion == Occasion::kLast);
  outbox_.Add(reply);
}

// Each is small enough to need no pieces.
void HostedSession::SendParts() {
  auto& [data, ticks, sent] = *parts_;
  v1::PlayResponse reply;
  v1::Checkpoint& part = *reply.mutable_checkpoint();
  part.set_ticks(ticks);
  part.set_revision(session_->pack()->revision());
  part.set_unasked(true);
  part.set_size(data.size());
  const size_t end = std::min(data.size(), sent + BytesPerTick(data));
  for (; sent < end; sent += part.data().size()) {
    part.set_offset(sent);
    part.set_data(&data[sent], std::min(end - sent, kPieceBytes / 2));
    outbox_.Add(reply);
  }
  if (sent == data.size()) parts_.reset();
}

}  // namespace wits
