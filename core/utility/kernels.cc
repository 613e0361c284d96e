#include "core/utility/kernels.h"

#include <cmath>
#include <cstdint>
#include <numbers>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/utility/kernels.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace wits::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Floats>;
constexpr Floats kFloats;
constexpr hn::RebindToSigned<Floats> kInts;

HWY_INLINE Vector All(float value) { return hn::Set(kFloats, value); }

// Neither argument may be NaN: there the targets differ.
HWY_INLINE Vector Between(Vector x, float low, float high) {
  return hn::Min(hn::Max(x, All(low)), All(high));
}

// Highway's own exp, log and sin fuse multiplies and adds where they can, so
// their bits differ between targets. These do not.

// The coefficients start with the constant one.
template <typename... Rest>
HWY_INLINE Vector Polynomial(Vector x, float first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return All(first);
  } else {
    return All(first) + x * Polynomial(x, rest...);
  }
}

// Adding this leaves the nearest whole number in a float's low bits.
constexpr float kRounder = 0x1.8p23F;

HWY_INLINE Vector Exp2(Vector x) {
  x = Between(x, -120, 120);
  const Vector shifted = x + All(kRounder);
  const Vector rest = x - (shifted - All(kRounder));
  const Vector square = rest * rest;
  const Vector power =
      Polynomial(square, 1.0F, 0.24022650F, 9.6180567e-3F, 1.5461445e-4F) +
      rest * Polynomial(square, 0.69314719F, 5.5503272e-2F, 1.3400428e-3F);
  return hn::BitCast(kFloats,
                     hn::BitCast(kInts, power) +
                         hn::ShiftLeft<23>(hn::BitCast(kInts, shifted)));
}

// For x > 0.
HWY_INLINE Vector Log2(Vector x) {
  const auto bits = hn::BitCast(kInts, x);
  const auto exponent = hn::ShiftRight<23>(
      bits - hn::BitCast(kInts, All(std::numbers::sqrt2_v<float> / 2)));
  const Vector mantissa =
      hn::BitCast(kFloats, bits - hn::ShiftLeft<23>(exponent));
  const Vector z = (mantissa - All(1)) / (mantissa + All(1));
  return hn::ConvertTo(kFloats, exponent) +
         z * Polynomial(z * z, 2.8853901F, 0.96179885F, 0.57671438F,
                        0.43173588F);
}

// sin(2 pi turns), exactly 1 and -1 at its peaks.
HWY_INLINE Vector SineOfTurns(Vector turns) {
  const Vector phase = turns - All(0.25F);
  const Vector from_peak =
      hn::Abs(phase - ((phase + All(kRounder)) - All(kRounder)));
  const auto falling = hn::Gt(from_peak, All(0.25F));
  const Vector t = hn::IfThenElse(falling, All(0.5F) - from_peak, from_peak);
  const Vector cosine = Polynomial(t * t, 1.0F, -19.739209F, 64.939346F,
                                   -85.453573F, 60.143958F, -24.981561F);
  return hn::IfThenElse(falling, hn::Neg(cosine), cosine);
}

template <int kPower>
HWY_INLINE Vector WholePower(Vector x) {
  if constexpr (kPower == 1) {
    return x;
  } else {
    const Vector half = WholePower<kPower / 2>(x);
    return kPower % 2 == 0 ? half * half : half * half * x;
  }
}

// `shape` takes the shifted input and gives the curve's value, never NaN.
template <typename Kind>
HWY_INLINE size_t Apply(const Transfer& transfer, const float* input,
                        size_t count, float* scores, const float* bars,
                        Kind shape) {
  const Vector low = All(transfer.low);
  const Vector span = All(transfer.high - transfer.low);
  const Vector xshift = All(transfer.curve.xshift);
  const Vector compensation = All(transfer.compensation);
  // A CPU overlaps more turns of three short loops than of one long one.
  Lanes points;
  for (size_t i = 0; i < count; i += hn::Lanes(kFloats)) {
    // A true division, so that the end of the range is exactly 1.
    const Vector x = (hn::LoadU(kFloats, input + i) - low) / span;
    const Vector positive = hn::IfThenElseZero(hn::Gt(x, All(0)), x);
    hn::Store(hn::Min(positive, All(1)) - xshift, kFloats, &points[i]);
  }
  for (size_t i = 0; i < count; i += hn::Lanes(kFloats)) {
    hn::Store(shape(hn::Load(kFloats, &points[i])), kFloats, &points[i]);
  }
  size_t above = 0;
  for (size_t i = 0; i < count; i += hn::Lanes(kFloats)) {
    const Vector raw = hn::LoadU(kFloats, input + i);
    const Vector y = Between(hn::Load(kFloats, &points[i]), 0, 1);
    const Vector factor = y + (All(1) - y) * (compensation * y);
    const Vector score = hn::IfThenElseZero(
        hn::Eq(raw, raw), hn::LoadU(kFloats, scores + i) * factor);
    hn::StoreU(score, kFloats, scores + i);
    above +=
        hn::CountTrue(kFloats, hn::Gt(score, hn::LoadU(kFloats, bars + i)));
  }
  return above;
}

