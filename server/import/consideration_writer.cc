#include "server/import/consideration_writer.h"

#include <cmath>

#include "core/base/text.h"
#include "server/curves/curve_text.h"
#include "server/curves/presets.h"
#include "server/scenarios/yaml_text.h"

namespace wits {
namespace {

using Consideration = CurvatureProject::Consideration;
using Record = CurvatureProject::Record;

class ConsiderationWriter {
 public:
  ConsiderationWriter(const Consideration& source, Diagnostics& diagnostics)
      : source_(source), diagnostics_(diagnostics), curve_(source.curve) {}

  WrittenConsideration ScoreZero(std::string_view why) {
    Warn(Cat(why, ", so it scores 0 and its behavior is never chosen"));
    return {"{input: 0}"};
  }

  WrittenConsideration Write(const Record& record,
                             const PackNames::Fact& fact) {
    ChooseInput(record, fact);
    if (source_.key && record.is_enumeration && !fact.name.empty()) {
      Compare(fact.symbol_of.at(*source_.key));
    } else if (source_.key || (record.is_enumeration && !fact.name.empty())) {
      return ScoreZero("has parameters that do not fit its input");
    } else if (source_.bounds.size() == 2 &&
               source_.bounds[0] == source_.bounds[1]) {
      return ScoreZero("has equal bounds");
    } else {
      Scale(record);
    }
    LimitCurve();
    return {ConsiderationYaml(YamlText(input_), {low_, high_, wrap_, curve_}),
            LogitGates()};
  }

 private:
  void Warn(std::string_view what) {
    diagnostics_.Warning(
        source_.name.pos,
        Cat("the consideration ", Quoted(source_.name.text), " ", what));
  }

  void ChooseInput(const Record& record, const PackNames::Fact& fact) {
    if (record.prefab == Record::Prefab::kDistance) {
      input_ = "target.distance";
    } else if (record.prefab == Record::Prefab::kTime) {
      input_ = "time";
    } else if (source_.origin == Consideration::Origin::kTarget) {
      input_ = "target." + fact.name;
    } else {
      input_ = fact.name;
    }
    const bool computed = source_.origin == Consideration::Origin::kComputed;
    if (computed && !fact.name.empty()) {
      Warn(
          Cat("is computed, but the project does not say how; the game must "
              "send the fact ",
              Quoted(fact.name)));
    } else if (!computed && fact.name.empty()) {
      Warn(Cat("reads ", Quoted(record.name.text),
               " as a stored property; here it is ", input_));
    }
    number_ = input_;
  }

  void Compare(const std::string& symbol) {
    input_ += Cat(source_.score_on_match ? " == '" : " != '", symbol, "'");
    number_ = Cat("if(", input_, ", 1, 0)");
  }

  void Scale(const Record& record) {
    const std::vector<float>& bounds = source_.bounds;
    if (bounds.size() == 2) low_ = bounds.front();
    if (!bounds.empty()) high_ = bounds.back();
    if (low_ == high_) {
      Warn("has an upper bound of 0, so its input is always 0");
      input_ = number_ = "0";
      high_ = 1;
      return;
    }
    if (low_ > high_) {
      Warn(
          "has its upper bound below its lower one; here its input falls from "
          "1 to 0 between them, and may score differently");
      input_ = number_ = "-" + input_;
      low_ = 0 - low_;
      high_ = 0 - high_;
    }
    wrap_ = source_.wrap;
    if (wrap_ && bounds.size() == 2) {
      Warn(
          "wraps between two bounds; Curvature does not scale the result to "
          "[0, 1] and Wits does, so it will score differently");
    } else if (wrap_ && record.least < 0 &&
               record.prefab == Record::Prefab::kNone) {
      Warn(
          "wraps an input that may be negative; Curvature keeps the sign and "
          "Wits does not, so below 0 it will score differently");
    }
  }

  void LimitCurve() {
    for (const auto& [name, member] : kCurveParameters) {
      float& parameter = curve_.*member;
      if (std::abs(parameter) <= kLargestCurveParameter) continue;
      parameter = std::copysign(kLargestCurveParameter, parameter);
      Warn(Cat("has a curve parameter that was cut to ", parameter));
    }
  }

  // Where the shifted input leaves (0, 1), Curvature's logit is 0 and ours is
  // at its limit.
  std::vector<std::string> LogitGates() {
    if (curve_.type != CurveType::kLogit) return {};
    const float shift = curve_.xshift;
    const bool top_differs = curve_.slope >= 0 && shift <= 0;
    const bool bottom_differs = curve_.slope <= 0 && shift >= 0;
    if (std::abs(shift) >= 1) {
      return top_differs || bottom_differs ? std::vector<std::string>{"false"}
                                           : std::vector<std::string>();
    }
    if (wrap_) {
      if (bottom_differs || (top_differs && shift < 0))
        Warn(
            "wraps into a logit, which past its ends is 0 in Curvature and at "
            "its limit in Wits");
      return {};
    }
    const auto at = [&](double x) {
      return FormatNumber(
          static_cast<float>(low_ + x * (double{high_} - low_)));
    };
    std::vector<std::string> gates;
    if (bottom_differs) gates.push_back(Cat(number_, " > ", at(shift)));
    if (top_differs) gates.push_back(Cat(number_, " < ", at(1.0 + shift)));
    return gates;
  }

  const Consideration& source_;
  Diagnostics& diagnostics_;
  std::string input_;
  std::string number_;  // The input as a number, even if it is a bool.
  float low_ = 0;
  float high_ = 1;
  bool wrap_ = false;
  Curve curve_;
};

}  // namespace

WrittenConsideration WriteConsideration(const Consideration& consideration,
                                        const CurvatureProject& project,
                                        const PackNames& names,
                                        Diagnostics& diagnostics) {
  ConsiderationWriter writer(consideration, diagnostics);
  if (!consideration.record) return writer.ScoreZero("has no input");
  return writer.Write(project.records[*consideration.record],
                      names.facts[*consideration.record]);
}

}  // namespace wits
