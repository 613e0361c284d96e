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
  // `lane_bars` must stay as they are until the next Sift.
  void EnterAll(float score, const float* lane_bars, size_t lane_count);
  // In place of that: sets `count`, once that many have been filled in.
  void Close(size_t filled) {
    count = filled;
    bars = own_bars.data();
    std::fill_n(&own_bars[count], kPadding, kUnknown);
  }

  // Whether they are still as EnterAll left them, and so not in `lanes`.
  bool are_all() const { return bars != own_bars.data(); }

  // Drops those that are not above their bar.
  void Sift();

  // The last is followed by a vector's worth that are not above their bar.
  static constexpr size_t kPadding = 16;

  size_t count = 0;
  const float* bars = nullptr;  // What they must be above.
  alignas(Lanes) std::array<uint32_t, kBatchSize> lanes;
  // So far. They can only fall.
  alignas(Lanes) std::array<float, kBatchSize + kPadding> scores;
  alignas(Lanes) std::array<float, kBatchSize + kPadding> own_bars;
};

}  // namespace wits

#endif  // WITS_CORE_UTILITY_SCORED_LANES_H_
