#include "client_sdk/mailbox.h"

#include <algorithm>
#include <utility>

namespace wits::sdk {
namespace {

// A worker that keeps up holds one log while the game fills another.
constexpr size_t kMaxSpareLogs = 2;

// Longer timeouts, such as nanoseconds::max(), would overflow a deadline.
constexpr std::chrono::nanoseconds kForever = std::chrono::years(100);

}  // namespace

TickLog Mailbox::Swap(TickLog& log) {
  TickLog full = std::exchange(log, {});
  if (!spare_logs_.empty()) {
    log = std::move(spare_logs_.back());
    spare_logs_.pop_back();
  }
  return full;
}

void Mailbox::PostTick(TickLog& log) {
  {
    const std::lock_guard lock(mutex_);
    jobs_.emplace_back(Swap(log));
    ++unanswered_ticks_;
  }
  job_posted_.notify_one();
}

void Mailbox::PostHeldPart(TickLog& log) {
  {
    const std::lock_guard lock(mutex_);
    jobs_.emplace_back(HeldPart{Swap(log), hold_});
  }
  job_posted_.notify_one();
}

void Mailbox::PostRelease() {
  {
    const std::lock_guard lock(mutex_);
    jobs_.emplace_back(Release{});
    ++unanswered_ticks_;
    ++hold_;
    freed_ = 0;
  }
  job_posted_.notify_one();
}

void Mailbox::PostCheckpointRequest() {
  {
    const std::lock_guard lock(mutex_);
    checkpoint_.reset();
    if (!jobs_.empty() &&
        std::holds_alternative<CheckpointRequest>(jobs_.back())) {
      return;
    }
    jobs_.emplace_back(CheckpointRequest{});
    ++unanswered_checkpoints_;
  }
  job_posted_.notify_one();
}

template <typename Ready>
bool Mailbox::Await(std::unique_lock<std::mutex>& lock,
                    std::chrono::nanoseconds timeout, Ready ready) {
  if (timeout.count() > 0) {
    answered_.wait_for(lock, std::min(timeout, kForever),
                       [&] { return ready() || closed(); });
  }
  return ready();
}

bool Mailbox::TakeDecisions(Decisions& decisions,
                            std::chrono::nanoseconds timeout) {
  Decisions previous;  // Freed after the lock is released.
  std::unique_lock lock(mutex_);
  if (!Await(lock, timeout, [&] { return !decisions_.empty(); })) return false;
  previous = std::exchange(decisions, std::move(decisions_.front()));
  decisions_.pop_front();
  return true;
}

bool Mailbox::TakeCheckpoint(std::string& checkpoint,
                             std::chrono::nanoseconds timeout) {
  std::unique_lock lock(mutex_);
  if (!Await(lock, timeout, [&] { return checkpoint_.has_value(); })) {
    return false;
  }
  checkpoint = std::exchange(checkpoint_, std::nullopt).value_or("");
  return true;
}

std::optional<Job> Mailbox::TakeJob() {
  std::unique_lock lock(mutex_);
  job_posted_.wait(lock, [&] { return !jobs_.empty() || closed(); });
  if (closed()) return std::nullopt;
  Job job = std::move(jobs_.front());
  jobs_.pop_front();
  return job;
}

void Mailbox::Recycle(TickLog log) {
  const std::lock_guard lock(mutex_);
  if (spare_logs_.size() < kMaxSpareLogs) spare_logs_.push_back(std::move(log));
}

void Mailbox::CountFreed(uint64_t hold, size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (hold == hold_) freed_ += bytes;
}

void Mailbox::SetState(ConnectionState state) {
  const std::lock_guard lock(mutex_);
  if (!closed()) state_ = state;
}

void Mailbox::SetConnection(ConnectionInfo connection) {
  const std::lock_guard lock(mutex_);
  std::swap(connection_, connection);
}

void Mailbox::Deliver(Decisions decisions) {
  std::unique_lock lock(mutex_);
  if (unanswered_ticks_ == 0) {
    lock.unlock();
    return Close("the server sent more decisions than it was sent ticks");
  }
  --unanswered_ticks_;
  decisions_.push_back(std::move(decisions));
  lock.unlock();
  answered_.notify_one();
}

void Mailbox::DeliverCheckpoint(std::string checkpoint) {
  std::unique_lock lock(mutex_);
  if (unanswered_checkpoints_ == 0) {
    lock.unlock();
    return Close("the server answered a checkpoint request that was not made");
  }
  if (--unanswered_checkpoints_ == 0) checkpoint_ = std::move(checkpoint);
  lock.unlock();
  answered_.notify_one();
}

void Mailbox::Close(std::string reason) {
  {
    const std::lock_guard lock(mutex_);
    if (closed()) return;
    error_ = std::move(reason);
    state_ = ConnectionState::kClosed;
  }
  job_posted_.notify_all();
  answered_.notify_all();
}

ConnectionInfo Mailbox::connection() const {
  const std::lock_guard lock(mutex_);
  return connection_;
}

std::string Mailbox::error() const {
  const std::lock_guard lock(mutex_);
  return error_;
}

}  // namespace wits::sdk
