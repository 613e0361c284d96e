#ifndef WITS_CORE_UTILITY_SPEC_H_
#define WITS_CORE_UTILITY_SPEC_H_

#include <array>
#include <optional>
#include <vector>

#include "core/expr/spec.h"
#include "core/options/spec.h"
#include "core/utility/curve.h"

namespace wits {

struct ConsiderationSpec {
  ExprSpec input;   // Empty only after a mistake.
  RangeSpec range;  // low < high.
  // In place of that, if either bound is an expression.
  std::optional<std::array<NumberSpec, 2>> bounds;
  bool wrap = false;
  Curve curve;
};

struct BehaviorSpec {
  OptionSpec option;
  NumberSpec weight{1};    // At least 0.
  float momentum = 1.25F;  // Above 0.
  std::vector<ConsiderationSpec> considerations;
};

}  // namespace wits

#endif  // WITS_CORE_UTILITY_SPEC_H_
