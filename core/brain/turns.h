#ifndef WITS_CORE_BRAIN_TURNS_H_
#define WITS_CORE_BRAIN_TURNS_H_

#include <cmath>

#include "core/base/clock.h"
#include "core/base/hash.h"

namespace wits {

// Gives each NPC one turn in every period, at a moment that its id fixes. So
// turns are spread over ticks, and there is nothing to remember.
class Turns {
 public:
  // For this tick. `period` is above zero.
  Turns(const Clock& clock, Seconds period)
      : end_(clock.now / period - std::floor(clock.now / period)),
        length_(clock.elapsed / period) {}

  bool IsTurnOf(EntityId id) const {
    const double moment = static_cast<double>(Mix(id) >> 11) * 0x1p-53;
    const double ago = moment <= end_ ? end_ - moment : end_ - moment + 1;
    return length_ >= 1 || ago < length_;
  }

 private:
  // Of the tick, as shares of the period.
  double end_;
  double length_;
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_TURNS_H_
