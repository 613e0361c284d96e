#ifndef WITS_SERVER_STUDIO_PAST_H_
#define WITS_SERVER_STUDIO_PAST_H_

#include <chrono>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

#include "server/recording/player.h"
#include "server/studio/recent.h"

namespace wits::studio {

class Counting;
struct TrackPiece;
class WhatIf;

// Long work is done a little at a time, as the page asks again. So a page that
// is closed costs nothing more.
class WorkTime {
 public:
  bool is_up() const { return std::chrono::steady_clock::now() > end_; }

 private:
  std::chrono::steady_clock::time_point end_ =
      std::chrono::steady_clock::now() + std::chrono::milliseconds(250);
};

// A match's history, and what the studio has worked out from it so far. All is
// played in sessions of its own, so the match waits for none of it. Thread
// safe.
class Past {
 public:
  // By entity, and by the piece's number.
  using Tracks = Recent<std::pair<EntityId, uint64_t>, const TrackPiece, 128>;
  // By a hash of the edit.
  using WhatIfs = Recent<uint64_t, WhatIf, 2>;
  // By the run that is counted.
  using Countings = Recent<uint64_t, Counting, 4>;

  // Histories of the same ticks may share their `tracks`.
  explicit Past(std::shared_ptr<History> history,
                std::shared_ptr<Tracks> tracks = std::make_shared<Tracks>())
      : history_(std::move(history)), tracks_(std::move(tracks)) {}

  // Lends `use` a player that has read `tick`, and not yet decided it. Players
  // are kept, so a tick soon after the last that was used comes quickly.
  absl::Status PlayFrom(uint64_t tick,
                        absl::FunctionRef<absl::Status(Player&)> use);
  // Frees those that are kept.
  void DropPlayers();

  const std::shared_ptr<History>& history() const { return history_; }
  const std::shared_ptr<Tracks>& tracks() const { return tracks_; }
  WhatIfs& what_ifs() { return what_ifs_; }
  Countings& countings() { return countings_; }

 private:
  // The kept player that is nearest before `tick`, if any is near.
  std::list<Player> Borrow(uint64_t tick);

  const std::shared_ptr<History> history_;
  const std::shared_ptr<Tracks> tracks_;
  WhatIfs what_ifs_;
  Countings countings_;

  std::mutex mutex_;
  std::list<Player> players_;  // The last used first.
};

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_PAST_H_
