#include <array>
#include <cmath>
#include <iostream>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

#include "core/base/text.h"
#include "server/commands/flags.h"
#include "server/curves/curve_text.h"
#include "server/curves/presets.h"

namespace wits {
namespace {

struct Parameter {
  const char* flag;
  float Curve::*field;
  const char* help;
};

constexpr auto kParameters = std::to_array<Parameter>({
    {"--slope", &Curve::slope, "Stretch it upward; below 0, flip it"},
    {"--exponent", &Curve::exponent, "Its power, or its steepness"},
    {"--xshift", &Curve::xshift, "Move it to the right"},
    {"--yshift", &Curve::yshift, "Move it up"},
});

struct CurveOptions {
  std::optional<std::string> name;
  std::optional<Direction> direction;
  std::optional<Pace> pace;
  std::array<std::optional<float>, kParameters.size()> parameters;
};

// Takes one of `names`, which go by the values of `Enum`.
template <typename Enum>
Flags::Taker OneOf(std::span<const std::string_view> names,
                   std::optional<Enum>& choice) {
  return
      [names, &choice](const std::string& text) -> std::optional<std::string> {
        const std::string dashed =
            absl::StrReplaceAll(text, {{"_", "-"}, {" ", "-"}});
        std::string expected = "one of";
        for (size_t i = 0; i < names.size(); ++i) {
          if (EqualsIgnoringCase(names[i], dashed)) {
            choice = static_cast<Enum>(i);
            return std::nullopt;
          }
          expected += Cat(i == 0 ? " " : ", ", names[i]);
        }
        return expected;
      };
}

Flags::Taker ParameterIn(std::optional<float>& parameter) {
  return [&parameter](const std::string& text) -> std::optional<std::string> {
    const std::optional<double> number = ParseNumber(text);
    if (!number || std::abs(*number) > kLargestCurveParameter) {
      return Cat("a number from ", -kLargestCurveParameter, " to ",
                 kLargestCurveParameter);
    }
    parameter = static_cast<float>(*number);
    return std::nullopt;
  };
}

void Plot(const Curve& curve) {
  const std::string yaml = CurveYaml(curve);
  const std::string_view shape = DescribePreset(yaml);
  std::cout << "curve: " << yaml << (shape.empty() ? "" : "  # ") << shape
            << '\n'
            << PlotCurve(curve);
}

absl::Status PlotNamed(const CurveOptions& options) {
  absl::StatusOr<Curve> curve = CurveNamed(*options.name);
  if (!curve.ok()) return curve.status();
  for (size_t i = 0; i < kParameters.size(); ++i) {
    if (options.parameters[i])
      (*curve).*kParameters[i].field = *options.parameters[i];
  }
  Plot(*curve);
  return absl::OkStatus();
}

absl::Status PlotFound(const CurveOptions& options) {
  const std::vector<CurvePreset> found =
      FindPresets(options.direction, options.pace);
  for (const CurvePreset& preset : found) {
    if (&preset != found.data()) std::cout << '\n';
    Plot(preset.curve);
  }
  if (!found.empty()) return absl::OkStatus();
  std::string paces;
  for (size_t i = 0; i < kPaceNames.size(); ++i) {
    if (!FindPresets(options.direction, static_cast<Pace>(i)).empty())
      paces += Cat(paces.empty() ? "" : ", ", kPaceNames[i]);
  }
  return absl::NotFoundError(
      Cat("no preset has that direction and pace; its paces are ", paces));
}

absl::Status ShowCurves(const CurveOptions& options) {
  if (options.name) return PlotNamed(options);
  if (options.direction || options.pace) return PlotFound(options);
  for (const auto& [name, curve] : CurvePresets()) {
    std::cout << absl::StrFormat("%-21s%s  %s\n", ToAbsl(name),
                                 Sparkline(curve),
                                 ToAbsl(DescribePreset(name)));
  }
  return absl::OkStatus();
}

}  // namespace

Action DeclareCurve(Flags& flags) {
  auto options = std::make_shared<CurveOptions>();
  const Flag name = flags.Custom(
      "NAME", "TEXT",
      [&chosen = options->name](const std::string& text) {
        chosen = text;
        return std::nullopt;
      },
      "A preset or a type of curve to plot; default: list the presets");
  flags
      .Custom("--direction", "WORD", OneOf(kDirectionNames, options->direction),
              "Find presets: rising, falling, fluctuating or flat")
      .Excludes(name);
  flags
      .Custom("--pace", "WORD", OneOf(kPaceNames, options->pace),
              "Find presets: even, slow-then-fast, fast-then-slow, "
              "steep-middle, steep-ends or dynamic")
      .Excludes(name);
  for (size_t i = 0; i < kParameters.size(); ++i) {
    flags
        .Custom(kParameters[i].flag, "X", ParameterIn(options->parameters[i]),
                kParameters[i].help)
        .Needs(name);
  }
  return [options] { return ShowCurves(*options); };
}

}  // namespace wits
