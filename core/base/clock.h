#ifndef WITS_CORE_BASE_CLOCK_H_
#define WITS_CORE_BASE_CLOCK_H_

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include "core/base/hash.h"
#include "core/base/random.h"
#include "wits/messages.h"

namespace wits {

// Game time, or a span of it.
using Seconds = double;

inline constexpr Seconds kNever = std::numeric_limits<Seconds>::infinity();
inline constexpr Seconds kLongAgo = -kNever;

// Where a session is in game time, and its only source of chance.
struct Clock {
  // These allow for rounding: at 0.3 s, 0.1 s + 0.2 s is reached but not
  // passed.
  bool Reached(Seconds deadline) const { return now + 1e-6 >= deadline; }
  bool Passed(Seconds deadline) const { return now - 1e-6 > deadline; }

  // The draws of one entity, for one purpose, in this tick.
  Random Draws(EntityId id, uint64_t purpose) const {
    return Random(Mix(seed, tick, id, purpose));
  }

  uint64_t seed = 0;
  uint64_t tick = 0;    // How many have been stepped, this one included.
  Seconds now = 0;      // It never runs backward.
  Seconds elapsed = 0;  // Since the tick before.
  // What `time` counts from in expressions, whose floats could not hold the
  // seconds of a clock that starts far from zero.
  Seconds epoch = 0;
};

// A fixed span of time, or a range to draw one from.
struct Duration {
  Seconds Draw(Random& random) const {
    return least == most ? least : least + (most - least) * random.Uniform();
  }

  Seconds least = 0;
  Seconds most = 0;
};

// Reads "1.5", "2s" or "500ms".
std::optional<Seconds> ParseSeconds(std::string_view text);

}  // namespace wits

#endif  // WITS_CORE_BASE_CLOCK_H_
