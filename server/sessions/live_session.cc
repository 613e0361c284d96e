#include "server/sessions/live_session.h"

#include <utility>

#include "server/log.h"

namespace wits {

LiveSession::LiveSession(Parts parts, const PackStore& packs, Metrics& metrics)
    : number_(parts.number),
      peer_(std::move(parts.peer)),
      stop_(std::move(parts.stop)),
      packs_(packs),
      metrics_(metrics),
      session_(std::move(parts.session)),
      served_(std::move(parts.served)),
      offered_(served_),
      recorder_(std::move(parts.recorder)) {}

LiveSession::~LiveSession() { metrics_.SessionClosed(npcs_); }

absl::Status LiveSession::Step(const Tick& tick, Decisions& decisions) {
  const std::lock_guard lock(mutex_);
  if (watch_ && watch_->lapsed()) watch_.reset();
  absl::Status status = watch_ ? watch_->Step(session_, tick, decisions)
                               : session_.Step(tick, decisions);
  broken_ = !status.ok();
  if (broken_) return status;

  const TickStats& stats = session_.session().stats();
  metrics_.TickDecided(served_->series, stats, npcs_);
  npcs_ = stats.npcs;
  time_ = decisions.time;
  ++ticks_;
  if (recorder_ != nullptr) recorder_->Add(tick, decisions);
  if (watch_) stepped_.notify_all();
  return absl::OkStatus();
}

bool LiveSession::FollowReload() {
  std::shared_ptr<const ServedPack> newest = packs_.Current();
  const std::lock_guard lock(mutex_);
  if (newest == offered_) return false;
  offered_ = std::move(newest);
  if (auto status = session_.MoveTo(offered_->pack); !status.ok()) {
    Log(Severity::kWarning, "a session stays on its old pack",
        {{"session", number_}, {"detail", std::string(status.message())}});
    return false;
  }
  served_ = offered_;
  if (recorder_ != nullptr) recorder_->Add(*served_->pack);
  return true;
}

std::string LiveSession::Save() const {
  const std::lock_guard lock(mutex_);
  return session_.session().Save();
}

std::shared_ptr<const Pack> LiveSession::pack() const {
  const std::lock_guard lock(mutex_);
  return served_->pack;
}

std::vector<EntitySummary> LiveSession::View() const {
  const std::lock_guard lock(mutex_);
  if (broken_) return {};
  return session_.session().View();
}

NpcWatch& LiveSession::WatchOn(EntityId id) {
  if (!watch_ || watch_->id() != id) watch_.emplace(id);
  return *watch_;
}

WatchReport LiveSession::Watch(EntityId id) {
  const std::lock_guard lock(mutex_);
  return WatchOn(id).Look();
}

std::shared_ptr<const SavedTick> LiveSession::SaveNextTick(
    EntityId id, std::chrono::milliseconds timeout) {
  std::unique_lock lock(mutex_);
  // A saved tick serves any entity, so another's watch is left as it is.
  NpcWatch& watch = watch_ ? *watch_ : WatchOn(id);
  watch.WantSavedTick();
  const std::shared_ptr<const SavedTick> old = watch.Look().saved;
  std::shared_ptr<const SavedTick> fresh;
  stepped_.wait_for(lock, timeout, [&] {
    fresh = watch_ ? watch_->Look().saved : nullptr;
    return fresh != nullptr && fresh != old;
  });
  return fresh == old ? nullptr : fresh;
}

}  // namespace wits
