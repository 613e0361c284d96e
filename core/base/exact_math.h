#ifndef WITS_CORE_BASE_EXACT_MATH_H_
#define WITS_CORE_BASE_EXACT_MATH_H_

#include <algorithm>
#include <cstdint>
#include <limits>

namespace wits {

// The C library's exp and log differ between versions and CPUs. These use basic
// arithmetic only, so every replica gets the same bits.
double ExactExp(double x);
double ExactLog(double x);  // For x > 0.

// The angle from +x to (x, y), toward +y: from 0 up to 360 degrees.
double ExactBearing(double x, double y);
// The sine of a share of a whole turn. At the quarters it is just 0, 1 or -1.
double ExactSine(double turns);

// The nearest finite float.
inline float Narrow(double x) {
  constexpr double kMost = std::numeric_limits<float>::max();
  return static_cast<float>(std::clamp(x, -kMost, kMost));
}

// While in scope, this thread rounds to nearest and flushes denormals to zero,
// whatever mode its host chose.
class FixedFloatMode {
 public:
  FixedFloatMode();
  FixedFloatMode(const FixedFloatMode&) = delete;
  FixedFloatMode& operator=(const FixedFloatMode&) = delete;
  ~FixedFloatMode();

 private:
  uint64_t saved_;
};

}  // namespace wits

#endif  // WITS_CORE_BASE_EXACT_MATH_H_
