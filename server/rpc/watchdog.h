#ifndef WITS_SERVER_RPC_WATCHDOG_H_
#define WITS_SERVER_RPC_WATCHDOG_H_

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <thread>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace wits {

// A read or a write has no timeout, so this thread ends the calls that
// wait too long, and all of them when the server stops. It also stops the work
// of a call that nobody will wait for. Thread safe.
class Watchdog {
 public:
  // Watches one call for as long as it is in scope.
  class Watch {
   public:
    // `end` is called at most once, on any thread, and must unblock the call.
    // `is_abandoned` says whether the client has gone; only Work needs it.
    Watch(Watchdog& watchdog, std::function<void(const absl::Status&)> end,
          std::function<bool()> is_abandoned = nullptr);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

    // Ends the call with `late` unless Disarm comes within `timeout`. `late`
    // must outlive the watch. Neither takes a lock.
    void Arm(std::chrono::milliseconds timeout, const absl::Status& late);
    void Disarm() { deadline_ = Time::max(); }

    // The lobby is for calls that have no session. When it is full
    // the oldest is ended, so silent calls cannot keep a prompt one out.
    // Both are for the thread that is serving the call.
    void EnterLobby();
    void LeaveLobby();

    // Runs `work`, which is to return Cancelled soon after stop() is set. That
    // is set for good if the call is ended or abandoned, or Hurry loses
    // patience.
    absl::Status Work(absl::FunctionRef<absl::Status()> work);
    std::shared_ptr<const std::atomic<bool>> stop() const { return stop_; }

    // Whether it was Hurry, which leaves the call open.
    bool hurried() const { return hurried_; }

    // Why the watchdog ended the call; OK if it has not.
    absl::Status verdict() const;

   private:
    friend class Watchdog;
    using Time = std::chrono::steady_clock::time_point;

    // These need the watchdog's mutex.
    void End(const absl::Status& why);
    void CheckWork(Time now);

    Watchdog& watchdog_;
    const std::function<void(const absl::Status&)> end_;
    const std::function<bool()> is_abandoned_;
    const std::shared_ptr<std::atomic<bool>> stop_ =
        std::make_shared<std::atomic<bool>>(false);
    std::atomic<bool> hurried_ = false;
    std::atomic<Time> working_since_ = Time::max();
    std::atomic<const absl::Status*> late_ = nullptr;
    std::atomic<Time> deadline_ = Time::max();
    absl::Status verdict_;
    uint64_t ticket_ = 0;  // In the lobby, or zero.
  };

  explicit Watchdog(size_t lobby_size);

  // From now on, work gets only a moment to finish.
  void Hurry();

  // Ends every call with `why`, those that are yet to be watched too.
  void EndAll(const absl::Status& why);

 private:
  void Patrol(const std::stop_token& stop);

  const size_t lobby_size_;
  std::mutex mutex_;
  std::condition_variable_any pause_;
  absl::flat_hash_set<Watch*> watches_;
  std::map<uint64_t, Watch*> lobby_;  // By ticket.
  uint64_t tickets_ = 0;
  Watch::Time hurrying_since_ = Watch::Time::max();
  absl::Status closed_;
  std::jthread thread_;
};

}  // namespace wits

#endif  // WITS_SERVER_RPC_WATCHDOG_H_
