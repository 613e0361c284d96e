#include "server/curves/curve_text.h"

#include <array>
#include <cmath>
#include <string_view>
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

// Which of `levels` a score from 0 to 1 is nearest to.
size_t LevelOf(float score, size_t levels) {
  return static_cast<size_t>(
      std::lround(score * static_cast<float>(levels - 1)));
}

}  // namespace

std::string CurveYaml(const Curve& curve) {
  if (const std::string_view preset = PresetName(curve); !preset.empty()) {
    return std::string(preset);
  }
  std::string text = Cat("{type: ", TypeName(curve));
  for (const auto& [name, member] : kCurveParameters) {
    Curve plain = curve;
    plain.*member = Curve().*member;
    if (!SameCurve(curve, plain)) {
      text += Cat(", ", name, ": ", FormatNumber(curve.*member));
    }
  }
  return text + "}";
}

std::string RangeYaml(const Transfer& transfer) {
  return Cat("[", FormatNumber(transfer.low), ", ", FormatNumber(transfer.high),
             "]");
}

std::string ConsiderationYaml(std::string_view input,
                              const Transfer& transfer) {
  std::string text = Cat("{input: ", input);
  if (transfer.low != 0 || transfer.high != 1)
    text += ", range: " + RangeYaml(transfer);
  if (transfer.wrap) text += ", wrap: true";
  if (!SameCurve(transfer.curve, {}))
    text += ", curve: " + CurveYaml(transfer.curve);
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
