#ifndef WITS_SERVER_RPC_PLAY_CALL_H_
#define WITS_SERVER_RPC_PLAY_CALL_H_

#include <atomic>
#include <chrono>
#include <cstddef>
#include <mutex>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

#include "server/rpc/hosted_session.h"
#include "server/rpc/options.h"
#include "server/rpc/seats.h"
#include "server/rpc/watchdog.h"

namespace wits {

// One call's messages, in both directions. A read may overlap a write.
class PlayStream {
 public:
  virtual ~PlayStream() = default;

  // Valid until the next call. OutOfRange once there are no more.
  virtual absl::StatusOr<std::string_view> Read() = 0;
  virtual bool Write(const v1::PlayResponse& reply) = 0;
  virtual void SendHeaders() = 0;

  // Whether a proxy says that it passed the call on.
  virtual bool IsForwarded() const = 0;
};

// The statuses that end a call for a reason of the server's.
struct Verdicts {
  explicit Verdicts(const RpcOptions& options);

  absl::Status late_hello;
  absl::Status late_write;
  absl::Status stopping;
  absl::Status too_old;
};

// One Play call from its first message to its log line.
class PlayCall {
 public:
  // What all of a server's calls share.
  struct Server {
    SessionHost& host;
    const RpcOptions& options;
    const Verdicts& verdicts;
    SessionSeats& seats;
  };

  // The arguments must outlive the call.
  PlayCall(const Server& server, PlayStream& stream, Watchdog::Watch& watch,
           std::string peer);

  // Returns the status to end the call with; OK if the client ended it.
  absl::Status Run();

  // Counts and logs the end.
  void Report(const absl::Status& status) const;

 private:
  absl::Status Converse(SessionSeats::Seat& seat);

  // These need `turn_`.
  absl::Status Take(std::string_view bytes);
  absl::Status Act(const v1::PlayRequest& request, size_t bytes);
  void Leave(const absl::Status& why);

  const Server server_;
  PlayStream& stream_;
  Watchdog::Watch& watch_;
  const std::string peer_;

  // The call's thread waits in a read, so a drain hands off from another.
  std::mutex turn_;
  std::atomic<bool> draining_ = false;
  absl::Status ending_;  // Once set, requests are dropped.
  HostedSession session_;
  std::string pieces_;
  std::chrono::steady_clock::time_point received_;
};

}  // namespace wits

#endif  // WITS_SERVER_RPC_PLAY_CALL_H_
