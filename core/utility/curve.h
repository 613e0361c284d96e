#ifndef WITS_CORE_UTILITY_CURVE_H_
#define WITS_CORE_UTILITY_CURVE_H_

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace wits {

enum class CurveType : uint8_t {
  kLinear,
  kPolynomial,
  kLogistic,
  kLogit,
  kNormal,
  kSine
};

// By CurveType.
inline constexpr auto kCurveTypeNames = std::to_array<std::string_view>(
    {"linear", "polynomial", "logistic", "logit", "normal", "sine"});

// Maps an input in [0, 1] to a score in [0, 1].
struct Curve {
  CurveType type = CurveType::kLinear;
  float slope = 1;
  float exponent = 1;
  float xshift = 0;
  float yshift = 0;
};

struct CurvePreset {
  std::string_view name;
  Curve curve;
};

std::span<const CurvePreset> CurvePresets();

}  // namespace wits

#endif  // WITS_CORE_UTILITY_CURVE_H_
