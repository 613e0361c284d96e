#ifndef WITS_SERVER_RPC_WORKER_POOL_H_
#define WITS_SERVER_RPC_WORKER_POOL_H_

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>

namespace grpc {
class CompletionQueue;
}

namespace wits {

// Runs what a completion queue gives, on as few threads as keep up: waking a
// second costs a good part of a small tick. A lookout joins in when those at
// work are nearly always busy, or when none has come back for a moment. So a
// slow task holds up the others for about two of those moments.
class WorkerPool {
 public:
  // What each of the queue's tags is.
  class Task {
   public:
    virtual ~Task() = default;
    virtual void Run(bool ok) = 0;

    // To give to gRPC. What was written before is seen by Run. gRPC orders that
    // too, but where ThreadSanitizer cannot see it.
    void* Tag() {
      tagged_.store(true, std::memory_order_release);
      return this;
    }

   private:
    friend class WorkerPool;
    std::atomic<bool> tagged_ = false;
  };

  static constexpr std::chrono::milliseconds kMoment{1};

  // For a task that expects to take longer than that. While it is in scope,
  // another thread takes this one's place.
  class Absence {
   public:
    explicit Absence(WorkerPool& pool);
    Absence(const Absence&) = delete;
    Absence& operator=(const Absence&) = delete;
    ~Absence() { ++pool_.working_; }

   private:
    WorkerPool& pool_;
  };

  // `queue` must outlive the pool, and be shut down before it is destroyed.
  explicit WorkerPool(grpc::CompletionQueue& queue);
  ~WorkerPool();

 private:
  using Clock = std::chrono::steady_clock;
  using Lock = std::unique_lock<std::mutex>;

  // A thread is a spare, then the lookout, then a worker, and so on round.
  void Live();
  // False if there has long been no use for it.
  bool AwaitLookoutsPost(Lock& lock);
  void LookOut(Lock& lock);
  // False once the queue has been shut down.
  bool Work();

  void StartThread();
  void Rouse(bool summon);

  grpc::CompletionQueue& queue_;

  // With those that wait, but not the absent.
  std::atomic<size_t> working_ = 0;
  std::atomic<size_t> waiting_ = 0;  // For the queue.
  std::atomic<size_t> wanted_ = 1;
  std::atomic<uint64_t> tasks_begun_ = 0;
  std::atomic<Clock::rep> busy_time_ = 0;  // Since the lookout last asked.
  std::atomic<bool> dozing_ = false;  // The lookout, while nothing happens.

  std::mutex mutex_;
  std::condition_variable roused_;
  std::condition_variable post_vacated_;
  std::condition_variable thread_ended_;
  size_t threads_ = 0;
  size_t spares_ = 0;
  double load_ = 0;  // How many threads have lately been busy, on average.
  bool has_lookout_ = false;
  bool summoned_ = true;
  bool closed_ = false;
};

}  // namespace wits

#endif  // WITS_SERVER_RPC_WORKER_POOL_H_