// Each curve is a struct, as a lambda would not get this target's instructions.
struct Shape {
  explicit Shape(const Curve& curve)
      : m(curve.slope), k(curve.exponent), b(curve.yshift) {}
  float m;
  float k;
  float b;
};

template <int kPower>
struct WholePowerShape : Shape {
  HWY_INLINE Vector operator()(Vector d) const {
    return All(m) * hn::Min(WholePower<kPower>(d), All(kHuge)) + All(b);
  }
};

struct PowerShape : Shape {
  HWY_INLINE Vector operator()(Vector d) const {
    const auto zero = hn::Eq(d, All(0));
    const Vector size =
        Exp2(All(k) * Log2(hn::IfThenElse(zero, All(1), hn::Abs(d))));
    const Vector power = odd ? hn::CopySign(size, d) : size;
    Vector y =
        All(m) * (k > 0 ? hn::IfThenZeroElse(zero, power) : power) + All(b);
    // Where the power is undefined, the curve is zero.
    if (k < 0) y = hn::IfThenZeroElse(zero, y);
    return whole ? y : hn::IfThenZeroElse(hn::Lt(d, All(0)), y);
  }
  bool whole = k == std::floor(k);
  bool odd = std::abs(std::fmod(k, 2.0F)) == 1;
};

struct LogisticShape : Shape {
  HWY_INLINE Vector operator()(Vector d) const {
    const Vector rate = All(-10 * std::numbers::log2e_v<float> * k);
    return All(m) / (All(1) + Exp2(rate * (d - All(0.5F)))) + All(b);
  }
};

struct LogitShape : Shape {
  HWY_INLINE Vector operator()(Vector d) const {
    const auto inside = hn::And(hn::Gt(d, All(0)), hn::Lt(d, All(1)));
    const Vector odds = hn::IfThenElse(inside, d / (All(1) - d), All(1));
    const Vector limit = hn::CopySign(All(kHuge), d - All(0.5F));
    return All(m * std::numbers::ln2_v<float> / 5) *
               hn::IfThenElse(inside, Log2(odds), limit) +
           All(0.5F + b);
  }
};

struct NormalShape : Shape {
  HWY_INLINE Vector operator()(Vector d) const {
    const Vector gap = d - All(0.5F);
    return All(m) *
               Exp2(All(-30 * std::numbers::log2e_v<float> * k) * gap * gap) +
           All(b);
  }
};

struct SineShape : Shape {
  HWY_INLINE Vector operator()(Vector d) const {
    return All(0.5F * m) * SineOfTurns(d) + All(0.5F + b);
  }
};

template <typename Kind>
size_t ConsiderWith(const Transfer& transfer, const float* input, size_t count,
                    float* scores, const float* bars) {
  return Apply(transfer, input, count, scores, bars,
               Kind{Shape(transfer.curve)});
}

auto* LoopFor(const Curve& curve) {
  switch (curve.type) {
    case CurveType::kPolynomial:
      if (curve.exponent == 2) return &ConsiderWith<WholePowerShape<2>>;
      if (curve.exponent == 4) return &ConsiderWith<WholePowerShape<4>>;
      if (curve.exponent == 6) return &ConsiderWith<WholePowerShape<6>>;
      return &ConsiderWith<PowerShape>;
    case CurveType::kLogistic:
      return &ConsiderWith<LogisticShape>;
    case CurveType::kLogit:
      return &ConsiderWith<LogitShape>;
    case CurveType::kNormal:
      return &ConsiderWith<NormalShape>;
    case CurveType::kSine:
      return &ConsiderWith<SineShape>;
    case CurveType::kLinear:
      break;
  }
  return &ConsiderWith<WholePowerShape<1>>;
}

size_t ConsiderLanes(const Transfer& transfer, const float* input, size_t count,
                     float* scores, const float* bars) {
  if (!transfer.wrap)
    return LoopFor(transfer.curve)(transfer, input, count, scores, bars);
  Lanes wrapped;
  for (size_t i = 0; i < count; i += hn::Lanes(kFloats)) {
    const Vector x = (hn::LoadU(kFloats, input + i) - All(transfer.low)) /
                     All(transfer.high - transfer.low);
    hn::StoreU(x - hn::Floor(x), kFloats, wrapped.data() + i);
  }
  return LoopFor(transfer.curve)(
      {.curve = transfer.curve, .compensation = transfer.compensation},
      wrapped.data(), count, scores, bars);
}

}  // namespace
}  // namespace wits::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wits {

HWY_EXPORT(ConsiderLanes);

void Consider(const Transfer& transfer, const float* input, size_t count,
              float* scores) {
  Consider(transfer, input, count, scores, scores);
}

size_t Consider(const Transfer& transfer, const float* input, size_t count,
                float* scores, const float* bars) {
  return HWY_DYNAMIC_DISPATCH(ConsiderLanes)(transfer, input, count, scores,
                                             bars);
}

}  // namespace wits
#endif
