#include "server/curves/curve_text.h"

#include <array>
#include <cmath>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"

#include "core/base/text.h"
#include "server/curves/presets.h"

namespace wits {
namespace {

constexpr size_t kSparklineWidth = 13;
constexpr size_t kColumns = 49;
constexpr size_t kRows = 13;
constexpr size_t kQuarters = 4;

bool UsesExponent(CurveType type) {
  return type == CurveType::kPolynomial || type == CurveType::kLogistic ||
         type == CurveType::kNormal;
}

auto ShapeOf(const Curve& curve) {
  return std::tuple(curve.type, curve.slope,
                    UsesExponent(curve.type) ? curve.exponent : 1.0F,
                    curve.xshift, curve.yshift);
}

// Which of `levels` a score from 0 to 1 is nearest to.
size_t LevelOf(float score, size_t levels) {
  return static_cast<size_t>(
      std::lround(score * static_cast<float>(levels - 1)));
}

}  // namespace

std::string CurveYaml(const Curve& curve) {
  for (const CurvePreset& preset : CurvePresets()) {
    if (ShapeOf(preset.curve) == ShapeOf(curve))
      return std::string(preset.name);
  }
  std::string text =
      Cat("{type: ", kCurveTypeNames[static_cast<size_t>(curve.type)]);
  const auto add = [&](const char* key, float value, float usual) {
    if (value != usual) text += Cat(", ", key, ": ", FormatNumber(value));
  };
  const Curve usual;
  add("slope", curve.slope, usual.slope);
  if (UsesExponent(curve.type)) add("exponent", curve.exponent, usual.exponent);
  add("xshift", curve.xshift, usual.xshift);
  add("yshift", curve.yshift, usual.yshift);
  return text + "}";
}

std::string Sparkline(const Curve& curve) {
  constexpr auto kBlocks =
      std::to_array<std::string_view>({"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"});
  std::string line;
  for (const float score : SampleCurve(curve, kSparklineWidth))
    line += kBlocks[LevelOf(score, kBlocks.size())];
  return line;
}

std::string PlotCurve(const Curve& curve) {
  const std::vector<float> scores = SampleCurve(curve, kColumns);
  std::vector<std::string> rows(kRows, std::string(kColumns, ' '));
  for (size_t column = 0; column < kColumns; ++column)
    rows[LevelOf(scores[column], kRows)][column] = '*';

  std::string plot;
  const auto add_line = [&](const char* label, std::string text) {
    absl::StripTrailingAsciiWhitespace(&text);
    plot += absl::StrFormat("%5s %s\n", label, text);
  };
  for (size_t row = kRows; row-- > 0;) {
    const char* label = row == kRows - 1   ? "1"
                        : row == kRows / 2 ? "0.5"
                        : row == 0         ? "0"
                                           : "";
    add_line(label, "|" + rows[row]);
  }
  add_line("", "+" + std::string(kColumns, '-'));
  std::string inputs = " ";
  std::string outputs = " ";
  constexpr size_t kStride = (kColumns - 1) / kQuarters;
  for (size_t quarter = 0; quarter <= kQuarters; ++quarter) {
    inputs += absl::StrFormat("%-*g", kStride,
                              static_cast<double>(quarter) / kQuarters);
    outputs += absl::StrFormat("%-*.2f", kStride, scores[quarter * kStride]);
  }
  add_line("input", inputs);
  add_line("score", outputs);
  return plot;
}

}  // namespace wits
