#include "core/expr/kernels.h"

#include <cstdint>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/expr/kernels.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace wits::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Floats>;
constexpr Floats kFloats;

HWY_INLINE Vector At(const float* values, size_t i) {
  return hn::LoadU(kFloats, values + i);
}
HWY_INLINE Vector At(float value, size_t /*i*/) {
  return hn::Set(kFloats, value);
}
HWY_INLINE auto Holds(Vector a) { return hn::Gt(a, hn::Zero(kFloats)); }
HWY_INLINE Vector ToBool(hn::Mask<Floats> mask) {
  return hn::IfThenElseZero(mask, hn::Set(kFloats, 1));
}

// Highway's Min, Max and Ne treat NaN differently from one target to the next.
template <Op kOp>
HWY_INLINE hn::Mask<Floats> Test(Vector a, Vector b) {
  if constexpr (kOp == Op::kLess) return hn::Lt(a, b);
  if constexpr (kOp == Op::kLessOrEqual) return hn::Le(a, b);
  if constexpr (kOp == Op::kGreater) return hn::Gt(a, b);
  if constexpr (kOp == Op::kGreaterOrEqual) return hn::Ge(a, b);
  if constexpr (kOp == Op::kEqual) return hn::Eq(a, b);
  if constexpr (kOp == Op::kNotEqual) return hn::Or(hn::Lt(a, b), hn::Gt(a, b));
}

template <Op kOp>
HWY_INLINE Vector Compute(Vector a, Vector b) {
  if constexpr (kOp == Op::kAdd) return a + b;
  if constexpr (kOp == Op::kSubtract) return a - b;
  if constexpr (kOp == Op::kMultiply) return a * b;
  if constexpr (kOp == Op::kDivide) {
    return hn::IfThenZeroElse(
        hn::And(hn::Eq(b, hn::Zero(kFloats)), hn::Eq(a, a)), a / b);
  }
  if constexpr (kOp == Op::kMin || kOp == Op::kMax) {
    const auto takes_b = kOp == Op::kMin ? hn::Lt(b, a) : hn::Gt(b, a);
    return hn::IfThenElse(hn::AndNot(takes_b, hn::Eq(b, b)), a, b);
  }
  if constexpr (kOp >= Op::kLess && kOp <= Op::kNotEqual) {
    return ToBool(Test<kOp>(a, b));
  }
  if constexpr (kOp == Op::kAnd) return ToBool(hn::And(Holds(a), Holds(b)));
  if constexpr (kOp == Op::kOr) return ToBool(hn::Or(Holds(a), Holds(b)));
  if constexpr (kOp == Op::kNot) return ToBool(hn::Not(Holds(a)));
  if constexpr (kOp == Op::kAbs) return hn::Abs(a);
  if constexpr (kOp == Op::kSqrt) return hn::Sqrt(a);
}

// Runs the loop for `op`, which is kFirst or one of the operations after it.
template <Op kFirst, typename Operand>
HWY_INLINE void Run(Op op, const float* a, Operand b, size_t count,
                    float* out) {
  if (op == kFirst) {
#pragma GCC unroll 2
    for (size_t i = 0; i < count; i += hn::Lanes(kFloats)) {
      hn::StoreU(Compute<kFirst>(At(a, i), At(b, i)), kFloats, out + i);
    }
  } else if constexpr (kFirst != Op::kSqrt) {
    Run<Op{static_cast<uint8_t>(kFirst) + 1}>(op, a, b, count, out);
  }
}

void OnArrays(Op op, const float* a, const float* b, size_t count, float* out) {
  Run<Op::kAdd>(op, a, b, count, out);
}

void OnScalar(Op op, const float* a, float b, size_t count, float* out) {
  Run<Op::kAdd>(op, a, b, count, out);
}

template <Op kOp, typename Operand>
HWY_INLINE uint64_t BitsAt(const float* a, Operand b, size_t i) {
  uint64_t bits = 0;
  hn::StoreMaskBits(kFloats, Test<kOp>(At(a, i), At(b, i)),
                    reinterpret_cast<uint8_t*>(&bits));
  return bits;
}

// As Run, for a comparison whose result is wanted as bits.
template <Op kFirst, typename Operand>
HWY_INLINE void Mark(Op op, const float* a, Operand b, size_t count,
                     LaneSet& lanes) {
  constexpr size_t kWord = LaneSet::kWordBits;
  if (op == kFirst) {
    for (size_t first = 0; first < count; first += kWord) {
      uint64_t word = 0;
#pragma GCC unroll 8
      for (size_t i = 0; i < kWord; i += hn::Lanes(kFloats)) {
        if (first + i >= count) break;
        word |= BitsAt<kFirst>(a, b, first + i) << i;
      }
      lanes.words[first / kWord] = word;
    }
  } else if constexpr (kFirst != Op::kNotEqual) {
    Mark<Op{static_cast<uint8_t>(kFirst) + 1}>(op, a, b, count, lanes);
  }
}

