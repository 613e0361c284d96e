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

// The best behavior so far in each lane.
struct Leaders {
  Lanes value;  // With momentum; zero while there is none.
  Lanes score;
  Lanes member;
};

// Vector loops, with the contract of those in core/expr/kernels.h.

// Sets `scores` to `weight` where `gate` holds, else zero. Returns false only
// if all are zero.
bool OpenScores(const float* gate, float weight, size_t count, float* scores);

// Multiplies `scores` by the compensated curve at `input`. Unknown gives zero.
void Consider(const Transfer& transfer, const float* input, size_t count,
              float* scores);

// Lets `member` lead where its score, times `boost` in the lanes whose
// `running` is `option`, beats the leader's value.
void Challenge(const float* scores, float member, float option,
               const float* running, const float* boost, size_t count,
               Leaders& leaders);

}  // namespace wits

#endif  // WITS_CORE_UTILITY_KERNELS_H_
