#ifndef WITS_CORE_BASE_RANDOM_H_
#define WITS_CORE_BASE_RANDOM_H_

#include <cstddef>
#include <cstdint>

#include "core/base/hash.h"

namespace wits {

// A counter-based generator. Draws depend only on the key, so they are the same
// whatever else was drawn before, and there is no state to save.
class Random {
 public:
  explicit Random(uint64_t key) : key_(key) {}

  // In [0, 1).
  double Uniform() { return static_cast<double>(Next() >> 11) * 0x1p-53; }

  // In [0, count).
  size_t Below(size_t count) {
    return static_cast<size_t>(Uniform() * static_cast<double>(count));
  }

  // An index below `count`, drawn in proportion to `weight(index)`. Returns
  // `count` if no weight is above zero.
  template <typename Weight>
  size_t Weighted(size_t count, Weight weight) {
    double total = 0;
    for (size_t i = 0; i < count; ++i) total += weight(i);
    double left = Uniform() * total;
    size_t chosen = count;
    for (size_t i = 0; i < count && left >= 0; ++i) {
      if (weight(i) <= 0) continue;
      chosen = i;
      left -= weight(i);
    }
    return chosen;
  }

 private:
  uint64_t Next() { return Mix(key_, count_++); }

  uint64_t key_;
  uint64_t count_ = 0;
};

}  // namespace wits

#endif  // WITS_CORE_BASE_RANDOM_H_
