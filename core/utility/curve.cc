#include "core/utility/curve.h"

namespace wits {

std::span<const CurvePreset> CurvePresets() {
  using enum CurveType;
  static constexpr auto kPresets = std::to_array<CurvePreset>({
      {"constant", {kLinear, 0, 0, 0, 0.5F}},
      {"linear", {kLinear, 1, 0, 0, 0}},
      {"inverse_linear", {kLinear, -1, 0, 0, 1}},
      {"quadric_lower_left", {kPolynomial, 1, 4, 1, 0}},
      {"quadric_lower_right", {kPolynomial, 1, 4, 0, 0}},
      {"quadric_upper_left", {kPolynomial, -1, 4, 1, 1}},
      {"quadric_upper_right", {kPolynomial, -1, 4, 0, 1}},
      {"cooldown", {kPolynomial, 1, 6, 0, 0}},
      {"runtime", {kPolynomial, -1, 6, 0, 1}},
      {"logistic", {kLogistic, 1, 1, 0, 0}},
      {"inverse_logistic", {kLogistic, -1, 1, 0, 1}},
      {"logit", {kLogit, 1, 1, 0, 0}},
      {"inverse_logit", {kLogit, -1, 1, 0, 0}},
      {"bell", {kNormal, 1, 1, 0, 0}},
      {"inverse_bell", {kNormal, -1, 1, 0, 1}},
      {"sine", {kSine, 1, 1, 0, 0}},
      {"inverse_sine", {kSine, -1, 1, 0, 0}},
  });
  return kPresets;
}

}  // namespace wits
