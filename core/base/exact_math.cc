#include "core/base/exact_math.h"

#include <cmath>
#include <numbers>

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace wits {
namespace {

#if defined(__x86_64__) || defined(_M_X64)
// Exceptions masked, denormal inputs and results zero.
constexpr uint64_t kFixedMode = 0x9FC0;
uint64_t GetMode() { return _mm_getcsr(); }
void SetMode(uint64_t mode) { _mm_setcsr(static_cast<uint32_t>(mode)); }
#elif defined(__aarch64__)
constexpr uint64_t kFixedMode = uint64_t{1} << 24;  // Flush to zero.
uint64_t GetMode() {
  uint64_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void SetMode(uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#else
#error "Wits cannot fix the floating-point mode of this CPU"
#endif

}  // namespace

double ExactExp(double x) {
  x = std::clamp(x, -700.0, 700.0);
  const double power = std::floor(x / std::numbers::ln2 + 0.5);
  const double rest = x - power * std::numbers::ln2;
  double sum = 1;
  for (int term = 12; term > 0; --term) sum = 1 + sum * rest / term;
  return std::ldexp(sum, static_cast<int>(power));
}

double ExactLog(double x) {
  int power = 0;
  const double mantissa = std::frexp(x, &power);
  const double z = (mantissa - 1) / (mantissa + 1);
  double sum = 0;
  for (int term = 21; term > 0; term -= 2) sum = 1.0 / term + sum * z * z;
  return 2 * z * sum + power * std::numbers::ln2;
}

double ExactBearing(double x, double y) {
  const double low = std::min(std::abs(x), std::abs(y));
  const double high = std::max(std::abs(x), std::abs(y));
  if (high == 0) return 0;
  // Measuring from the nearer of the axis and the diagonal shortens the series.
  const bool from_diagonal = low > high * (std::numbers::sqrt2 - 1);
  const double z = from_diagonal ? (low - high) / (low + high) : low / high;
  double sum = 0;
#pragma GCC unroll 10
  for (int term = 19; term > 0; term -= 2) sum = 1.0 / term - sum * (z * z);
  double angle = z * sum * (180 / std::numbers::pi) + (from_diagonal ? 45 : 0);
  if (std::abs(y) > std::abs(x)) angle = 90 - angle;
  if (x < 0) angle = 180 - angle;
  return y < 0 ? 360 - angle : angle;
}

double ExactSine(double turns) {
  turns -= std::floor(turns);
  const double sign = turns > 0.5 ? -1 : 1;
  if (turns > 0.5) turns -= 0.5;
  if (turns == 0.25) return sign;
  const double x = 2 * std::numbers::pi * std::min(turns, 0.5 - turns);
  double sum = 1;
  for (int term = 21; term > 1; term -= 2)
    sum = 1 - sum * x * x / (term * (term - 1));
  return sign * x * sum;
}

FixedFloatMode::FixedFloatMode() : saved_(GetMode()) { SetMode(kFixedMode); }

FixedFloatMode::~FixedFloatMode() { SetMode(saved_); }

}  // namespace wits
