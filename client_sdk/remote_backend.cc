// The back end that plays on a server. No other part of the SDK sees gRPC.
#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "absl/status/status.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/security/credentials.h"

#include "client_sdk/backend.h"
#include "core/base/text.h"
#include "proto/codec.h"
#include "wits/client.h"
#include "wits/v1/service.grpc.pb.h"

namespace wits {
namespace {

using sdk::Mailbox;
using std::chrono::milliseconds;

// gRPC cannot interrupt a wait for a connection, so it is taken in slices.
constexpr milliseconds kConnectSlice{10};

std::shared_ptr<grpc::Channel> MakeChannel(const std::string& address) {
  grpc::ChannelArguments arguments;
  // Checkpoints pass the default of 4 MB.
  arguments.SetMaxReceiveMessageSize(-1);
  // The defaults start at a second and grow to two minutes.
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 500);
  // Without pings, a server that lost power would be waited for without end.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 5'000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 10'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // A connection of its own, so that one match's backlog holds up no other.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  // An `http_proxy` in the environment is meant for the web, not for ticks.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  // A stream with state cannot be retried, so do not keep its messages.
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  return grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(),
                                   arguments);
}

std::string Describe(const grpc::Status& status) {
  if (status.ok()) return "the server ended the stream";
  const auto code = static_cast<absl::StatusCode>(status.error_code());
  return Cat(status.error_message(), " (", absl::StatusCodeToString(code), ")");
}

// The client's worker writes, and a thread of its own reads: a side that only
// wrote would stall once the replies had filled their window.
class RemoteBackend : public sdk::Backend {
 public:
  explicit RemoteBackend(RemoteOptions options)
      : options_(std::move(options)) {}

  ~RemoteBackend() override {
    if (reader_.joinable()) reader_.join();
  }

  void Open(const MatchOptions& match, Mailbox& mailbox) override {
    channel_ = MakeChannel(options_.address);
    if (!AwaitConnection()) {
      return mailbox.Close(Cat("cannot connect to ", Quoted(options_.address),
                               " within ", options_.connect_timeout.count(),
                               " ms; is `wits serve` listening there?"));
    }
    stream_ = v1::DecisionService::NewStub(channel_)->Play(&context_);
    reader_ = std::thread([this, &mailbox] { ReadReplies(mailbox); });
    v1::PlayRequest hello;
    Encode(Hello{.seed = match.seed, .checkpoint = match.checkpoint},
           *hello.mutable_hello());
    if (Write(hello)) mailbox.SetConnected();
  }

  void Send(const Tick& tick) override {
    Encode(tick, *tick_request_.mutable_tick());
    Write(tick_request_);
  }

  void RequestCheckpoint() override {
    v1::PlayRequest request;
    request.mutable_save();
    Write(request);
  }

  void Cancel() override {
    cancelled_ = true;
    context_.TryCancel();
  }

 private:
  bool AwaitConnection() {
    const auto start = std::chrono::steady_clock::now();
    while (!channel_->WaitForConnected(std::chrono::system_clock::now() +
                                       kConnectSlice)) {
      const auto waited = std::chrono::duration_cast<milliseconds>(
          std::chrono::steady_clock::now() - start);
      if (cancelled_ || waited >= options_.connect_timeout) return false;
    }
    return true;
  }

  // A write fails only on a broken stream, and the reader learns why.
  bool Write(const v1::PlayRequest& request) {
    const std::lock_guard lock(write_mutex_);
    return !finished_ && stream_->Write(request);
  }

  void ReadReplies(Mailbox& mailbox) {
    v1::PlayResponse reply;
    while (stream_->Read(&reply)) {
      if (reply.has_decisions()) {
        Decisions decisions;
        Decode(reply.decisions(), decisions);
        mailbox.Deliver(std::move(decisions));
      } else if (reply.has_checkpoint()) {
        mailbox.DeliverCheckpoint(
            std::move(*reply.mutable_checkpoint()->mutable_data()));
      }
    }
    const std::lock_guard lock(write_mutex_);
    finished_ = true;
    mailbox.Close(Cat("the match on ", options_.address,
                      " ended: ", Describe(stream_->Finish())));
  }

  const RemoteOptions options_;
  std::atomic<bool> cancelled_ = false;
  std::shared_ptr<grpc::Channel> channel_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::ClientReaderWriter<v1::PlayRequest, v1::PlayResponse>>
      stream_;
  v1::PlayRequest tick_request_;  // Reused for its memory.

  std::mutex write_mutex_;  // Finish may not overlap a Write.
  bool finished_ = false;
  std::thread reader_;
};

}  // namespace

Client Client::Connect(const RemoteOptions& remote, MatchOptions match) {
  return {std::make_unique<RemoteBackend>(remote), std::move(match)};
}

}  // namespace wits
