// The back end that plays on servers, and moves on when one is lost.
#include <chrono>
#include <climits>
#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/hash/hash.h"
#include "absl/status/status.h"
#include "google/protobuf/arena.h"
#include "grpcpp/channel.h"
#include "grpcpp/generic/generic_stub.h"

#include "client_sdk/backend.h"
#include "client_sdk/remote/channel.h"
#include "client_sdk/remote/dialer.h"
#include "client_sdk/remote/network.h"
#include "client_sdk/remote/resumable_match.h"
#include "core/base/text.h"
#include "proto/codec.h"
#include "proto/stack_arena.h"
#include "wits/client.h"

namespace wits::sdk {
namespace {

using Operation = IoThread::Operation;

constexpr const char* kPlay = "/wits.v1.DecisionService/Play";

// How often a quiet stream's time limits are checked.
constexpr std::chrono::milliseconds kPatrol{100};

// The same for every match, so that one wake-up serves them all.
Instant NextPatrol() {
  const Instant now = Now();
  return now + kPatrol - now.time_since_epoch() % kPatrol;
}

// One Play stream, on a connection of its own.
struct Call {
  // Cancels it, for a reason that replaces gRPC's own status.
  void Leave(absl::Status why) {
    left.Update(std::move(why));
    context.TryCancel();
  }

  bool IsOver() const { return finished && !writing; }

  std::shared_ptr<grpc::Channel> channel;
  grpc::ClientContext context;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream;
  grpc::ByteBuffer reply;
  grpc::Status status;
  absl::Status left;
  Instant quiet_since;  // While a reply is owed.
  bool started = false;
  bool writable = false;
  bool writing = false;
  bool finished = false;
};

// The game's thread adds to the journal, and writes if the stream is free. The
// process's I/O thread does all the waiting: it connects, replays and reads.
class RemoteBackend final : public Backend, IoThread::Task {
 public:
  explicit RemoteBackend(RemoteOptions options)
      : options_(std::move(options)) {}

  ~RemoteBackend() override {
    if (!network_) return;
    network_->thread.Nudge(*this);
    network_->thread.AwaitEnd(*this);
  }

  void Open(const MatchOptions& match, Mailbox& mailbox) override {
    mailbox_ = &mailbox;
    auto addresses = CheckedAddresses(options_);
    if (!addresses.ok()) return Close(addresses.status());
    auto network = Network::Share();
    if (!network.ok()) return Close(network.status());
    network_ = *std::move(network);
    match_.emplace(match, options_.max_replay_bytes, mailbox,
                   [this] { network_->thread.Nudge(*this); });
    const uint64_t seed = absl::HashOf(this, Now().time_since_epoch().count());
    dialer_.emplace(Redialer(*std::move(addresses), options_, seed, Now()),
                    network_->directory, options_.answer_timeout);
    network_->thread.Add(*this);
  }

  void Send(const Tick& tick) override {
    Encode(tick, *request_.mutable_tick());
    const size_t size = request_.ByteSizeLong();
    if (size > INT_MAX) return mailbox_->Close("a tick is larger than 2 GB");
    std::string bytes(size, '\0');
    std::ignore = request_.SerializeWithCachedSizesToArray(
        reinterpret_cast<uint8_t*>(bytes.data()));
    const std::lock_guard lock(mutex_);
    match_->AddTick(std::move(bytes), tick.names,
                    std::exchange(questions_, {}));
    WriteNextOnTheSpot();
  }

  void Ask(std::vector<Explained>&& questions) override {
    questions_ = std::move(questions);
  }

  void RequestCheckpoint() override {
    const std::lock_guard lock(mutex_);
    match_->AddSave();
    WriteNext();
  }

 private:
  void Close(const absl::Status& why) {
    mailbox_->Close(std::string(why.message()));
  }

  // These run on the I/O thread. They take the mutex only briefly, so that the
  // game does not wait for a connection to be made or a reply to be parsed.

  std::optional<Instant> Attend() override {
    if (call_ != nullptr) {
      std::unique_lock lock(mutex_);
      if (!call_->IsOver()) {
        if (call_->left.ok()) CheckLimits();
        WriteNext();
        return NextPatrol();
      }
      const StreamOutcome outcome = OutcomeOfCall();
      const std::unique_ptr<Call> ended = std::move(call_);
      lock.unlock();
      MoveOn(outcome);
    }
    if (mailbox_->closed()) return std::nullopt;
    const auto target = dialer_->Next(Now());
    if (target && target->ok()) {
      Start(**target);
      return NextPatrol();
    }
    if (target) MoveOn({.status = target->status(), .ticks_seen = TicksSeen()});
    return dialer_->due();
  }

  void Start(const std::string& target) {
    const std::string& address = dialer_->redialer().address();
    auto call = std::make_unique<Call>();
    if (const std::string_view token = Trim(options_.token); !token.empty()) {
      call->context.AddMetadata("authorization", Cat("Bearer ", token));
    }
    call->channel = MakeChannel(target, address, options_);
    call->stream =
        grpc::GenericStub(call->channel)
            .PrepareCall(&call->context, kPlay, &network_->thread.queue());
    call->stream->StartCall(&start_);
    const std::lock_guard lock(mutex_);
    call_ = std::move(call);
    match_->BeginStream(address);
  }

