#ifndef WITS_CLIENT_SDK_REMOTE_IO_THREAD_H_
#define WITS_CLIENT_SDK_REMOTE_IO_THREAD_H_

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <thread>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"

#include "client_sdk/mailbox.h"

namespace grpc {
class Alarm;
class CompletionQueue;
}  // namespace grpc

namespace wits::sdk {

// One thread that waits, for any number of tasks, on gRPC and on the clock.
// Thread-safe. It holds no lock while it calls a task.
class IoThread {
 public:
  struct Operation;

  // Its functions are called on the thread, and must not block.
  class Task {
   public:
    // Does what is due, and returns when to be called again. Nothing ends the
    // task, which must then have no operation under way.
    virtual std::optional<Instant> Attend() = 0;

    virtual void Complete(const Operation& operation, bool ok) = 0;

   protected:
    ~Task() = default;
  };

  // The tag of every operation on queue() is the address of one of these.
  struct Operation {
    Task* task = nullptr;
  };

  IoThread();

  // Every task must have ended.
  ~IoThread();

  grpc::CompletionQueue& queue() { return *queue_; }

  // Both have `task` attended at once. It must live until AwaitEnd returns.
  void Add(Task& task);
  void Nudge(Task& task);

  void AwaitEnd(Task& task);

  // Calls `start`, which begins `operation`. If that completes on the spot, as
  // most writes do, returns its result in place of waking the thread.
  std::optional<bool> TryOnTheSpot(const Operation& operation,
                                   absl::FunctionRef<void()> start);

 private:
  struct Event {
    void* tag = nullptr;
    bool ok = false;
  };

  void Run();

  // The rest need the mutex.
  void AttendFirst(std::unique_lock<std::mutex>& lock);
  void AttendBy(Task& task, Instant when);
  void Wake();

  const std::unique_ptr<grpc::CompletionQueue> queue_;
  const std::unique_ptr<grpc::Alarm> alarm_;  // It is its own tag.

  std::mutex mutex_;
  std::condition_variable task_ended_;
  std::map<Task*, Instant> tasks_;  // With their places in the agenda.
  std::set<std::pair<Instant, Task*>> agenda_;
  std::vector<Event> strays_;  // What other threads took from the queue.
  bool alarm_set_ = false;
  bool stopping_ = false;

  std::thread thread_;
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_REMOTE_IO_THREAD_H_
