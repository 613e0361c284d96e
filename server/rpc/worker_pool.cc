#include "server/rpc/worker_pool.h"

#include <algorithm>
#include <system_error>
#include <thread>
#include <tuple>

#include "grpcpp/completion_queue.h"

namespace wits {
namespace {

constexpr std::chrono::seconds kSparesLife{2};

// The share of its time that a worker may spend in tasks before it gets help.
// Reading from the network takes about a third as much again.
constexpr double kFullLoad = 0.65;

// How much the latest moment counts toward the load.
constexpr double kFreshness = 1.0 / 8;

}  // namespace

WorkerPool::Absence::Absence(WorkerPool& pool) : pool_(pool) {
  if (--pool_.working_ == 0) pool_.Rouse(/*summon=*/true);
}

WorkerPool::WorkerPool(grpc::CompletionQueue& queue) : queue_(queue) {
  const Lock lock(mutex_);
  StartThread();
}

WorkerPool::~WorkerPool() {
  Lock lock(mutex_);
  thread_ended_.wait(lock, [this] { return threads_ == 0; });
}

void WorkerPool::StartThread() {
  std::thread(&WorkerPool::Live, this).detach();
  ++threads_;
}

void WorkerPool::Rouse(bool summon) {
  Lock lock(mutex_);
  dozing_ = false;
  summoned_ |= summon;
  lock.unlock();
  roused_.notify_one();
}

void WorkerPool::Live() {
  Lock lock(mutex_);
  while (AwaitLookoutsPost(lock)) {
    LookOut(lock);
    if (closed_) break;
    ++working_;
    ++waiting_;
    try {
      if (spares_ == 0) StartThread();
    } catch (const std::system_error&) {
      // The post stays empty until a worker is free for it.
    }
    lock.unlock();
    post_vacated_.notify_one();
    const bool open = Work();
    lock.lock();
    closed_ |= !open;
  }
  --threads_;
  if (!closed_) return;
  roused_.notify_all();
  post_vacated_.notify_all();
  thread_ended_.notify_all();
}

bool WorkerPool::AwaitLookoutsPost(Lock& lock) {
  ++spares_;
  post_vacated_.wait_for(lock, kSparesLife,
                         [this] { return closed_ || !has_lookout_; });
  --spares_;
  return !closed_ && !has_lookout_;
}

void WorkerPool::LookOut(Lock& lock) {
  static const size_t kCores =
      std::max(1U, std::thread::hardware_concurrency());
  const auto is_called = [this] { return closed_ || summoned_; };
  has_lookout_ = true;
  while (true) {
    const uint64_t begun = tasks_begun_;
    const Clock::time_point since = Clock::now();
    if (roused_.wait_for(lock, kMoment, is_called)) break;
    const double load = static_cast<double>(busy_time_.exchange(0)) /
                        static_cast<double>((Clock::now() - since).count());
    load_ += kFreshness * (load - load_);
    wanted_ = std::min(kCores, 1 + static_cast<size_t>(load_ / kFullLoad));

    const bool still = tasks_begun_ == begun;
    if (waiting_ == 0 && (still || working_ < wanted_)) break;
    if (!still) continue;
    // A worker counts its task and then looks at this, so neither is missed.
    dozing_ = true;
    roused_.wait(lock, [&] { return tasks_begun_ != begun || is_called(); });
    dozing_ = false;
  }
  summoned_ = has_lookout_ = false;
}

bool WorkerPool::Work() {
  void* tag = nullptr;
  for (bool ok = false; queue_.Next(&tag, &ok); ++waiting_) {
    --waiting_;
    ++tasks_begun_;
    if (dozing_) Rouse(/*summon=*/false);
    const Clock::time_point start = Clock::now();
    auto* const task = static_cast<Task*>(tag);
    std::ignore = task->tagged_.load(std::memory_order_acquire);
    task->Run(ok);
    busy_time_ +=
        std::min<Clock::duration>(Clock::now() - start, kMoment).count();
    if (waiting_ > 0 && working_ > wanted_) {
      --working_;
      return true;
    }
  }
  return false;
}

}  // namespace wits
