#include "core/utility/scored_lanes.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/utility/scored_lanes.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace wits::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
constexpr Floats kFloats;
constexpr hn::RebindToUnsigned<Floats> kLanes;

void EnterLanes(float score, const float* bars, size_t count,
                ScoredLanes& scored) {
  auto lanes = hn::Iota(kLanes, 0);
  for (size_t i = 0; i < count; i += hn::Lanes(kFloats)) {
    hn::Store(lanes, kLanes, &scored.lanes[i]);
    hn::Store(hn::Set(kFloats, score), kFloats, &scored.scores[i]);
    hn::Store(hn::LoadU(kFloats, bars + i), kFloats, &scored.bars[i]);
    lanes = lanes + hn::Set(kLanes, static_cast<uint32_t>(hn::Lanes(kFloats)));
  }
  scored.Close(count);
}

HWY_INLINE auto AboveAt(const ScoredLanes& scored, size_t i) {
  return hn::Gt(hn::Load(kFloats, &scored.scores[i]),
                hn::Load(kFloats, &scored.bars[i]));
}

size_t CountLanes(const ScoredLanes& scored) {
  size_t above = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < scored.count; i += hn::Lanes(kFloats)) {
    above += hn::CountTrue(kFloats, AboveAt(scored, i));
  }
  return above;
}

#if HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3 && HWY_TARGET <= HWY_SSSE3

// Here Highway's Compress copies its table to the stack at every call.
constexpr auto kLanesOfMask = [] {
  std::array<std::array<uint8_t, 8>, 256> table{};
  for (size_t mask = 0; mask < table.size(); ++mask) {
    for (uint8_t lane = 0, kept = 0; lane < 8; ++lane) {
      if ((mask >> lane & 1) != 0) table[mask][kept++] = lane;
    }
  }
  return table;
}();

HWY_INLINE auto Squeeze(hn::Vec<Floats> values, hn::Mask<Floats> mask) {
  constexpr hn::RebindToSigned<Floats> kInts;
  constexpr hn::Rebind<uint8_t, Floats> kBytes;
  std::array<uint8_t, 8> bits{};
  hn::StoreMaskBits(kFloats, mask, bits.data());
  const auto lanes =
      hn::PromoteTo(kInts, hn::LoadU(kBytes, kLanesOfMask[bits[0]].data()));
  return hn::TableLookupLanes(values, hn::IndicesFromVec(kFloats, lanes));
}

#else

HWY_INLINE auto Squeeze(hn::Vec<Floats> values, hn::Mask<Floats> mask) {
  return hn::Compress(values, mask);
}

#endif

void SiftLanes(ScoredLanes& scored) {
  const size_t count = scored.count;
  size_t kept = 0;
  for (size_t i = 0; i < count; i += hn::Lanes(kFloats)) {
    const auto stay = AboveAt(scored, i);
    const auto lanes =
        Squeeze(hn::BitCast(kFloats, hn::Load(kLanes, &scored.lanes[i])), stay);
    const auto scores = Squeeze(hn::Load(kFloats, &scored.scores[i]), stay);
    const auto bars = Squeeze(hn::Load(kFloats, &scored.bars[i]), stay);
    hn::StoreU(hn::BitCast(kLanes, lanes), kLanes, &scored.lanes[kept]);
    hn::StoreU(scores, kFloats, &scored.scores[kept]);
    hn::StoreU(bars, kFloats, &scored.bars[kept]);
    kept += hn::CountTrue(kFloats, stay);
  }
  scored.Close(kept);
}

}  // namespace
}  // namespace wits::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wits {

HWY_EXPORT(EnterLanes);
HWY_EXPORT(CountLanes);
HWY_EXPORT(SiftLanes);

void ScoredLanes::EnterAll(float score, const float* lane_bars,
                           size_t lane_count) {
  HWY_DYNAMIC_DISPATCH(EnterLanes)(score, lane_bars, lane_count, *this);
}

size_t ScoredLanes::CountAbove() const {
  return HWY_DYNAMIC_DISPATCH(CountLanes)(*this);
}

void ScoredLanes::Sift() { HWY_DYNAMIC_DISPATCH(SiftLanes)(*this); }

}  // namespace wits
#endif
