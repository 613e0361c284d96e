#include "client_sdk/worker.h"

#include <cstddef>
#include <utility>

#include "client_sdk/tick_packer.h"

namespace wits::sdk {
namespace {

// A worker that keeps up holds one log while the game fills another.
constexpr size_t kMaxSpareLogs = 2;

}  // namespace

Worker::Worker(const MatchOptions& match, Mailbox& mailbox, Backend& backend)
    : mailbox_(mailbox),
      thread_([this, &match, &backend] { Run(match, backend); }) {}

Worker::~Worker() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  posted_.notify_one();
  thread_.join();
}

void Worker::PostTick(TickLog& log) {
  {
    const std::lock_guard lock(mutex_);
    jobs_.emplace_back(std::exchange(log, {}));
    if (!spare_logs_.empty()) {
      log = std::move(spare_logs_.back());
      spare_logs_.pop_back();
    }
  }
  posted_.notify_one();
}

void Worker::PostCheckpointRequest() {
  {
    const std::lock_guard lock(mutex_);
    if (!jobs_.empty() &&
        std::holds_alternative<CheckpointRequest>(jobs_.back())) {
      // The one that is waiting will do, and the game sees only the last.
      return mailbox_.DeliverCheckpoint("");
    }
    jobs_.emplace_back(CheckpointRequest{});
  }
  posted_.notify_one();
}

void Worker::AwaitIdle() {
  std::unique_lock lock(mutex_);
  rested_.wait(
      lock, [&] { return !working_ && (jobs_.empty() || mailbox_.closed()); });
}

void Worker::Run(const MatchOptions& match, Backend& backend) {
  backend.Open(match, mailbox_);
  TickPacker packer;
  while (std::optional<Job> job = AwaitJob()) {
    if (auto* log = std::get_if<TickLog>(&*job)) {
      if (!log->questions.empty()) backend.Ask(std::move(log->questions));
      const Tick& tick = packer.Pack(*log);
      Recycle(std::move(*log));
      backend.Send(tick);
    } else {
      backend.RequestCheckpoint();
    }
  }
}

std::optional<Worker::Job> Worker::AwaitJob() {
  std::unique_lock lock(mutex_);
  working_ = false;
  rested_.notify_one();
  posted_.wait(lock, [&] { return stopping_ || !jobs_.empty(); });
  if (stopping_ || mailbox_.closed()) {
    rested_.notify_one();
    return std::nullopt;
  }
  working_ = true;
  Job job = std::move(jobs_.front());
  jobs_.pop_front();
  return job;
}

void Worker::Recycle(TickLog log) {
  const std::lock_guard lock(mutex_);
  if (spare_logs_.size() < kMaxSpareLogs) spare_logs_.push_back(std::move(log));
}

}  // namespace wits::sdk
