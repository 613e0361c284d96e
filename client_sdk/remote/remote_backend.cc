// The back end that plays on servers, and moves on when one is lost.
#include <chrono>
#include <climits>
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "absl/hash/hash.h"
#include "absl/status/status.h"
#include "grpcpp/channel.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/impl/codegen/proto_utils.h"

#include "client_sdk/backend.h"
#include "client_sdk/remote/channel.h"
#include "client_sdk/remote/redialer.h"
#include "client_sdk/remote/resumable_match.h"
#include "core/base/text.h"
#include "proto/codec.h"
#include "wits/client.h"

namespace wits::sdk {
namespace {

using Instant = Redialer::Instant;

constexpr const char* kPlay = "/wits.v1.DecisionService/Play";

// How often a quiet stream's time limits are checked.
constexpr int kPatrolMs = 100;

Instant Now() { return std::chrono::steady_clock::now(); }

// One Play stream. Its operations are asynchronous, and each has a member whose
// address is its tag.
struct Call {
  // Cancels it, for a reason that replaces gRPC's own status.
  void Leave(absl::Status why) {
    left.Update(std::move(why));
    context.TryCancel();
  }

  grpc::ClientContext context;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream;
  grpc::ByteBuffer reply;
  grpc::Status status;
  absl::Status left;
  Instant quiet_since;  // While a reply is owed.
  bool writable = false;

  bool started = false;
  bool writing = false;
  bool finished = false;
};

// The client's worker adds to the journal, and starts a write if the stream is
// free. A thread of the back end's own does all the waiting.
class RemoteBackend : public Backend {
 public:
  explicit RemoteBackend(RemoteOptions options)
      : options_(std::move(options)) {}

  ~RemoteBackend() override {
    if (link_.joinable()) link_.join();
  }

  void Open(const MatchOptions& match, Mailbox& mailbox) override {
    mailbox_ = &mailbox;
    match_.emplace(match, options_.max_replay_bytes, mailbox);
    auto addresses = CheckedAddresses(options_);
    if (!addresses.ok()) return Close(addresses.status());
    const uint64_t seed = absl::HashOf(this, Now().time_since_epoch().count());
    link_ = std::thread(&RemoteBackend::Link, this,
                        Redialer(*std::move(addresses), options_, seed, Now()));
  }

  void Send(const Tick& tick) override {
    Encode(tick, *request_.mutable_tick());
    if (request_.ByteSizeLong() > INT_MAX) {
      return mailbox_->Close("a tick is larger than 2 GB");
    }
    std::string bytes = request_.SerializeAsString();
    const std::lock_guard lock(mutex_);
    match_->AddTick(std::move(bytes), tick.names);
    WriteNext();
  }

  void RequestCheckpoint() override {
    const std::lock_guard lock(mutex_);
    match_->AddSave();
    WriteNext();
  }

  void Cancel() override {
    const std::lock_guard lock(mutex_);
    cancelled_ = true;
    if (call_ != nullptr) call_->Leave(absl::CancelledError());
    wake_.notify_one();
  }

 private:
  void Close(const absl::Status& why) {
    mailbox_->Close(std::string(why.message()));
  }

  bool IsOver() const {
    return cancelled_ || mailbox_->state() == ConnectionState::kClosed;
  }

  void Link(Redialer redialer) {
    grpc::CompletionQueue queue;
    // A channel that met a refusal is kept, so that its next stream goes to the
    // next replica. A new one looks its name up again, and has no backoff.
    std::map<std::string, std::shared_ptr<grpc::Channel>> channels;
    while (true) {
      const std::string address = redialer.address();
      std::shared_ptr<grpc::Channel>& channel = channels[address];
      if (!channel) channel = MakeChannel(address, options_);
      const StreamOutcome outcome = Play(channel, queue, redialer);
      if (outcome.welcomed) {
        channels.clear();
      } else if (!IsRefusal(outcome.status)) {
        channel.reset();
      }

      const auto pause = redialer.Next(outcome, Now());
      std::unique_lock lock(mutex_);
      if (IsOver()) return;
      match_->EndStream(redialer.failure());
      if (!pause.ok()) return Close(pause.status());
      if (wake_.wait_for(lock, *pause, [&] { return cancelled_; })) return;
    }
  }

