#include "server/rpc/watchdog.h"

#include <algorithm>
#include <utility>

namespace wits {
namespace {

constexpr std::chrono::milliseconds kPatrolInterval{100};

// A tick that is stopped costs its match the last checkpoint, and so a replay.
constexpr std::chrono::milliseconds kPatience{500};

}  // namespace

Watchdog::Watch::Watch(Watchdog& watchdog,
                       std::function<void(const absl::Status&)> end,
                       std::function<bool()> is_abandoned)
    : watchdog_(watchdog),
      end_(std::move(end)),
      is_abandoned_(std::move(is_abandoned)) {
  const std::lock_guard lock(watchdog_.mutex_);
  watchdog_.watches_.insert(this);
  if (!watchdog_.closed_.ok()) End(watchdog_.closed_);
}

Watchdog::Watch::~Watch() {
  const std::lock_guard lock(watchdog_.mutex_);
  watchdog_.watches_.erase(this);
  watchdog_.lobby_.erase(ticket_);
}

void Watchdog::Watch::Arm(std::chrono::milliseconds timeout,
                          const absl::Status& late) {
  late_ = &late;
  deadline_ = std::chrono::steady_clock::now() + timeout;
}

void Watchdog::Watch::EnterLobby() {
  const std::lock_guard lock(watchdog_.mutex_);
  std::map<uint64_t, Watch*>& lobby = watchdog_.lobby_;
  ticket_ = ++watchdog_.tickets_;
  lobby.emplace(ticket_, this);
  if (lobby.size() <= watchdog_.lobby_size_) return;
  lobby.begin()->second->End(absl::ResourceExhaustedError(
      "too many calls without a session are open, and this was the oldest; "
      "raise --max-sessions"));
  lobby.erase(lobby.begin());
}

void Watchdog::Watch::LeaveLobby() {
  if (ticket_ == 0) return;
  const std::lock_guard lock(watchdog_.mutex_);
  watchdog_.lobby_.erase(std::exchange(ticket_, 0));
}

absl::Status Watchdog::Watch::Work(absl::FunctionRef<absl::Status()> work) {
  working_since_ = std::chrono::steady_clock::now();
  absl::Status status = work();
  working_since_ = Time::max();
  return status;
}

absl::Status Watchdog::Watch::verdict() const {
  const std::lock_guard lock(watchdog_.mutex_);
  return verdict_;
}

void Watchdog::Watch::End(const absl::Status& why) {
  if (!verdict_.ok()) return;
  verdict_ = why;
  *stop_ = true;
  end_(why);
}

void Watchdog::Watch::CheckWork(Time now) {
  const Time since = working_since_;
  if (since > now - kPatrolInterval || *stop_) return;
  if (is_abandoned_()) {
    End(absl::CancelledError("the client left"));
  } else if (std::max(since, watchdog_.hurrying_since_) <= now - kPatience) {
    hurried_ = true;
    *stop_ = true;
  }
}

Watchdog::Watchdog(size_t lobby_size)
    : lobby_size_(lobby_size),
      thread_([this](const std::stop_token& stop) { Patrol(stop); }) {}

void Watchdog::Hurry() {
  const std::lock_guard lock(mutex_);
  hurrying_since_ = std::min(hurrying_since_, std::chrono::steady_clock::now());
}

void Watchdog::EndAll(const absl::Status& why) {
  const std::lock_guard lock(mutex_);
  closed_ = why;
  for (Watch* watch : watches_) watch->End(why);
}

void Watchdog::Patrol(const std::stop_token& stop) {
  const auto stopping = [&] { return stop.stop_requested(); };
  std::unique_lock lock(mutex_);
  while (!pause_.wait_for(lock, stop, kPatrolInterval, stopping)) {
    const Watch::Time now = std::chrono::steady_clock::now();
    for (Watch* watch : watches_) {
      if (watch->deadline_.load() <= now) watch->End(*watch->late_);
      watch->CheckWork(now);
    }
  }
}

}  // namespace wits
