#ifndef WITS_SERVER_RPC_PLAY_STREAMS_H_
#define WITS_SERVER_RPC_PLAY_STREAMS_H_

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>

#include "grpcpp/completion_queue.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/async_stream.h"
#include "grpcpp/support/byte_buffer.h"

#include "server/rpc/play_call.h"
#include "server/rpc/seats.h"
#include "server/rpc/watchdog.h"
#include "server/rpc/worker_pool.h"

namespace wits {

// Moves the bytes of a server's Play calls. None has a thread while it waits.
class PlayStreams {
 public:
  using Bytes =
      grpc::ServerAsyncReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer>;
  // Has `tag` come out of the queue once a client makes the next call.
  using Listen = std::function<void(grpc::ServerContext&, Bytes&, void* tag)>;

  // What the arguments refer to must outlive this.
  PlayStreams(const PlayCall::Server& server, SessionSeats& seats,
              Watchdog& watchdog, grpc::CompletionQueue& queue, Listen listen);

  // The gRPC server must have been shut down. This shuts the queue down.
  ~PlayStreams();

 private:
  class Stream;

  void AwaitCall();
  void Forget(Stream* stream);

  const PlayCall::Server server_;
  SessionSeats& seats_;
  Watchdog& watchdog_;
  grpc::CompletionQueue& queue_;
  const Listen listen_;

  std::mutex mutex_;
  std::condition_variable emptied_;
  size_t streams_ = 0;  // With the one that awaits a call.
  WorkerPool workers_{queue_};
};

}  // namespace wits

#endif  // WITS_SERVER_RPC_PLAY_STREAMS_H_
