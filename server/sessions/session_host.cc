#include "server/sessions/session_host.h"

#include <optional>
#include <random>
#include <string_view>
#include <utility>

#include "core/session/version.h"

namespace wits {
namespace {

// One that can be said aloud, such as "bako-timu-rela". There are 10^11, so no
// replica need ask another.
std::string MakeUpName() {
  std::random_device device;
  const auto any_of = [&device](std::string_view letters) {
    return letters[device() % letters.size()];
  };
  std::string name;
  for (int syllable = 0; syllable < 6; ++syllable) {
    if (syllable > 0 && syllable % 2 == 0) name += '-';
    name += any_of("bdfghklmnprstvz");
    name += any_of("aeiou");
  }
  return name;
}

}  // namespace

absl::StatusOr<std::shared_ptr<LiveSession>> SessionHost::Open(
    const SessionStart& start, const std::string& peer,
    std::shared_ptr<const std::atomic<bool>> stop, std::string name) {
  Limits limits = limits_;
  limits.stop = stop.get();
  std::shared_ptr<const ServedPack> served = packs_.Current();
  absl::StatusOr<MovableSession> session =
      MovableSession::Open(served->pack, start, limits);
  if (!session.ok()) return session.status();

  std::unique_lock lock(mutex_);
  const uint64_t number = ++opened_;
  lock.unlock();
  if (name.empty()) name = MakeUpName();
  std::optional<Recorder> recorder;
  if (recordings_ != nullptr) {
    recorder = recordings_->Start(
        number, {start, limits_, EngineVersion(), name}, *served->pack);
  }
  auto live = std::make_shared<LiveSession>(
      LiveSession::Parts{number, std::move(name), peer, std::move(stop),
                         *std::move(session), std::move(served),
                         std::make_shared<LiveHistory>(history_, limits_),
                         std::move(recorder)},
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
