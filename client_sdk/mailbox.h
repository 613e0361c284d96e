#ifndef WITS_CLIENT_SDK_MAILBOX_H_
#define WITS_CLIENT_SDK_MAILBOX_H_

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "client_sdk/tick_log.h"
#include "wits/client.h"

namespace wits::sdk {

// A log to merge into the held tick, which is sent at the next Release.
struct HeldPart {
  TickLog log;
  uint64_t hold = 0;  // Which held tick.
};
struct Release {};
struct CheckpointRequest {};
using Job = std::variant<TickLog, HeldPart, Release, CheckpointRequest>;

// All that the game's thread shares with the SDK's own: jobs go out, and
// answers come back. The lock is held only to move things. The queues are as
// short as the client keeps its pending ticks.
class Mailbox {
 public:
  // For the game's thread.

  // These take the contents of `log`, and leave it empty.
  void PostTick(TickLog& log);
  void PostHeldPart(TickLog& log);

  // The bytes that merging has saved in the held tick so far.
  size_t freed() const { return freed_; }
  void PostRelease();

  void PostCheckpointRequest();
  bool TakeDecisions(Decisions& decisions, std::chrono::nanoseconds timeout);
  bool TakeCheckpoint(std::string& checkpoint,
                      std::chrono::nanoseconds timeout);

  // For the worker and the back end.

  // Waits for a job. Returns nothing once closed.
  std::optional<Job> TakeJob();

  // Gives an empty log back, so that the game need not grow a new one.
  void Recycle(TickLog log);

  void CountFreed(uint64_t hold, size_t bytes);

  void SetConnected() { SetState(ConnectionState::kConnected); }
  void SetState(ConnectionState state);  // Closed is for good.
  void SetConnection(ConnectionInfo connection);

  // An answer that nothing asked for closes the mailbox.
  void Deliver(Decisions decisions);
  void DeliverCheckpoint(std::string checkpoint);

  // For any thread.

  // The first reason is kept.
  void Close(std::string reason);
  ConnectionState state() const { return state_; }
  ConnectionInfo connection() const;
  std::string error() const;

 private:
  bool closed() const { return state_ == ConnectionState::kClosed; }

  // Needs the lock.
  TickLog Swap(TickLog& log);

  template <typename Ready>
  bool Await(std::unique_lock<std::mutex>& lock,
             std::chrono::nanoseconds timeout, Ready ready);

  mutable std::mutex mutex_;
  std::condition_variable job_posted_;
  std::condition_variable answered_;
  std::atomic<ConnectionState> state_ = ConnectionState::kConnecting;
  ConnectionInfo connection_;
  std::string error_;

  std::deque<Job> jobs_;
  std::vector<TickLog> spare_logs_;
  std::deque<Decisions> decisions_;
  std::optional<std::string> checkpoint_;
  size_t unanswered_ticks_ = 0;
  size_t unanswered_checkpoints_ = 0;
  uint64_t hold_ = 0;
  std::atomic<size_t> freed_ = 0;
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_MAILBOX_H_
