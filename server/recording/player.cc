#include "server/recording/player.h"

#include <utility>
#include <variant>

#include "core/base/text.h"

namespace wits {
namespace {

absl::Status NoTick(uint64_t tick) {
  return absl::OutOfRangeError(Cat("there is no tick ", tick));
}

}  // namespace

absl::StatusOr<Player> Player::Before(std::shared_ptr<History> history,
                                      uint64_t tick) {
  absl::StatusOr<History::Bookmark> bookmark = history->BookmarkBefore(tick);
  if (!bookmark.ok()) return bookmark.status();
  absl::StatusOr<MovableSession> session =
      MovableSession::Open(bookmark->pack, bookmark->state, history->limits());
  if (!session.ok()) return session.status();
  Player player(std::move(history), *std::move(session), *std::move(bookmark));
  if (player.ticks() + 1 >= tick) return player;
  absl::Status status = player.Reach(tick - 1);
  if (status.ok()) status = player.Step();
  if (absl::IsOutOfRange(status)) return NoTick(tick);
  if (!status.ok()) return status;
  return player;
}

Player::Player(std::shared_ptr<History> history, MovableSession session,
               History::Bookmark bookmark)
    : history_(std::move(history)),
      session_(std::move(session)),
      ticks_(bookmark.ticks),
      position_(bookmark.position),
      unplayed_(std::move(bookmark.state)) {}

absl::Status Player::Substitute(std::shared_ptr<const Pack> edited) {
  substituted_ = true;
  // A match that has not begun takes the edited pack's defaults too.
  return unplayed_ ? Reopen(std::move(edited), *unplayed_)
                   : session_.MoveTo(std::move(edited));
}

absl::Status Player::Reopen(std::shared_ptr<const Pack> pack,
                            const SessionStart& state) {
  absl::StatusOr<MovableSession> session =
      MovableSession::Open(std::move(pack), state, history_->limits());
  if (!session.ok()) return session.status();
  session_ = *std::move(session);
  return absl::OkStatus();
}

absl::StatusOr<bool> Player::Next() {
  while (!pending_) {
    absl::StatusOr<History::Entry> entry = history_->Read(position_);
    if (!entry.ok()) return entry.status();
    absl::Status status;
    if (auto* tick = std::get_if<RecordedTick>(&*entry)) {
      recorded_ = std::move(*tick);
      pending_ = true;
    } else if (auto* pack = std::get_if<std::shared_ptr<const Pack>>(&*entry)) {
      if (!substituted_) status = session_.MoveTo(*pack);
    } else if (auto* keyframe = std::get_if<Keyframe>(&*entry)) {
      status = Reopen(session_.pack(), keyframe->state);
      unplayed_ = std::move(keyframe->state);
    } else {
      return false;
    }
    if (!status.ok()) return status;
  }
  return true;
}

absl::Status Player::Reach(uint64_t tick) {
  while (true) {
    const absl::StatusOr<bool> more = Next();
    if (!more.ok()) return more.status();
    if (!*more) return NoTick(tick);
    if (ticks_ + 1 >= tick) return absl::OkStatus();
    if (auto status = Step(); !status.ok()) return status;
  }
}

absl::Status Player::Step(EntityId explained, Explanation* explanation) {
  pending_ = false;
  unplayed_.reset();
  absl::Status status =
      session_.Step(recorded_.tick, decisions_, explained, explanation);
  if (!status.ok()) return status;
  ++ticks_;
  if (!substituted_) history_->Reached(ticks_, position_, session_);
  return status;
}

absl::StatusOr<SavedTick> TickOf(std::shared_ptr<History> history,
                                 uint64_t tick) {
  absl::StatusOr<Player> player = Player::Before(std::move(history), tick);
  if (!player.ok()) return player.status();
  if (auto status = player->Reach(tick); !status.ok()) return status;
  return player->SaveTick();
}

}  // namespace wits
