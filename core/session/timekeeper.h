#ifndef WITS_CORE_SESSION_TIMEKEEPER_H_
#define WITS_CORE_SESSION_TIMEKEEPER_H_

#include <cstdint>

#include "core/base/archive.h"
#include "core/base/clock.h"
#include "core/base/notices.h"

namespace wits {

// Turns the times that a game sends into a clock that only runs forward. The
// two agree until the game's jumps; from then on they run side by side.
class Timekeeper {
 public:
  explicit Timekeeper(uint64_t seed) : clock_{.seed = seed} {}

  const Clock& clock() const { return clock_; }

  // Begins a tick. A jump, or an unusable time, takes no time and is a notice.
  void Advance(Seconds game_time, Notices& notices);

  void Save(ArchiveWriter& out) const;
  void Load(CheckpointReader& in);

 private:
  Clock clock_;
  // The last jump, on the game's clock and on the session's.
  Seconds jumped_to_ = 0;
  Seconds jumped_at_ = 0;
};

}  // namespace wits

#endif  // WITS_CORE_SESSION_TIMEKEEPER_H_
