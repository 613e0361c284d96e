#ifndef WITS_CORE_BRAIN_TURNS_H_
#define WITS_CORE_BRAIN_TURNS_H_

#include <cmath>
#include <span>
#include <vector>

#include "core/base/archive.h"
#include "core/base/clock.h"
#include "core/base/hash.h"
#include "core/facts/roster.h"

namespace wits {

// Gives each NPC one turn in every period, at a moment that its id fixes. So
// turns are spread over ticks, and there is nothing to remember.
class FixedTurns {
 public:
  // For this tick. `period` is above zero.
  FixedTurns(const Clock& clock, Seconds period)
      : end_(clock.now / period - std::floor(clock.now / period)),
        length_(clock.elapsed / period) {}

  // As a share of the period.
  static double MomentOf(EntityId id) {
    return static_cast<double>(Mix(id) >> 11) * 0x1p-53;
  }

  bool IsTurnOf(EntityId id) const {
    const double moment = MomentOf(id);
    const double ago = moment <= end_ ? end_ - moment : end_ - moment + 1;
    return length_ >= 1 || ago < length_;
  }

 private:
  // Of the tick, as shares of the period.
  double end_;
  double length_;
};

// For a period that varies: an NPC has a turn once its present period has
// passed since its last.
class VaryingTurns {
 public:
  // The arguments must outlive this.
  VaryingTurns(const Roster& roster, const Clock& clock)
      : roster_(roster), clock_(clock) {}

  void Forget(Row row) {
    if (row < last_.size()) last_[row] = kLongAgo;
  }
  // At most once a tick for each NPC.
  bool Take(Row row, Seconds period);

  // `entities` are the rows of all of them, by id.
  void Save(std::span<const Row> entities, ArchiveWriter& out) const;
  void Load(CheckpointReader& in);

 private:
  const Roster& roster_;
  const Clock& clock_;
  std::vector<Seconds> last_;  // By row, once anyone has asked.
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_TURNS_H_