void MarkArrays(Op op, const float* a, const float* b, size_t count,
                LaneSet& lanes) {
  Mark<Op::kLess>(op, a, b, count, lanes);
}

void MarkScalar(Op op, const float* a, float b, size_t count, LaneSet& lanes) {
  Mark<Op::kLess>(op, a, b, count, lanes);
}

void Truncate(const float* entities, size_t count, Row* rows) {
  constexpr hn::RebindToSigned<Floats> kInts;
  constexpr hn::RebindToUnsigned<Floats> kRows;
  for (size_t i = 0; i < count; i += hn::Lanes(kFloats)) {
    const Vector entity = At(entities, i);
    const Vector row = hn::IfThenElseZero(Holds(entity), entity);
    hn::StoreU(hn::BitCast(kRows, hn::ConvertTo(kInts, row)), kRows, rows + i);
  }
}

void Select(const float* condition, const float* a, const float* b,
            size_t count, float* out) {
  for (size_t i = 0; i < count; i += hn::Lanes(kFloats)) {
    hn::StoreU(hn::IfThenElse(Holds(At(condition, i)), At(a, i), At(b, i)),
               kFloats, out + i);
  }
}

void Lengths(const Axes& from, const Axes& to, size_t count, float* out) {
  const auto [ax, ay, az] = from;
  const auto [bx, by, bz] = to;
  for (size_t i = 0; i < count; i += hn::Lanes(kFloats)) {
    const Vector x = At(ax, i) - At(bx, i);
    const Vector y = At(ay, i) - At(by, i);
    const Vector z = At(az, i) - At(bz, i);
    hn::StoreU(hn::Sqrt(x * x + y * y + z * z), kFloats, out + i);
  }
}

void Splat(float value, size_t count, float* out) {
  for (size_t i = 0; i < count; i += hn::Lanes(kFloats)) {
    hn::StoreU(At(value, i), kFloats, out + i);
  }
}

void Bound(const float* a, float low, float high, size_t count, float* out) {
  const Vector lows = At(low, 0);
  const Vector highs = At(high, 0);
#pragma GCC unroll 2
  for (size_t i = 0; i < count; i += hn::Lanes(kFloats)) {
    Vector value = At(a, i);
    value = hn::IfThenElse(hn::Lt(value, lows), lows, value);
    value = hn::IfThenElse(hn::Gt(value, highs), highs, value);
    hn::StoreU(value, kFloats, out + i);
  }
}

}  // namespace
}  // namespace wits::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wits {

HWY_EXPORT(OnArrays);
HWY_EXPORT(OnScalar);
HWY_EXPORT(MarkArrays);
HWY_EXPORT(MarkScalar);
HWY_EXPORT(Truncate);
HWY_EXPORT(Select);
HWY_EXPORT(Lengths);
HWY_EXPORT(Splat);
HWY_EXPORT(Bound);

void ApplyUnary(Op op, const float* a, size_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(OnScalar)(op, a, 0, count, out);
}

void ApplyBinary(Op op, const float* a, const float* b, size_t count,
                 float* out) {
  HWY_DYNAMIC_DISPATCH(OnArrays)(op, a, b, count, out);
}

void ApplyBinary(Op op, const float* a, float b, size_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(OnScalar)(op, a, b, count, out);
}

LaneSet Compare(Op op, const float* a, const float* b, size_t count) {
  LaneSet lanes;
  HWY_DYNAMIC_DISPATCH(MarkArrays)(op, a, b, count, lanes);
  return lanes;
}

LaneSet Compare(Op op, const float* a, float b, size_t count) {
  LaneSet lanes;
  HWY_DYNAMIC_DISPATCH(MarkScalar)(op, a, b, count, lanes);
  return lanes;
}

void ToRows(const float* entities, size_t count, Row* rows) {
  HWY_DYNAMIC_DISPATCH(Truncate)(entities, count, rows);
}

void ApplyIf(const float* condition, const float* a, const float* b,
             size_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(Select)(condition, a, b, count, out);
}

void Distances(const Axes& from, const Axes& to, size_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(Lengths)(from, to, count, out);
}

void Fill(float value, size_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(Splat)(value, count, out);
}

void Clamp(const float* a, float low, float high, size_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(Bound)(a, low, high, count, out);
}

}  // namespace wits
#endif
