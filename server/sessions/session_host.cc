#include "server/sessions/session_host.h"

#include <utility>

namespace wits {

absl::StatusOr<std::shared_ptr<LiveSession>> SessionHost::Open(
    const SessionStart& start, const std::string& peer,
    std::shared_ptr<const std::atomic<bool>> stop) {
  Limits limits = limits_;
  limits.stop = stop.get();
  std::shared_ptr<const ServedPack> served = packs_.Current();
  absl::StatusOr<MovableSession> session =
      MovableSession::Open(served->pack, start, limits);
  if (!session.ok()) return session.status();

  std::unique_lock lock(mutex_);
  const uint64_t number = ++opened_;
  lock.unlock();
  std::unique_ptr<Recorder> recorder;
  if (recordings_ != nullptr) {
    recorder = recordings_->Start(number, *served->pack, start, limits_);
  }
  auto live = std::make_shared<LiveSession>(
      LiveSession::Parts{number, peer, std::move(stop), *std::move(session),
                         std::move(served), std::move(recorder)},
      packs_, metrics_);
  metrics_.SessionOpened(!start.checkpoint.empty());

  lock.lock();
  std::erase_if(sessions_, [](auto& each) { return each.second.expired(); });
  sessions_[number] = live;
  return live;
}

std::vector<std::shared_ptr<LiveSession>> SessionHost::List() {
  std::vector<std::shared_ptr<LiveSession>> open;
  const std::lock_guard lock(mutex_);
  for (const auto& [number, session] : sessions_) {
    if (auto held = session.lock()) open.push_back(std::move(held));
  }
  return open;
}

std::shared_ptr<LiveSession> SessionHost::Find(uint64_t number) {
  const std::lock_guard lock(mutex_);
  const auto found = sessions_.find(number);
  return found == sessions_.end() ? nullptr : found->second.lock();
}

}  // namespace wits
