#include "client_sdk/mailbox.h"

#include <algorithm>
#include <utility>

namespace wits::sdk {
namespace {

// A game that keeps up has one or two answers waiting.
constexpr size_t kMaxSpares = 2;

// Longer timeouts, such as nanoseconds::max(), would overflow a deadline.
constexpr std::chrono::nanoseconds kForever = std::chrono::years(100);

}  // namespace

void Mailbox::ExpectDecisions() {
  const std::lock_guard lock(mutex_);
  ++unanswered_ticks_;
}

void Mailbox::ExpectCheckpoint() {
  const std::lock_guard lock(mutex_);
  checkpoint_.reset();
  ++unanswered_checkpoints_;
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

std::optional<Instant> Mailbox::TakeDecisions(
    Decisions& decisions, std::vector<Explained>& explanations,
    std::chrono::nanoseconds timeout) {
  std::list<Answer> surplus;  // Freed after the lock is released.
  std::unique_lock lock(mutex_);
  if (!Await(lock, timeout, [&] { return !answers_.empty(); })) {
    return std::nullopt;
  }
  std::list<Answer>& used = spares_.size() < kMaxSpares ? spares_ : surplus;
  used.splice(used.begin(), answers_, answers_.begin());
  std::swap(decisions, used.front().decisions);
  std::swap(explanations, used.front().explanations);
  return used.front().arrived;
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

void Mailbox::SetState(ConnectionState state) {
  const std::lock_guard lock(mutex_);
  if (!closed()) state_ = state;
}

void Mailbox::SetConnection(ConnectionInfo connection) {
  const std::lock_guard lock(mutex_);
  std::swap(connection_, connection);
}

void Mailbox::Deliver(Decisions& decisions,
                      std::vector<Explained> explanations) {
  const Instant now = Now();
  std::unique_lock lock(mutex_);
  if (unanswered_ticks_ == 0) {
    lock.unlock();
    return Close("the server sent more decisions than it was sent ticks");
  }
  --unanswered_ticks_;
  if (spares_.empty()) spares_.emplace_back();
  answers_.splice(answers_.end(), spares_, spares_.begin());
  std::swap(decisions, answers_.back().decisions);
  std::swap(explanations, answers_.back().explanations);
  answers_.back().arrived = now;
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
    closed_ = true;
    state_ = ConnectionState::kClosed;
  }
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
