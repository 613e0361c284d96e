#ifndef WITS_CORE_EXPR_KERNELS_H_
#define WITS_CORE_EXPR_KERNELS_H_

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/expr/lane_set.h"
#include "core/expr/program.h"

namespace wits {

struct alignas(64) Lanes : std::array<float, kBatchSize> {};

// Vector loops that give the same bits on every instruction set. They round
// `count` up to a whole vector, so every array must allow for that.
//
// A condition holds if it is above zero. Unknown (NaN) spreads through
// arithmetic and makes every comparison false.

// For kNot, kAbs and kSqrt.
void ApplyUnary(Op op, const float* a, size_t count, float* out);

// For kAdd to kOr.
void ApplyBinary(Op op, const float* a, const float* b, size_t count,
                 float* out);
void ApplyBinary(Op op, const float* a, float b, size_t count, float* out);

// For kLess to kNotEqual: the lanes in which it holds. Those from `count` on
// may be among them.
LaneSet Compare(Op op, const float* a, const float* b, size_t count);
LaneSet Compare(Op op, const float* a, float b, size_t count);

void ApplyIf(const float* condition, const float* a, const float* b,
             size_t count, float* out);

// The x, y and z of each lane's position.
using Axes = std::array<const float*, 3>;
void Distances(const Axes& from, const Axes& to, size_t count, float* out);

void Fill(float value, size_t count, float* out);

// Entities as their rows. An unknown one is nobody.
void ToRows(const float* entities, size_t count, Row* rows);

// Unknown stays unknown.
void Clamp(const float* a, float low, float high, size_t count, float* out);

// Reads exactly `count` places. Plain loads beat most CPUs' gather
// instructions.
inline void Gather(const float* values, const uint32_t* places, size_t count,
                   float* out) {
#pragma GCC unroll 4
  for (size_t i = 0; i < count; ++i) out[i] = values[places[i]];
}

}  // namespace wits

#endif  // WITS_CORE_EXPR_KERNELS_H_
