#ifndef WITS_SERVER_RPC_PLAY_CALL_H_
#define WITS_SERVER_RPC_PLAY_CALL_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

#include "server/rpc/hosted_session.h"
#include "server/rpc/options.h"
#include "server/rpc/seats.h"
#include "server/rpc/watchdog.h"

namespace wits {

// The statuses that end a call for a reason of the server's.
struct Verdicts {
  explicit Verdicts(const RpcOptions& options);

  absl::Status late_hello;
  absl::Status late_write;
  absl::Status stopping;
  absl::Status too_old;
};

// One Play call from its first message to its log line, apart from moving the
// bytes. For one thread at a time.
class PlayCall {
 public:
  // What all of a server's calls share.
  struct Server {
    SessionHost& host;
    const RpcOptions& options;
    const Verdicts& verdicts;
  };

  struct Peer {
    std::string address;
    bool forwarded = false;  // A proxy says that it passed the call on.
    std::function<void()> send_headers;
  };

  // What the arguments refer to must outlive the call.
  PlayCall(const Server& server, Watchdog::Watch& watch,
           SessionSeats::Seat& seat, Peer peer);

  // Takes each message, or why there is none: OutOfRange if there are no more.
  void Take(const absl::StatusOr<std::string_view>& bytes);
  // The next message to write, if any. Call it whenever none is being written.
  std::optional<std::string> NextReply();
  // Sends the last checkpoint, and drops requests from now on. `why` is one of
  // the verdicts.
  void Leave(const absl::Status& why);
  // For a write that failed.
  void Break();

  // Whether nothing more is to be read.
  bool is_over() const { return over_; }
  // Once it is, lets go of the match. Returns the status to end the call with;
  // OK if the client ended it.
  absl::Status Close();

  // Counts and logs the end.
  void Report(const absl::Status& status) const;

 private:
  enum class Answered : uint8_t { kNothing, kTick, kSave };

  absl::Status Parse(std::string_view bytes);
  absl::Status Act(const v1::PlayRequest& request);
  void FollowAnswer();

  const Server server_;
  Watchdog::Watch& watch_;
  SessionSeats::Seat& seat_;
  const Peer peer_;
  Outbox outbox_;
  HostedSession session_{server_.host, server_.options, outbox_};
  std::string pieces_;

  // Of the last request, until its answer has been written.
  std::chrono::steady_clock::time_point received_;
  Answered answered_ = Answered::kNothing;
  absl::Status ending_;  // Once set, requests are dropped.
  const absl::Status* lingers_for_ =
      nullptr;  // Until the wait for that begins.
  bool over_ = false;
};

}  // namespace wits

#endif  // WITS_SERVER_RPC_PLAY_CALL_H_
