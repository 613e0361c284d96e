#ifndef WITS_CORE_UTILITY_SPEC_H_
#define WITS_CORE_UTILITY_SPEC_H_

#include <vector>

#include "core/expr/spec.h"
#include "core/options/spec.h"
#include "core/utility/curve.h"

namespace wits {

struct ConsiderationSpec {
  ExprSpec input;   // Empty only after a mistake.
  RangeSpec range;  // low < high.
  bool wrap = false;
  Curve curve;
};

struct BehaviorSpec {
  OptionSpec option;
  float weight = 1;        // At least 0.
  float momentum = 1.25F;  // Above 0.
  std::vector<ConsiderationSpec> considerations;
};

}  // namespace wits

#endif  // WITS_CORE_UTILITY_SPEC_H_
