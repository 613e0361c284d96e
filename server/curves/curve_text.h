#ifndef WITS_SERVER_CURVES_CURVE_TEXT_H_
#define WITS_SERVER_CURVES_CURVE_TEXT_H_

#include <string>
#include <string_view>

#include "core/utility/curve.h"
#include "core/utility/kernels.h"

namespace wits {

// As a pack would write it: a preset's name, or a map of what differs from the
// defaults.
std::string CurveYaml(const Curve& curve);

// "[low, high]".
std::string RangeYaml(const Transfer& transfer);

// One item of `considerations`, without the keys that have their defaults.
// `input` is YAML already.
std::string ConsiderationYaml(std::string_view input, const Transfer& transfer);

// A row of block characters that rise and fall with the curve.
std::string Sparkline(const Curve& curve);

// A plot with axes, as lines of ASCII that each end in a newline.
std::string PlotCurve(const Curve& curve);

}  // namespace wits

#endif  // WITS_SERVER_CURVES_CURVE_TEXT_H_
