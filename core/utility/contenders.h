#ifndef WITS_CORE_UTILITY_CONTENDERS_H_
#define WITS_CORE_UTILITY_CONTENDERS_H_

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/expr/kernels.h"

namespace wits {

// The lanes of a batch in which a behavior may still win, side by side.
struct Contenders {
  // Makes each of the first `lane_count` lanes one, with that score.
  void EnterAll(float score, const float* lane_bars, size_t lane_count);
  // How many are above their bar.
  size_t CountAbove() const;
  // Drops the others.
  void Sift();

  size_t count = 0;
  alignas(Lanes) std::array<uint32_t, kBatchSize> lanes;
  Lanes scores;  // So far. They can only fall.
  Lanes bars;    // What they must be above.
};

}  // namespace wits

#endif  // WITS_CORE_UTILITY_CONTENDERS_H_
