#ifndef WITS_SERVER_RPC_SEATS_H_
#define WITS_SERVER_RPC_SEATS_H_

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"

namespace wits {

// The places that a server has for sessions, and the way to empty them.
// Thread safe.
class SessionSeats {
 public:
  class Seat {
   public:
    // `hand_off` is called at most once, on a thread of its own, so that a
    // client that is slow to take its checkpoint holds up no other.
    Seat(SessionSeats& seats, std::function<void()> hand_off)
        : seats_(seats), hand_off_(std::move(hand_off)) {}
    Seat(const Seat&) = delete;
    Seat& operator=(const Seat&) = delete;

    // Waits for `hand_off`, if it has begun.
    ~Seat();

    // Fails if the server is full or closed. Taking it again does nothing.
    absl::Status Take();

   private:
    friend class SessionSeats;

    SessionSeats& seats_;
    const std::function<void()> hand_off_;
    bool taken_ = false;
    std::jthread handing_off_;
  };

  explicit SessionSeats(size_t count) : count_(count) {}

  // From now on Take fails with `why`.
  void Close(absl::Status why);

  void HandOffAll();

  // False if a seat is still taken at `deadline`.
  bool AwaitEmpty(std::chrono::steady_clock::time_point deadline);

 private:
  const size_t count_;
  std::mutex mutex_;
  std::condition_variable emptied_;
  absl::flat_hash_set<Seat*> taken_;
  absl::Status closed_;
};

}  // namespace wits

#endif  // WITS_SERVER_RPC_SEATS_H_
