#ifndef WITS_TESTS_CLIENT_SDK_FAKE_SERVER_H_
#define WITS_TESTS_CLIENT_SDK_FAKE_SERVER_H_

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"

#include "core/base/text.h"
#include "wits/client.h"
#include "wits/v1/service.grpc.pb.h"

namespace wits::test {

using Stream = grpc::ServerReaderWriter<v1::PlayResponse, v1::PlayRequest>;

// Serves each stream with a function, on a free loopback port.
class FakeServer : public v1::DecisionService::Service {
 public:
  explicit FakeServer(std::function<grpc::Status(Stream&)> play)
      : play_(std::move(play)) {
    server_ = grpc::ServerBuilder()
                  .AddListeningPort("127.0.0.1:0",
                                    grpc::InsecureServerCredentials(), &port_)
                  .RegisterService(this)
                  .BuildAndStart();
  }

  // A busy machine is not to be taken for a lost server.
  RemoteOptions remote() const {
    return {.address = Cat("127.0.0.1:", port_),
            .connect_timeout = std::chrono::minutes(2),
            .ping_timeout = std::chrono::minutes(2),
            .answer_timeout = std::chrono::minutes(2)};
  }

  grpc::Status Play(grpc::ServerContext*, Stream* stream) override {
    return play_(*stream);
  }

 private:
  std::function<grpc::Status(Stream&)> play_;
  int port_ = 0;
  std::unique_ptr<grpc::Server> server_;
};

// A server's side of one stream. Its whole state is the list of the times of
// the ticks so far, which is its checkpoint and the job in each of its answers.
class FakeSession {
 public:
  explicit FakeSession(Stream& stream, std::string revision = "r1")
      : stream_(stream), revision_(std::move(revision)) {
    stream.Read(&request_);
    hello = request_.hello();
    state_ = hello.checkpoint();
    v1::PlayResponse reply;
    reply.mutable_welcome()->set_revision(revision_);
    stream.Write(reply);
  }

  // Answers requests until the client leaves, or a tick has the time `stop`.
  // The next call goes on with that tick.
  void PlayUntil(double stop = -1) {
    while (std::exchange(stopped_, false) || stream_.Read(&request_)) {
      if (request_.has_save()) {
        ++saves;
        SendCheckpoint(/*unasked=*/false);
        continue;
      }
      stopped_ = request_.tick().time() == stop;
      if (stopped_) return;
      state_ += Cat(request_.tick().time(), ";");
      ++ticks_;
      if (request_.tick().has_heard())
        heard += request_.tick().heard().orders(0).job() + " ";
      v1::PlayResponse reply;
      reply.mutable_decisions()->set_time(request_.tick().time());
      reply.mutable_decisions()->set_revision(revision_);
      reply.mutable_decisions()->add_orders()->set_job(state_);
      reply.mutable_decisions()->add_lines()->set_text(padding);
      stream_.Write(reply);
    }
  }

  void Reload(std::string revision) { revision_ = std::move(revision); }

  void SendCheckpoint(bool unasked = true) {
    v1::PlayResponse reply;
    reply.mutable_checkpoint()->set_data(state_);
    reply.mutable_checkpoint()->set_ticks(ticks_);
    reply.mutable_checkpoint()->set_revision(revision_);
    reply.mutable_checkpoint()->set_unasked(unasked);
    stream_.Write(reply);
  }

  // Of the checkpoint `whole`, which covers so many ticks.
  void SendPart(const std::string& whole, uint64_t ticks, size_t offset,
                size_t size) {
    v1::PlayResponse reply;
    v1::Checkpoint& part = *reply.mutable_checkpoint();
    part.set_data(whole.substr(offset, size));
    part.set_ticks(ticks);
    part.set_revision(revision_);
    part.set_unasked(true);
    part.set_offset(offset);
    part.set_size(whole.size());
    stream_.Write(reply);
  }

  v1::Hello hello;
  std::string padding;
  int saves = 0;
  std::string heard;  // The jobs that ticks said the game has.

 private:
  Stream& stream_;
  std::string revision_;
  v1::PlayRequest request_;
  std::string state_;
  uint64_t ticks_ = 0;
  bool stopped_ = false;
};

}  // namespace wits::test

#endif  // WITS_TESTS_CLIENT_SDK_FAKE_SERVER_H_
