#ifndef WITS_SERVER_CURVES_PRESETS_H_
#define WITS_SERVER_CURVES_PRESETS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

#include "core/utility/curve.h"
#include "core/utility/kernels.h"

namespace wits {

inline constexpr auto kCurveParameters =
    std::to_array<std::pair<const char*, float Curve::*>>(
        {{"slope", &Curve::slope},
         {"exponent", &Curve::exponent},
         {"xshift", &Curve::xshift},
         {"yshift", &Curve::yshift}});

inline constexpr float kLargestCurveParameter = 1e5F;  // That a pack may have.

inline std::string_view TypeName(const Curve& curve) {
  return kCurveTypeNames[static_cast<size_t>(curve.type)];
}

// Passes over the exponent of a type that has no use for one.
bool SameCurve(const Curve& a, const Curve& b);

// The preset that `curve` is, or nothing.
std::string_view PresetName(const Curve& curve);

// Where a curve goes as its input grows.
enum class Direction : uint8_t { kRising, kFalling, kFluctuating, kFlat };

// How it gets there.
enum class Pace : uint8_t {
  kEven,
  kSlowThenFast,
  kFastThenSlow,
  kSteepMiddle,
  kSteepEnds,
  kDynamic,
};

// By Direction and by Pace.
inline constexpr auto kDirectionNames = std::to_array<std::string_view>(
    {"rising", "falling", "fluctuating", "flat"});
inline constexpr auto kPaceNames =
    std::to_array<std::string_view>({"even", "slow-then-fast", "fast-then-slow",
                                     "steep-middle", "steep-ends", "dynamic"});

// The presets that answer both questions, in the order of CurvePresets().
// Leaving an answer out accepts any.
std::vector<CurvePreset> FindPresets(std::optional<Direction> direction,
                                     std::optional<Pace> pace);

// A preset, or a type of curve with its default parameters. NotFound, with the
// nearest name, for anything else.
absl::StatusOr<Curve> CurveNamed(std::string_view name);

// A preset's shape in plain words. Empty for an unknown name.
std::string_view DescribePreset(std::string_view name);

// What the engine gives for one input.
float ScoreAt(const Transfer& transfer, float input);

// The same at `count` evenly spaced inputs from 0 to 1, both
// included. `count` must be at least 2.
std::vector<float> SampleCurve(const Curve& curve, size_t count);

}  // namespace wits

#endif  // WITS_SERVER_CURVES_PRESETS_H_
