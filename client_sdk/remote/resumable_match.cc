#include "client_sdk/remote/resumable_match.h"

#include <algorithm>
#include <climits>
#include <tuple>
#include <utility>

#include "client_sdk/remote/questions.h"
#include "core/base/text.h"
#include "proto/codec.h"
#include "proto/pieces.h"

namespace wits::sdk {
namespace {

std::string SaveRequest() {
  v1::PlayRequest request;
  request.mutable_save();
  return request.SerializeAsString();
}

// Serialized messages merge when they are joined, so this extends a tick.
std::string AsHeard(const std::string& answer) {
  v1::PlayRequest request;
  // It was parsed once before.
  std::ignore =
      request.mutable_tick()->mutable_heard()->ParseFromString(answer);
  return request.SerializeAsString();
}

}  // namespace

std::string ResumableMatch::Decider::Describe() const {
  return Cat("pack revision ", revision, " on Wits ", engine);
}

ResumableMatch::ResumableMatch(const MatchOptions& match,
                               size_t max_replay_bytes, Mailbox& mailbox,
                               std::function<void()> on_writable)
    : match_(match),
      max_replay_bytes_(max_replay_bytes),
      mailbox_(mailbox),
      journal_(match.checkpoint),
      connection_{.match = match.name},
      recording_(match, mailbox, std::move(on_writable)) {}

void ResumableMatch::AddTick(std::string request,
                             std::span<const std::string> new_names,
                             std::vector<Explained> questions) {
  journal_.AddTick(std::move(request), new_names, std::move(questions));
  const bool keyframe =
      recording_.is_on() && journal_.ticks() % kTicksPerKeyframe == 0;
  // A checkpoint larger than the ticks that it replaces would save nothing.
  // Ticks go on piling up while one comes in parts.
  if (keyframe || journal_.unsaved_bytes() >
                      std::max({max_replay_bytes_, journal_.checkpoint().size(),
                                2 * stream_.parts_size})) {
    journal_.AddSave(SaveRequest(), /*for_game=*/false);
  }
}

void ResumableMatch::AddSave() {
  journal_.AddSave(SaveRequest(), /*for_game=*/true);
}

void ResumableMatch::BeginStream(const std::string& address) {
  if (stream_.welcomed && !stream_.handed_off) journal_.NoteLoss();
  stream_ = {.address = address};
  journal_.Rewind();
}

void ResumableMatch::EndStream(std::string failure) {
  connection_.last_failure = std::move(failure);
  mailbox_.SetConnection(connection_);
  if (decider_) mailbox_.SetState(ConnectionState::kReconnecting);
}

std::shared_ptr<const std::string> ResumableMatch::MakeHello() const {
  const std::span<const std::string> names = journal_.names();
  v1::PlayRequest request;
  Encode(Hello{.seed = match_.seed,
               .names = {names.begin(), names.end()},
               .checkpoint = journal_.checkpoint(),
               .pack = match_.pack_name,
               .version = match_.least_pack_version,
               .resumable = true,
               .language = match_.language,
               .match = connection_.match,
               .wants_pack = recording_.is_on(),
               .held_revision = recording_.held_revision(),
               .takes_parts = true},
         *request.mutable_hello());
  return std::make_shared<const std::string>(request.SerializeAsString());
}

// The welcome says whether the replay needs its answers, and whether the
// recording needs a keyframe after it.
bool ResumableMatch::MustWait() const {
  if (recording_.is_on()) return !stream_.welcomed || !recording_.is_ready();
  return !stream_.welcomed && journal_.is_behind();
}

std::string_view ResumableMatch::NextMessage() {
  if (stream_.rest.empty()) {
    if (!std::exchange(stream_.greeted, true)) {
      stream_.writing = MakeHello();
    } else if (MustWait()) {
      return {};
    } else if (const Journal::Request* request = journal_.TakeUnsent()) {
      stream_.writing = WithQuestions(*request);
    } else {
      stream_.writing.reset();
      return {};
    }
    if (stream_.writing->size() <= kPieceBytes) return *stream_.writing;
    stream_.rest = *stream_.writing;
  }
  v1::PlayRequest request;
  CutPiece(stream_.rest, *request.mutable_piece());
  std::ignore = request.SerializeToString(&stream_.piece);  // It is small.
  return stream_.piece;
}

absl::Status ResumableMatch::Receive(v1::PlayResponse& reply) {
  switch (reply.response_case()) {
    case v1::PlayResponse::kWelcome:
      return Accept(reply.welcome());
    case v1::PlayResponse::kDecisions:
      return AcceptDecisions(reply);
    case v1::PlayResponse::kCheckpoint:
      return reply.checkpoint().size() > 0
                 ? AcceptPart(reply.checkpoint())
                 : Accept(*reply.mutable_checkpoint());
    case v1::PlayResponse::kPiece:
      return Join(reply.piece());
    default:
      return absl::OkStatus();  // From a later release.
  }
}

absl::Status ResumableMatch::Join(const v1::Piece& piece) {
  if (stream_.reading.size() + piece.data().size() > INT_MAX) {
    return absl::InternalError("a reply of more than 2 GB");
  }
  stream_.reading += piece.data();
  if (!piece.last()) return absl::OkStatus();
  v1::PlayResponse whole;
  if (!whole.ParseFromString(std::exchange(stream_.reading, {})) ||
      whole.has_piece()) {
    return absl::InternalError("pieces that do not make a reply");
  }
  return Receive(whole);
}

absl::Status ResumableMatch::Accept(const v1::Welcome& welcome) {
  if (std::exchange(stream_.welcomed, true)) {
    return absl::InternalError("a second welcome");
  }
  if (decider_) ++connection_.resumes;
  Decider decider{welcome.revision(), welcome.engine()};
  const bool exact = one_decider_ && decider_ == decider;
  if (decider_ && journal_.ticks_seen() > 0 && !exact) {
    ++connection_.inexact_resumes;
    journal_.TellAnswers(AsHeard);
    notice_ = {.message = Cat("the match moved from ", decider_->Describe(),
                              " to ", decider.Describe(),
                              one_decider_ ? "" : ", during a reload",
                              "; it was loaded by name, so it may not go on "
                              "exactly as it would have")};
  }
  recording_.Welcomed(welcome, exact);
  if (recording_.needs_keyframe()) journal_.InsertSave(SaveRequest());
  decider_ = std::move(decider);
  one_decider_ = true;
  connection_.address = stream_.address;
  if (!welcome.match().empty()) connection_.match = welcome.match();
  mailbox_.SetConnection(connection_);
  mailbox_.SetConnected();
  return absl::OkStatus();
}

absl::Status ResumableMatch::AcceptDecisions(const v1::PlayResponse& reply) {
  const v1::Decisions& message = reply.decisions();
  const Journal::Request* request = journal_.Awaited();
  if (!stream_.welcomed || request == nullptr || !request->is_tick) {
    return absl::InternalError("decisions that answer no tick");
  }
  NoteRevision(message.revision());
  ++stream_.ticks;
  if (!journal_.MarkAnswered()) return absl::OkStatus();
  std::vector<Explained> questions =
      journal_.KeepAnswer(message.SerializeAsString());
  FillIn(*request, reply, questions);
  recording_.Answered(request->bytes, request->answer);
  Decode(message, decisions_);
  if (notice_) decisions_.notices.push_back(*std::exchange(notice_, {}));
  if (std::optional<Notice> stopped = recording_.TakeNotice()) {
    decisions_.notices.push_back(*std::move(stopped));
  }
  mailbox_.Deliver(decisions_, std::move(questions));
  return absl::OkStatus();
}

absl::Status ResumableMatch::Accept(v1::Checkpoint& checkpoint) {
  if (!stream_.welcomed || checkpoint.ticks() != stream_.ticks ||
      checkpoint.data().empty()) {
    return absl::InternalError(
        "a checkpoint that is not of the ticks answered");
  }
  if (!checkpoint.unasked()) {
    const Journal::Request* request = journal_.Awaited();
    if (request == nullptr || request->is_tick) {
      return absl::InternalError("a checkpoint that answers no save");
    }
    // The mailbox keeps only the answer to the latest.
    for (size_t left = request->askers; left > 0; --left) {
      mailbox_.DeliverCheckpoint(left == 1 ? checkpoint.data() : std::string());
    }
    journal_.MarkAnswered();
  }
  std::string().swap(stream_.parts);
  journal_.Advance(std::move(*checkpoint.mutable_data()));
  recording_.Saved(checkpoint, journal_);
  stream_.handed_off = checkpoint.last();
  NoteRevision(checkpoint.revision());
  if (!journal_.is_behind()) one_decider_ = true;
  return absl::OkStatus();
}

// Any reload or save would have cut it short, so only ticks have come since.
absl::Status ResumableMatch::AcceptPart(const v1::Checkpoint& part) {
  std::string& parts = stream_.parts;
  if (!stream_.welcomed || part.size() > INT_MAX ||
      part.offset() != parts.size() ||
      parts.size() + part.data().size() > part.size() ||
      stream_.ticks - part.ticks() > journal_.CountLastTicks()) {
    return absl::InternalError("a part that fits no checkpoint");
  }
  stream_.parts_size = part.size();
  parts.reserve(part.size());
  parts += part.data();
  if (parts.size() == part.size()) {
    journal_.Advance(std::exchange(parts, {}), stream_.ticks - part.ticks());
  }
  return absl::OkStatus();
}

void ResumableMatch::NoteRevision(const std::string& revision) {
  if (revision == decider_->revision) return;
  decider_->revision = revision;
  one_decider_ = false;
  // A reload within a replay may change answers that the game has, so the match
  // starts on another stream, which is told them.
  if (journal_.is_behind()) stream_.handed_off = true;
}

}  // namespace wits::sdk
