#ifndef WITS_CORE_EXPR_KERNELS_H_
#define WITS_CORE_EXPR_KERNELS_H_

#include <array>
#include <cstddef>

#include "core/expr/program.h"

namespace wits {

// How many rows are evaluated at a time.
inline constexpr size_t kBatchSize = 256;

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

void ApplyIf(const float* condition, const float* a, const float* b,
             size_t count, float* out);

void Fill(float value, size_t count, float* out);

// Unknown stays unknown.
void Clamp(const float* a, float low, float high, size_t count, float* out);

}  // namespace wits

#endif  // WITS_CORE_EXPR_KERNELS_H_
