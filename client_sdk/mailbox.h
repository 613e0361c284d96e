#ifndef WITS_CLIENT_SDK_MAILBOX_H_
#define WITS_CLIENT_SDK_MAILBOX_H_

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "wits/client.h"

namespace wits::sdk {

using Instant = std::chrono::steady_clock::time_point;

inline Instant Now() { return std::chrono::steady_clock::now(); }

// Where a back end leaves its answers for the game. The lock is held only to
// move things. The queue is as short as the client keeps its pending ticks.
class Mailbox {
 public:
  // For the game's thread.

  // Each allows one more answer.
  void ExpectDecisions();
  void ExpectCheckpoint();

  // Returns when they arrived. What `decisions` held is kept for its memory.
  std::optional<Instant> TakeDecisions(Decisions& decisions,
                                       std::vector<Explained>& explanations,
                                       std::chrono::nanoseconds timeout);
  bool TakeCheckpoint(std::string& checkpoint,
                      std::chrono::nanoseconds timeout);

  // For the back end.

  void SetConnected() { SetState(ConnectionState::kConnected); }
  void SetState(ConnectionState state);  // Closed is for good.
  void SetConnection(ConnectionInfo connection);

  // An answer that nothing asked for closes the mailbox. `decisions` is left
  // with an old answer, to be overwritten with the next.
  void Deliver(Decisions& decisions, std::vector<Explained> explanations = {});
  void DeliverCheckpoint(std::string checkpoint);

  // For any thread.

  // The first reason is kept.
  void Close(std::string reason);
  // A long tick may watch this, so as to give up.
  const std::atomic<bool>& closed() const { return closed_; }
  ConnectionState state() const { return state_; }
  ConnectionInfo connection() const;
  std::string error() const;

 private:
  struct Answer {
    Decisions decisions;
    std::vector<Explained> explanations;
    Instant arrived;
  };

  template <typename Ready>
  bool Await(std::unique_lock<std::mutex>& lock,
             std::chrono::nanoseconds timeout, Ready ready);

  mutable std::mutex mutex_;
  std::condition_variable answered_;
  std::atomic<ConnectionState> state_ = ConnectionState::kConnecting;
  std::atomic<bool> closed_ = false;
  ConnectionInfo connection_;
  std::string error_;

  // Nodes move between these two, so a steady match allocates none.
  std::list<Answer> answers_;
  std::list<Answer> spares_;
  std::optional<std::string> checkpoint_;
  size_t unanswered_ticks_ = 0;
  size_t unanswered_checkpoints_ = 0;
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_MAILBOX_H_
