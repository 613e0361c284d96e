#ifndef WITS_CORE_UTILITY_KERNELS_H_
#define WITS_CORE_UTILITY_KERNELS_H_

#include <cstddef>

#include "core/expr/kernels.h"
#include "core/utility/curve.h"

namespace wits {

// How one consideration turns its input into a factor of the score.
struct Transfer {
  float low = 0;
  float high = 1;
  bool wrap = false;
  Curve curve;
  float compensation = 0;  // 1 - 1/n, for a behavior of n considerations.
};

// Multiplies `scores` by the compensated curve at `input`. Unknown gives zero.
// `count` is at most kBatchSize, and is rounded up as in core/expr/kernels.h.
void Consider(const Transfer& transfer, const float* input, size_t count,
              float* scores);

// The same, and returns how many are then above their bar. Those from `count`
// on are counted too, up to a whole vector.
size_t Consider(const Transfer& transfer, const float* input, size_t count,
                float* scores, const float* bars);

}  // namespace wits

#endif  // WITS_CORE_UTILITY_KERNELS_H_
