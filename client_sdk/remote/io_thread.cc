#include "client_sdk/remote/io_thread.h"

#include <chrono>

#include "grpc/support/time.h"
#include "grpcpp/alarm.h"
#include "grpcpp/completion_queue.h"

namespace wits::sdk {
namespace {

constexpr Instant kAtOnce = Instant::min();
constexpr Instant kNever = Instant::max();

gpr_timespec Past() { return gpr_time_0(GPR_CLOCK_MONOTONIC); }

gpr_timespec Deadline(Instant when) {
  if (when == kNever) return gpr_inf_future(GPR_CLOCK_MONOTONIC);
  const Instant now = Now();
  if (when <= now) return Past();
  return gpr_time_from_nanos(std::chrono::nanoseconds(when - now).count(),
                             GPR_TIMESPAN);
}

}  // namespace

IoThread::IoThread()
    : queue_(std::make_unique<grpc::CompletionQueue>()),
      alarm_(std::make_unique<grpc::Alarm>()),
      thread_([this] { Run(); }) {}

IoThread::~IoThread() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    Wake();
  }
  thread_.join();
  queue_->Shutdown();
  for (Event event; queue_->Next(&event.tag, &event.ok);) {
  }
}

void IoThread::Add(Task& task) {
  const std::lock_guard lock(mutex_);
  tasks_.emplace(&task, kNever);
  AttendBy(task, kAtOnce);
  Wake();
}

void IoThread::Nudge(Task& task) {
  const std::lock_guard lock(mutex_);
  if (!tasks_.contains(&task)) return;
  AttendBy(task, kAtOnce);
  Wake();
}

void IoThread::AwaitEnd(Task& task) {
  std::unique_lock lock(mutex_);
  task_ended_.wait(lock, [&] { return !tasks_.contains(&task); });
}

std::optional<bool> IoThread::TryOnTheSpot(const Operation& operation,
                                           absl::FunctionRef<void()> start) {
  Event event;
  if (queue_->DoThenAsyncNext(start, &event.tag, &event.ok, Past()) !=
      grpc::CompletionQueue::GOT_EVENT) {
    return std::nullopt;
  }
  if (event.tag == &operation) return event.ok;
  const std::lock_guard lock(mutex_);
  if (event.tag == alarm_.get()) {
    alarm_set_ = false;
  } else {
    strays_.push_back(event);
  }
  Wake();
  return std::nullopt;
}

void IoThread::Run() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    Event event;
    if (strays_.empty()) {
      const Instant due = agenda_.empty() ? kNever : agenda_.begin()->first;
      lock.unlock();
      const auto status =
          queue_->AsyncNext(&event.tag, &event.ok, Deadline(due));
      if (status != grpc::CompletionQueue::GOT_EVENT) event = {};
    } else {
      event = strays_.back();
      strays_.pop_back();
      lock.unlock();
    }
    if (event.tag != nullptr && event.tag != alarm_.get()) {
      const auto& operation = *static_cast<const Operation*>(event.tag);
      operation.task->Complete(operation, event.ok);
    }
    lock.lock();
    if (event.tag == alarm_.get()) alarm_set_ = false;
    // Counted, so that a task that is always due leaves the queue its turn.
    const Instant now = Now();
    for (size_t left = agenda_.size();
         left > 0 && agenda_.begin()->first <= now; --left) {
      AttendFirst(lock);
    }
  }
}

void IoThread::AttendFirst(std::unique_lock<std::mutex>& lock) {
  Task& task = *agenda_.begin()->second;
  agenda_.erase(agenda_.begin());
  tasks_[&task] = kNever;
  lock.unlock();
  const std::optional<Instant> again = task.Attend();
  lock.lock();
  if (again) return AttendBy(task, *again);
  agenda_.erase({tasks_[&task], &task});
  tasks_.erase(&task);
  task_ended_.notify_all();
}

void IoThread::AttendBy(Task& task, Instant when) {
  Instant& due = tasks_[&task];
  if (due <= when) return;
  agenda_.erase({due, &task});
  due = when;
  agenda_.emplace(due, &task);
}

void IoThread::Wake() {
  if (std::exchange(alarm_set_, true)) return;
  alarm_->Set(queue_.get(), Past(), alarm_.get());
}

}  // namespace wits::sdk
