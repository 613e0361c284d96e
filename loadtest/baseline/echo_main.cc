// wits-echo: what gRPC alone costs a server. It answers each message of a Play
// stream with the same few bytes, and reads none of them.
//
//   wits-echo threads    on the synchronous API, with a thread for each stream
//   wits-echo queue      on a completion queue, with one thread for all

#include <iostream>
#include <memory>
#include <string_view>
#include <utility>

#include "absl/synchronization/mutex.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"

#include "wits/v1/service.grpc.pb.h"

namespace wits {
namespace {

using Service = v1::DecisionService;

v1::PlayResponse Reply(bool first) {
  v1::PlayResponse reply;
  if (first) {
    reply.mutable_welcome();
  } else {
    reply.mutable_decisions();
  }
  return reply;
}

class ThreadedEcho : public Service::Service {
  grpc::Status Play(grpc::ServerContext* /*context*/,
                    grpc::ServerReaderWriter<v1::PlayResponse, v1::PlayRequest>*
                        stream) override {
    const v1::PlayResponse decisions = Reply(false);
    v1::PlayRequest request;
    if (stream->Read(&request)) stream->Write(Reply(true));
    while (stream->Read(&request)) stream->Write(decisions);
    return grpc::Status::OK;
  }
};

using QueuedEcho = Service::WithRawMethod_Play<Service::Service>;

struct Call {
  enum class Awaits : uint8_t { kClient, kRead, kWrite };

  grpc::ServerContext context;
  grpc::ServerAsyncReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer> stream{
      &context};
  grpc::ByteBuffer request;
  Awaits awaits = Awaits::kClient;
  bool greeted = false;
};

void Serve(QueuedEcho& service, grpc::ServerCompletionQueue& queue) {
  const grpc::Slice welcome(Reply(true).SerializeAsString());
  const grpc::Slice decisions(Reply(false).SerializeAsString());
  const auto accept = [&] {
    Call* const call = std::make_unique<Call>().release();
    service.RequestPlay(&call->context, &call->stream, &queue, &queue, call);
  };
  accept();
  void* tag = nullptr;
  for (bool ok = false; queue.Next(&tag, &ok);) {
    auto* const call = static_cast<Call*>(tag);
    if (call->awaits == Call::Awaits::kClient) accept();
    if (!ok) {
      delete call;
    } else if (call->awaits == Call::Awaits::kRead) {
      call->awaits = Call::Awaits::kWrite;
      const bool greeted = std::exchange(call->greeted, true);
      call->stream.Write({greeted ? &decisions : &welcome, 1}, call);
    } else {
      call->awaits = Call::Awaits::kRead;
      call->stream.Read(&call->request, call);
    }
  }
}

int Main(std::string_view kind) {
  if (kind != "threads" && kind != "queue") {
    std::cerr << "usage: wits-echo threads|queue\n";
    return 2;
  }
  // These are as in `wits serve`.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  grpc::ServerBuilder builder;
  builder.AddChannelArgument(
      GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 500);
  int port = 0;
  builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(),
                           &port);
  ThreadedEcho threaded;
  QueuedEcho queued;
  std::unique_ptr<grpc::ServerCompletionQueue> queue;
  if (kind == "threads") {
    builder.RegisterService(&threaded);
  } else {
    queue = builder.RegisterService(&queued).AddCompletionQueue();
  }
  const std::unique_ptr<grpc::Server> server = builder.BuildAndStart();
  std::cout << "listening on 127.0.0.1:" << port << '\n' << std::flush;
  if (queue != nullptr) Serve(queued, *queue);
  server->Wait();
  return 0;
}

}  // namespace
}  // namespace wits

int main(int argc, char** argv) { return wits::Main(argc == 2 ? argv[1] : ""); }
