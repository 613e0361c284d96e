#include "core/session/movable_session.h"

namespace wits {

absl::StatusOr<MovableSession> MovableSession::Open(
    std::shared_ptr<const Pack> pack, const SessionStart& start,
    const Limits& limits) {
  absl::StatusOr<Session> session =
      start.checkpoint.empty() ? Session(pack, start.seed, limits)
                               : Session::Load(pack, start.checkpoint, limits);
  if (absl::IsResourceExhausted(session.status())) return session.status();
  if (!session.ok()) {
    return absl::InvalidArgumentError(session.status().message());
  }
  if (auto status = session->AddNames(start.names); !status.ok()) return status;
  session->SetLanguage(start.language);
  return MovableSession(std::move(pack), *std::move(session), start, limits);
}

absl::Status MovableSession::Step(const Tick& tick, Decisions& decisions,
                                  EntityId explained,
                                  Explanation* explanation) {
  absl::Status status =
      explanation == nullptr
          ? session_.Step(tick, decisions)
          : session_.Step(tick, decisions, {.id = explained}, *explanation);
  if (status.ok())
    names_.insert(names_.end(), tick.names.begin(), tick.names.end());
  return status;
}

absl::Status MovableSession::MoveTo(std::shared_ptr<const Pack> pack) {
  absl::StatusOr<MovableSession> moved = Open(std::move(pack), Save(), limits_);
  if (!moved.ok()) return moved.status();
  *this = *std::move(moved);
  return absl::OkStatus();
}

SessionStart MovableSession::Save() const {
  return {
      .names = names_, .checkpoint = session_.Save(), .language = language_};
}

SavedTick MovableSession::SaveTick(const Tick& tick) const {
  SavedTick saved{pack_, session_.Save(), names_, tick, limits_};
  saved.limits.stop = nullptr;
  saved.language = language_;
  return saved;
}

}  // namespace wits
