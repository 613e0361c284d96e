#ifndef WITS_SERVER_RECORDING_PLAYER_H_
#define WITS_SERVER_RECORDING_PLAYER_H_

#include <cstdint>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"

#include "server/recording/history.h"

namespace wits {

// Plays a history again, in a session of its own. It stands before a tick:
// Next reads that tick, and Step decides it. For one thread at a time. After an
// error it must be dropped.
class Player {
 public:
  // Stands before `tick`, having played up to it from the nearest bookmark.
  static absl::StatusOr<Player> Before(std::shared_ptr<History> history,
                                       uint64_t tick);

  // From now on `edited` stands in for every pack of the history.
  absl::Status Substitute(std::shared_ptr<const Pack> edited);

  // Takes up any reloads and reads the next tick. False at the end, for now.
  // Until Step is called, it reads no further.
  absl::StatusOr<bool> Next();

  // Plays on until Next has read `tick`. OutOfRange if there is no such tick.
  absl::Status Reach(uint64_t tick);

  // Decides the tick that Next read. `explanation` may be null.
  absl::Status Step(EntityId explained = 0, Explanation* explanation = nullptr);

  // Between Next and Step: all that Explain and why-not need.
  SavedTick SaveTick() const { return session_.SaveTick(recorded_.tick); }

  // How many ticks of the match have been decided.
  uint64_t ticks() const { return ticks_; }
  // What Next read. Its tick may be changed before Step.
  RecordedTick& recorded() { return recorded_; }
  // What Step decided.
  const Decisions& decisions() const { return decisions_; }
  const MovableSession& session() const { return session_; }

 private:
  Player(std::shared_ptr<History> history, MovableSession session,
         History::Bookmark bookmark);

  absl::Status Reopen(std::shared_ptr<const Pack> pack,
                      const SessionStart& state);

  std::shared_ptr<History> history_;
  MovableSession session_;
  uint64_t ticks_;
  uint64_t position_;
  std::optional<SessionStart> unplayed_;  // The bookmark's, until it moves on.
  bool substituted_ = false;
  bool pending_ = false;  // Whether `recorded_` is still to be decided.
  RecordedTick recorded_;
  Decisions decisions_;
};

// That tick of a history, ready to be explained.
absl::StatusOr<SavedTick> TickOf(std::shared_ptr<History> history,
                                 uint64_t tick);

}  // namespace wits

#endif  // WITS_SERVER_RECORDING_PLAYER_H_
