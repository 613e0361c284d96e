#ifndef WITS_CORE_UTILITY_SCORED_LANES_H_
#define WITS_CORE_UTILITY_SCORED_LANES_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "core/expr/kernels.h"

namespace wits {

// The lanes of a batch in which a behavior may still win, side by side.
struct ScoredLanes {
  // Makes each of the first `lane_count` lanes one, with that score.
  void EnterAll(float score, const float* lane_bars, size_t lane_count);
  // Sets `count`, once that many have been filled in.
  void Close(size_t filled) {
    count = filled;
    std::fill_n(&bars[count], kPadding, kUnknown);
  }
  // How many are above their bar.
  size_t CountAbove() const;
  // Drops the others.
  void Sift();

  // A whole vector of bars that nothing is above follows the last lane.
  static constexpr size_t kPadding = 16;

  size_t count = 0;
  alignas(Lanes) std::array<uint32_t, kBatchSize> lanes;
  Lanes scores;  // So far. They can only fall.
  // What they must be above.
  alignas(Lanes) std::array<float, kBatchSize + kPadding> bars;
};

}  // namespace wits

#endif  // WITS_CORE_UTILITY_SCORED_LANES_H_
