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

template <bool kAll>
HWY_INLINE void SiftFrom(ScoredLanes& scored) {
  const size_t count = scored.count;
  const float* const all_bars = scored.bars;
  auto every = hn::Iota(kLanes, 0);
  size_t kept = 0;
  for (size_t i = 0; i < count; i += hn::Lanes(kFloats)) {
    const auto lanes = kAll ? every : hn::Load(kLanes, &scored.lanes[i]);
    const auto scores = hn::Load(kFloats, &scored.scores[i]);
    const auto bars = hn::LoadU(kFloats, all_bars + i);
    const auto stay = hn::Gt(scores, bars);
    hn::StoreU(hn::BitCast(kLanes, Squeeze(hn::BitCast(kFloats, lanes), stay)),
               kLanes, &scored.lanes[kept]);
    hn::StoreU(Squeeze(scores, stay), kFloats, &scored.scores[kept]);
    hn::StoreU(Squeeze(bars, stay), kFloats, &scored.own_bars[kept]);
    kept += hn::CountTrue(kFloats, stay);
    every = every + hn::Set(kLanes, static_cast<uint32_t>(hn::Lanes(kFloats)));
  }
  scored.Close(kept);
}

void SiftLanes(ScoredLanes& scored) {
  return scored.are_all() ? SiftFrom<true>(scored) : SiftFrom<false>(scored);
}

}  // namespace
}  // namespace wits::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wits {

HWY_EXPORT(SiftLanes);

void ScoredLanes::EnterAll(float score, const float* lane_bars,
                           size_t lane_count) {
  count = lane_count;
  bars = lane_bars;
  Fill(score, count, scores.data());
  std::fill_n(&scores[count], kPadding, 0.0F);
}

void ScoredLanes::Sift() { HWY_DYNAMIC_DISPATCH(SiftLanes)(*this); }

}  // namespace wits
#endif