  // Runs one stream to its end.
  StreamOutcome Play(const std::shared_ptr<grpc::Channel>& channel,
                     grpc::CompletionQueue& queue, const Redialer& redialer) {
    Call call;
    if (const std::string_view token = Trim(options_.token); !token.empty()) {
      call.context.AddMetadata("authorization", Cat("Bearer ", token));
    }
    call.stream =
        grpc::GenericStub(channel).PrepareCall(&call.context, kPlay, &queue);
    call.stream->StartCall(&call.started);

    std::unique_lock lock(mutex_);
    call_ = &call;
    match_->BeginStream(redialer.address());
    while (!call.finished || call.writing) {
      if (call.left.ok()) CheckLimits(redialer);
      lock.unlock();
      void* tag = nullptr;
      bool ok = false;
      const auto next = queue.AsyncNext(
          &tag, &ok, gpr_time_from_millis(kPatrolMs, GPR_TIMESPAN));
      lock.lock();
      if (next == grpc::CompletionQueue::GOT_EVENT) Handle(tag, ok);
    }
    call_ = nullptr;

    absl::Status status = call.left;
    status.Update({static_cast<absl::StatusCode>(call.status.error_code()),
                   call.status.error_message()});
    return {.status = status,
            .heard =
                match_->welcomed() ||
                call.context.GetServerInitialMetadata().contains(kEngineHeader),
            .welcomed = match_->welcomed(),
            .handed_off = match_->handed_off(),
            .owed_a_reply = match_->is_owed_a_reply(),
            .ticks_seen = match_->ticks_seen()};
  }

  // The rest need the mutex.

  void CheckLimits(const Redialer& redialer) {
    const auto quiet = std::chrono::duration_cast<std::chrono::milliseconds>(
        Now() - call_->quiet_since);
    if (IsOver()) {
      call_->Leave(absl::CancelledError());
    } else if (!call_->started) {
      if (!redialer.IsOverdue(Now())) return;
      call_->Leave(absl::CancelledError("it did not answer"));
    } else if (match_->is_owed_a_reply() && quiet > options_.answer_timeout) {
      call_->Leave(absl::UnavailableError(Cat("it gave no answer for ",
                                              options_.answer_timeout.count(),
                                              " ms; see answer_timeout")));
    }
  }

  void Handle(const void* tag, bool ok) {
    Call& call = *call_;
    if (tag == &call.finished) {
      call.finished = true;
    } else if (tag == &call.writing) {
      call.writing = false;
      // A write fails only on a broken stream, and the read learns why.
      call.writable &= ok;
      if (match_->is_writing_pieces()) call.quiet_since = Now();
    } else if (ok) {
      call.quiet_since = Now();
      if (tag == &call.started) {
        call.started = call.writable = true;
      } else if (call.left.ok()) {
        Receive();
      }
      call.stream->Read(&call.reply, &call.reply);
    } else {
      call.writable = false;
      call.stream->Finish(&call.status, &call.finished);
    }
    WriteNext();
  }

  void Receive() {
    v1::PlayResponse reply;
    const absl::Status status =
        grpc::SerializationTraits<v1::PlayResponse>::Deserialize(&call_->reply,
                                                                 &reply)
                .ok()
            ? match_->Receive(reply)
            : absl::InternalError("a message that does not parse");
    if (!status.ok()) {
      call_->Leave(
          absl::InternalError(Cat("the server sent ", status.message())));
    } else if (match_->handed_off()) {
      call_->Leave(absl::CancelledError());
    }
  }

  void WriteNext() {
    if (call_ == nullptr || !call_->writable || call_->writing) return;
    if (!match_->is_owed_a_reply()) call_->quiet_since = Now();
    const std::string_view message = match_->NextMessage();
    if (message.empty()) return;
    const grpc::Slice slice(message.data(), message.size());
    call_->writing = true;
    call_->stream->Write(grpc::ByteBuffer(&slice, 1), &call_->writing);
  }

  const RemoteOptions options_;
  Mailbox* mailbox_ = nullptr;
  v1::PlayRequest request_;  // The worker's, reused for its memory.

  std::mutex mutex_;
  std::condition_variable wake_;
  bool cancelled_ = false;
  std::optional<ResumableMatch> match_;
  Call* call_ = nullptr;

  std::thread link_;
};

}  // namespace
}  // namespace wits::sdk

namespace wits {

Client Client::Connect(const RemoteOptions& remote, MatchOptions match) {
  return {std::make_unique<sdk::RemoteBackend>(remote), std::move(match)};
}

}  // namespace wits
