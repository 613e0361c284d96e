#include "server/sessions/live_session.h"

#include <utility>

#include "server/log.h"
#include "server/recording/recording_folder.h"

namespace wits {

LiveSession::LiveSession(Parts parts, const PackStore& packs, Metrics& metrics)
    : number_(parts.number),
      name_(std::move(parts.name)),
      peer_(std::move(parts.peer)),
      stop_(std::move(parts.stop)),
      history_(std::move(parts.history)),
      packs_(packs),
      metrics_(metrics),
      session_(std::move(parts.session)),
      served_(std::move(parts.served)),
      offered_(served_),
      recorder_(std::move(parts.recorder)) {}

LiveSession::~LiveSession() { metrics_.SessionClosed(npcs_); }

absl::Status LiveSession::Step(const Tick& tick, Decisions& decisions,
                               std::span<Query> queries) {
  const std::lock_guard lock(mutex_);
  if (const auto wanted = std::exchange(wanted_, {}).lock()) {
    *wanted = session_.SaveTick(tick);
    stepped_.notify_all();
  }
  history_->BeforeTick(session_);
  absl::Status status =
      StepAndExplain(session_, tick, decisions, queries, stop_.get());
  if (!status.ok()) return status;

  const TickStats& stats = session_.session().stats();
  metrics_.TickDecided(served_->series, stats, npcs_);
  npcs_ = stats.npcs;
  ++ticks_;
  history_->AfterTick(tick, decisions);
  if (recorder_) LogIfStopped(recorder_->Add(tick, decisions, session_));
  return absl::OkStatus();
}

void LiveSession::Upkeep() {
  const std::lock_guard lock(mutex_);
  history_->BeforeTick(session_);
}

bool LiveSession::FollowReload() {
  std::shared_ptr<const ServedPack> newest = packs_.Current();
  const std::lock_guard lock(mutex_);
  if (newest == offered_) return false;
  offered_ = std::move(newest);
  if (auto status = session_.MoveTo(offered_->pack); !status.ok()) {
    Log(Severity::kWarning, "a session stays on its old pack",
        {{"session", number_},
         {"match", name_},
         {"detail", std::string(status.message())}});
    return false;
  }
  served_ = offered_;
  if (recorder_) {
    const Pack& pack = *served_->pack;
    LogIfStopped(recorder_->Add(RecordedPack{pack.files(), pack.origin()}));
  }
  return true;
}

bool LiveSession::Refused(const ServedPack& pack) const {
  const std::lock_guard lock(mutex_);
  return offered_.get() == &pack && served_ != offered_;
}

std::string LiveSession::Save() const {
  const std::lock_guard lock(mutex_);
  return session_.session().Save();
}

std::shared_ptr<const Pack> LiveSession::pack() const {
  const std::lock_guard lock(mutex_);
  return served_->pack;
}

std::shared_ptr<const SavedTick> LiveSession::SaveNextTick(
    std::chrono::milliseconds timeout) {
  std::unique_lock lock(mutex_);
  std::shared_ptr<std::optional<SavedTick>> wanted = wanted_.lock();
  if (wanted == nullptr) {
    wanted_ = wanted = std::make_shared<std::optional<SavedTick>>();
  }
  const std::optional<SavedTick>& saved = *wanted;
  stepped_.wait_for(lock, timeout, [&] { return saved.has_value(); });
  if (!saved) return nullptr;
  return {wanted, &*saved};
}

}  // namespace wits
