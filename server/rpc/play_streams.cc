#include "server/rpc/play_streams.h"

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "proto/codec.h"
#include "server/rpc/call_basics.h"
#include "server/rpc/gate.h"

namespace wits {
namespace {

bool IsForwarded(const grpc::ServerContext& context) {
  const auto& headers = context.client_metadata();
  return headers.contains("forwarded") || headers.contains("x-forwarded-for") ||
         headers.contains("x-forwarded-proto") || headers.contains("via");
}

}  // namespace

// Reads a request, writes all that comes of it, and only then reads the next.
// So a client that does not read holds up only itself.
class PlayStreams::Stream {
 public:
  explicit Stream(PlayStreams& all) : all_(all) {}

  void Listen() {
    context_.AsyncNotifyWhenDone(ended_.Tag());
    all_.listen_(context_, bytes_, called_.Tag());
  }

 private:
  // An operation of gRPC's, and what comes after it.
  class Step : public WorkerPool::Task {
   public:
    Step(Stream& stream, void (Stream::*then)(bool))
        : stream_(stream), then_(then) {}
    void Run(bool ok) override { (stream_.*then_)(ok); }

   private:
    Stream& stream_;
    void (Stream::*then_)(bool);
  };

  using Lock = std::unique_lock<std::mutex>;

  void Called(bool ok) {
    // gRPC tells of no end for a call that never began.
    if (!ok) return all_.Forget(this);
    all_.AwaitCall();
    const PlayCall::Server& server = all_.server_;
    if (auto status = Authenticate(context_, server.options.secrets);
        !status.ok()) {
      server.host.metrics().StreamEnded(StreamEnd::kRefused);
      LogRefusal("Play", context_, status);
      return Finish(status);
    }
    watch_.emplace(all_.watchdog_, CancellerOf(context_),
                   [this] { return cancelled_.load(); });
    seat_.emplace(all_.seats_, [this] { HandOff(); });
    call_.emplace(server, *watch_, *seat_,
                  PlayCall::Peer{context_.peer(), IsForwarded(context_),
                                 [this] { SendHeaders(); }});
    GoOn(Lock(mutex_));
  }

  void Read(bool ok) {
    std::optional<WorkerPool::Absence> absence;
    if (slow_) absence.emplace(all_.workers_);
    const auto start = std::chrono::steady_clock::now();
    Lock lock(mutex_);
    reading_ = false;
    // A flood of ticks could keep the drain's thread from its turn.
    if (draining_) call_->Leave(all_.server_.verdicts.stopping);
    grpc::Slice whole;
    call_->Take(ok ? BytesOf(request_, all_.server_.options, whole)
                   : absl::OutOfRangeError("no request came"));
    slow_ = std::chrono::steady_clock::now() - start > WorkerPool::kMoment;
    GoOn(std::move(lock));
  }

  void Written(bool ok) {
    Lock lock(mutex_);
    writing_ = false;
    watch_->Disarm();
    if (!ok) call_->Break();
    GoOn(std::move(lock));
  }

  // On the drain's thread. Some operation is under way, or the call is closing.
  void HandOff() {
    draining_ = true;
    const Lock lock(mutex_);
    if (call_->is_over()) return;
    call_->Leave(all_.server_.verdicts.stopping);
    WriteNext();
  }

  void GoOn(Lock lock) {
    WriteNext();
    if (writing_ || reading_) return;
    if (!call_->is_over()) {
      reading_ = true;
      return bytes_.Read(&request_, read_.Tag());
    }
    // Giving up the seat waits for HandOff.
    lock.unlock();
    seat_.reset();
    const absl::Status status = call_->Close();
    // Only gRPC's word of the end tells a client that left from one that was
    // done.
    reports_at_end_ = status.ok();
    if (!status.ok()) call_->Report(status);
    AllowWritingTime();
    Finish(status);
  }

  void Finish(const absl::Status& status) {
    bytes_.Finish(ToGrpc(status), finished_.Tag());
    Finished(/*ok=*/true);
  }

  void WriteNext() {
    if (writing_) return;
    const std::optional<std::string> reply = call_->NextReply();
    if (!reply) return;
    writing_ = true;
    AllowWritingTime();
    const grpc::Slice slice(*reply);
    bytes_.Write({&slice, 1}, written_.Tag());
  }

  void SendHeaders() {
    writing_ = true;
    context_.AddInitialMetadata(kEngineHeader, WITS_VERSION);
    bytes_.SendInitialMetadata(written_.Tag());
  }

  void AllowWritingTime() {
    watch_->Arm(all_.server_.options.write_timeout,
                all_.server_.verdicts.late_write);
  }

  void Ended(bool ok) {
    cancelled_ = context_.IsCancelled();
    Finished(ok);
  }

  void Finished(bool /*ok*/) {
    if (--last_steps_ > 0) return;
    if (reports_at_end_)
      call_->Report(cancelled_ ? absl::CancelledError() : absl::OkStatus());
    all_.Forget(this);
  }

  PlayStreams& all_;
  grpc::ServerContext context_;
  Bytes bytes_{&context_};
  grpc::ByteBuffer request_;
  Step called_{*this, &Stream::Called};
  Step read_{*this, &Stream::Read};
  Step written_{*this, &Stream::Written};
  Step finished_{*this, &Stream::Finished};
  Step ended_{*this, &Stream::Ended};

  // Finish, `finished_` and `ended_`, in any order.
  std::atomic<int> last_steps_ = 3;
  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> draining_ = false;
  bool slow_ = false;  // The last request was, so the next may well be.
  bool reports_at_end_ = false;
  std::optional<Watchdog::Watch> watch_;
  std::optional<SessionSeats::Seat> seat_;

  std::mutex mutex_;
  std::optional<PlayCall> call_;
  bool reading_ = false;
  bool writing_ = false;
};

PlayStreams::PlayStreams(const PlayCall::Server& server, SessionSeats& seats,
                         Watchdog& watchdog, grpc::CompletionQueue& queue,
                         Listen listen)
    : server_(server),
      seats_(seats),
      watchdog_(watchdog),
      queue_(queue),
      listen_(std::move(listen)) {
  AwaitCall();
}

PlayStreams::~PlayStreams() {
  std::unique_lock lock(mutex_);
  emptied_.wait(lock, [this] { return streams_ == 0; });
  queue_.Shutdown();
}

// A stream owns itself, until its last step.
void PlayStreams::AwaitCall() {
  {
    const std::lock_guard lock(mutex_);
    ++streams_;
  }
  std::make_unique<Stream>(*this).release()->Listen();
}

void PlayStreams::Forget(Stream* stream) {
  delete stream;
  const std::lock_guard lock(mutex_);
  if (--streams_ == 0) emptied_.notify_all();
}

}  // namespace wits
