#include "core/expr/time_kernels.h"

#include "core/base/exact_math.h"
#include "core/facts/schema.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/expr/time_kernels.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace wits::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::CappedTag<double, 8>;
using Vector = hn::Vec<Doubles>;
constexpr Doubles kDoubles;
constexpr hn::Rebind<float, Doubles> kFloats;
constexpr hn::Rebind<uint64_t, Doubles> kHistories;

HWY_INLINE Vector All(double value) { return hn::Set(kDoubles, value); }
HWY_INLINE Vector Widened(const float* values) {
  return hn::PromoteTo(kDoubles, hn::LoadU(kFloats, values));
}
HWY_INLINE void Put(Vector values, float* out) {
  hn::StoreU(hn::DemoteTo(kFloats, values), kFloats, out);
}
HWY_INLINE Vector Recalled(const uint64_t* history) {
  return hn::BitCast(kDoubles, hn::LoadU(kHistories, history));
}
HWY_INLINE void Put(Vector values, uint64_t* history) {
  hn::StoreU(hn::BitCast(kHistories, values), kHistories, history);
}
HWY_INLINE Vector WithBits(uint64_t bits) {
  return hn::BitCast(kDoubles, hn::Set(kHistories, bits));
}
HWY_INLINE auto SameBits(Vector a, Vector b) {
  return hn::RebindMask(
      kDoubles, hn::Eq(hn::BitCast(kHistories, a), hn::BitCast(kHistories, b)));
}

// As std::clamp does it, which keeps NaN and the sign of a zero.
HWY_INLINE Vector Between(Vector x, double low, double high) {
  x = hn::IfThenElse(hn::Lt(x, All(low)), All(low), x);
  return hn::IfThenElse(hn::Gt(x, All(high)), All(high), x);
}

void RateLanes(const float* input, Seconds elapsed, double weight, size_t count,
               uint64_t* last, float* rates) {
  const auto time_passed = hn::Gt(All(elapsed), All(0));
  const Vector per_second = All(elapsed > 0 ? 1 / elapsed : 0);
  for (size_t i = 0; i < count; i += hn::Lanes(kDoubles)) {
    const Vector now = Widened(input + i);
    const Vector before = Recalled(last + i);
    const Vector rate = Widened(rates + i);
    const auto rests = hn::And(hn::Eq(now, before), hn::Eq(rate, All(0)));
    const auto moves = hn::AndNot(rests, time_passed);
    const auto starts = SameBits(before, WithBits(kNoHistory));
    const auto known = hn::Le(hn::Abs(now), All(kHuge));
    const Vector moved =
        Between(rate + All(weight) * ((now - before) * per_second - rate),
                -kHuge, kHuge);
    const Vector next =
        hn::IfThenZeroElse(starts, hn::IfThenElse(moves, moved, rate));
    Put(hn::IfThenElse(known, next, All(kUnknown)), rates + i);
    Put(hn::IfThenElse(known,
                       hn::IfThenElse(hn::Or(starts, moves), now, before),
                       WithBits(kNoHistory)),
        last + i);
  }
}

void SinceLanes(const float* holds, Seconds now, size_t count, uint64_t* held,
                float* out) {
  // What `since` gives until its condition has held: about 32 years.
  const Vector never = All(1e9);
  for (size_t i = 0; i < count; i += hn::Lanes(kDoubles)) {
    const Vector when = hn::IfThenElse(hn::Gt(Widened(holds + i), All(0)),
                                       All(now), Recalled(held + i));
    const Vector age = All(now) - when;
    Put(when, held + i);
    Put(hn::IfThenElse(hn::Lt(age, never), age, never), out + i);
  }
}

void ChangeLanes(const float* input, size_t count, uint64_t* last, float* out) {
  constexpr hn::RebindToUnsigned<decltype(kFloats)> kFloatBits;
  for (size_t i = 0; i < count; i += hn::Lanes(kDoubles)) {
    // Adding zero makes the two zeros one.
    const auto value = hn::LoadU(kFloats, input + i) + hn::Zero(kFloats);
    const Vector wide = hn::PromoteTo(kDoubles, value);
    const Vector now = hn::IfThenElse(
        hn::Eq(wide, wide),
        hn::BitCast(kDoubles,
                    hn::PromoteTo(kHistories, hn::BitCast(kFloatBits, value))),
        WithBits(kNoHistory - 1));
    const Vector before = Recalled(last + i);
    const auto same =
        hn::Or(SameBits(before, now), SameBits(before, WithBits(kNoHistory)));
    Put(hn::IfThenZeroElse(same, All(1)), out + i);
    Put(now, last + i);
  }
}

void IntegrateLanes(const float* speeds, Seconds elapsed, float low, float high,
                    size_t count, float* values, uint8_t* written) {
  constexpr hn::Rebind<int32_t, Doubles> kInts;
  constexpr hn::Rebind<uint8_t, Doubles> kBytes;
  for (size_t i = 0; i < count; i += hn::Lanes(kDoubles)) {
    const Vector step = Widened(speeds + i) * All(elapsed);
    const Vector value = Widened(values + i);
    const auto moves = hn::Gt(hn::Abs(step), All(0));
    Put(hn::IfThenElse(moves, Between(value + step, low, high), value),
        values + i);
    const auto flags = hn::DemoteTo(kInts, hn::IfThenElseZero(moves, All(1)));
    const auto moved = hn::DemoteTo(kBytes, flags);
    hn::StoreU(hn::IfThenElse(hn::Eq(moved, hn::Zero(kBytes)),
                              hn::LoadU(kBytes, written + i), moved),
               kBytes, written + i);
  }
}

void AgeLanes(const Seconds* starts, Seconds now, size_t count, float* out) {
  for (size_t i = 0; i < count; i += hn::Lanes(kDoubles)) {
    const Vector start = hn::LoadU(kDoubles, starts + i);
    Put(hn::IfThenElseZero(hn::Eq(start, start),
                           Between(All(now) - start, -kHuge, kHuge)),
        out + i);
  }
}

}  // namespace
}  // namespace wits::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wits {

HWY_EXPORT(RateLanes);
HWY_EXPORT(SinceLanes);
HWY_EXPORT(ChangeLanes);
HWY_EXPORT(IntegrateLanes);
HWY_EXPORT(AgeLanes);

void SmoothRates(const float* input, Seconds elapsed, Seconds window,
                 size_t count, uint64_t* last, float* rates) {
  const double weight = window > 0 ? 1 - ExactExp(-elapsed / window) : 1;
  HWY_DYNAMIC_DISPATCH(RateLanes)(input, elapsed, weight, count, last, rates);
}

void TimeSince(const float* holds, Seconds now, size_t count, uint64_t* held,
               float* out) {
  HWY_DYNAMIC_DISPATCH(SinceLanes)(holds, now, count, held, out);
}

void NoteChanges(const float* input, size_t count, uint64_t* last, float* out) {
  HWY_DYNAMIC_DISPATCH(ChangeLanes)(input, count, last, out);
}

void Integrate(const float* speeds, Seconds elapsed, float low, float high,
               size_t count, float* values, uint8_t* written) {
  HWY_DYNAMIC_DISPATCH(IntegrateLanes)
  (speeds, elapsed, low, high, count, values, written);
}

void Ages(const Seconds* starts, Seconds now, size_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(AgeLanes)(starts, now, count, out);
}

}  // namespace wits
#endif