  void MoveOn(const StreamOutcome& outcome) {
    if (mailbox_->closed()) return;
    const absl::Status fate = dialer_->Ended(outcome, Now());
    const std::lock_guard lock(mutex_);
    match_->EndStream(dialer_->redialer().failure());
    if (!fate.ok()) Close(fate);
  }

  uint64_t TicksSeen() {
    const std::lock_guard lock(mutex_);
    return match_->ticks_seen();
  }

  void Complete(const Operation& operation, bool ok) override {
    if (&operation == &read_ && ok) return Receive();
    const std::lock_guard lock(mutex_);
    Call& call = *call_;
    if (&operation == &finish_) {
      call.finished = true;
    } else if (&operation == &write_) {
      Written(ok);
    } else if (ok) {
      call.started = call.writable = true;
      ReadNext();
    } else {
      call.writable = false;
      call.stream->Finish(&call.status, &finish_);
    }
    if (call.IsOver()) network_->thread.Nudge(*this);
  }

  void Receive() {
    StackArena arena;
    auto& reply = arena.Make<v1::PlayResponse>();
    grpc::Slice bytes;
    const bool parsed =
        call_->reply.DumpToSingleSlice(&bytes).ok() &&
        reply.ParseFromArray(bytes.begin(), static_cast<int>(bytes.size()));
    call_->reply.Clear();

    const std::lock_guard lock(mutex_);
    if (call_->left.ok()) {
      const absl::Status status =
          parsed ? match_->Receive(reply)
                 : absl::InternalError("a message that does not parse");
      if (!status.ok()) {
        call_->Leave(
            absl::InternalError(Cat("the server sent ", status.message())));
      } else if (match_->handed_off()) {
        call_->Leave(absl::CancelledError());
      }
    }
    ReadNext();
  }

  // The rest need the mutex.

  StreamOutcome OutcomeOfCall() const {
    absl::Status status = call_->left;
    status.Update({static_cast<absl::StatusCode>(call_->status.error_code()),
                   call_->status.error_message()});
    return {.status = status,
            .heard = match_->welcomed() ||
                     call_->context.GetServerInitialMetadata().contains(
                         kEngineHeader),
            .welcomed = match_->welcomed(),
            .handed_off = match_->handed_off(),
            .owed_a_reply = match_->is_owed_a_reply(),
            .ticks_seen = match_->ticks_seen()};
  }

  void CheckLimits() {
    const auto quiet = std::chrono::duration_cast<std::chrono::milliseconds>(
        Now() - call_->quiet_since);
    if (mailbox_->closed()) {
      call_->Leave(absl::CancelledError());
    } else if (!call_->started) {
      if (!dialer_->redialer().IsOverdue(Now())) return;
      call_->Leave(absl::CancelledError("it did not answer"));
    } else if (match_->is_owed_a_reply() && quiet > options_.answer_timeout) {
      call_->Leave(absl::UnavailableError(Cat("it gave no answer for ",
                                              options_.answer_timeout.count(),
                                              " ms; see answer_timeout")));
    }
  }

  void ReadNext() {
    call_->quiet_since = Now();
    call_->stream->Read(&call_->reply, &read_);
    WriteNext();
  }

  // The next message, if there is one and the stream is free. It must be
  // written.
  std::optional<grpc::ByteBuffer> TakeMessage() {
    if (call_ == nullptr || !call_->writable || call_->writing)
      return std::nullopt;
    if (!match_->is_owed_a_reply()) call_->quiet_since = Now();
    const std::string_view message = match_->NextMessage();
    if (message.empty()) return std::nullopt;
    const grpc::Slice slice(message.data(), message.size());
    call_->writing = true;
    return std::make_optional<grpc::ByteBuffer>(&slice, 1);
  }

  void WriteNext() {
    if (const auto message = TakeMessage())
      call_->stream->Write(*message, &write_);
  }

  // The same, sparing the I/O thread a wake-up.
  void WriteNextOnTheSpot() {
    const auto message = TakeMessage();
    if (!message) return;
    const std::optional<bool> ok = network_->thread.TryOnTheSpot(
        write_, [&] { call_->stream->Write(*message, &write_); });
    if (ok) Written(*ok);
  }

  void Written(bool ok) {
    call_->writing = false;
    // A write fails only on a broken stream, and the read learns why.
    call_->writable &= ok;
    if (match_->is_writing_pieces()) call_->quiet_since = Now();
    WriteNext();
  }

  const RemoteOptions options_;
  Mailbox* mailbox_ = nullptr;
  std::shared_ptr<Network> network_;
  v1::PlayRequest request_;  // The game thread's, reused for its memory.
  std::vector<Explained> questions_;  // The game thread's, for the next tick.
  std::optional<Dialer> dialer_;      // The I/O thread's.

  Operation start_{this};
  Operation read_{this};
  Operation write_{this};
  Operation finish_{this};

  std::mutex mutex_;
  std::optional<ResumableMatch> match_;
  // Only the I/O thread sets it, and so may read it without the mutex.
  std::unique_ptr<Call> call_;
};

}  // namespace
}  // namespace wits::sdk

namespace wits {

Client Client::Connect(const RemoteOptions& remote, MatchOptions match) {
  return sdk::ClientFactory::Make(std::make_unique<sdk::RemoteBackend>(remote),
                                  std::move(match));
}

}  // namespace wits
