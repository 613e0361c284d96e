#include "server/curves/presets.h"

#include <algorithm>
#include <string>

#include "core/base/names.h"
#include "core/base/text.h"

namespace wits {
namespace {

struct Shape {
  std::string_view preset;
  Direction direction;
  Pace pace;
  std::string_view description;
};

using enum Direction;
using enum Pace;

// The logits turn from steep to level and back, so they also count as
// fluctuating.
constexpr auto kShapes = std::to_array<Shape>({
    {"constant", kFlat, kEven, "the same whatever the input"},
    {"linear", kRising, kEven, "grows steadily"},
    {"inverse_linear", kFalling, kEven, "fades steadily"},
    {"quadric_lower_left", kFalling, kFastThenSlow,
     "fades quickly, then lingers near nothing"},
    {"quadric_lower_right", kRising, kSlowThenFast,
     "not interesting at first, then quickly"},
    {"quadric_upper_left", kRising, kFastThenSlow,
     "grows quickly, then levels off"},
    {"quadric_upper_right", kFalling, kSlowThenFast,
     "holds at first, then fades quickly"},
    {"cooldown", kRising, kSlowThenFast, "next to nothing until near the end"},
    {"runtime", kFalling, kSlowThenFast, "holds until near the end"},
    {"logistic", kRising, kSteepMiddle, "switches on around the middle"},
    {"inverse_logistic", kFalling, kSteepMiddle,
     "switches off around the middle"},
    {"logit", kRising, kSteepEnds, "grows at both ends, little in between"},
    {"logit", kFluctuating, kSteepEnds, {}},
    {"inverse_logit", kFalling, kSteepEnds,
     "fades at both ends, little in between"},
    {"inverse_logit", kFluctuating, kSteepEnds, {}},
    {"bell", kFluctuating, kSteepMiddle, "best in the middle"},
    {"inverse_bell", kFluctuating, kSteepMiddle, "best at both ends"},
    {"sine", kFluctuating, kDynamic, "a crest, then a trough"},
    {"inverse_sine", kFluctuating, kDynamic, "a trough, then a crest"},
});

}  // namespace

bool SameCurve(const Curve& a, const Curve& b) {
  const bool uses_exponent = a.type == CurveType::kPolynomial ||
                             a.type == CurveType::kLogistic ||
                             a.type == CurveType::kNormal;
  return a.type == b.type && a.slope == b.slope && a.xshift == b.xshift &&
         a.yshift == b.yshift && (a.exponent == b.exponent || !uses_exponent);
}

std::string_view PresetName(const Curve& curve) {
  for (const CurvePreset& preset : CurvePresets()) {
    if (SameCurve(preset.curve, curve)) return preset.name;
  }
  return {};
}

std::vector<CurvePreset> FindPresets(std::optional<Direction> direction,
                                     std::optional<Pace> pace) {
  std::vector<CurvePreset> found;
  for (const CurvePreset& preset : CurvePresets()) {
    const auto fits = [&](const Shape& shape) {
      return shape.preset == preset.name &&
             direction.value_or(shape.direction) == shape.direction &&
             pace.value_or(shape.pace) == shape.pace;
    };
    if (std::ranges::any_of(kShapes, fits)) found.push_back(preset);
  }
  return found;
}

absl::StatusOr<Curve> CurveNamed(std::string_view name) {
  std::vector<std::string> known;
  for (const std::string_view type : kCurveTypeNames) {
    if (EqualsIgnoringCase(type, name))
      return Curve{.type = static_cast<CurveType>(known.size())};
    known.emplace_back(type);
  }
  for (const CurvePreset& preset : CurvePresets()) {
    if (EqualsIgnoringCase(preset.name, name)) return preset.curve;
    known.emplace_back(preset.name);
  }
  return absl::NotFoundError(
      Cat("unknown curve ", Quoted(name), DidYouMean(name, known)));
}

std::string_view DescribePreset(std::string_view name) {
  for (const Shape& shape : kShapes) {
    if (EqualsIgnoringCase(shape.preset, name)) return shape.description;
  }
  return {};
}

float ScoreAt(const Transfer& transfer, float input) {
  Lanes inputs{};
  Lanes scores{};
  inputs[0] = input;
  scores[0] = 1;
  Consider(transfer, inputs.data(), 1, scores.data());
  return scores[0];
}

std::vector<float> SampleCurve(const Curve& curve, size_t count) {
  std::vector<float> samples(count);
  for (size_t i = 0; i < count; ++i) {
    samples[i] = ScoreAt({.curve = curve},
                         static_cast<float>(i) / static_cast<float>(count - 1));
  }
  return samples;
}

}  // namespace wits
