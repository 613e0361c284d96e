#include "core/base/exact_math.h"

#include <cmath>
#include <numbers>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace wits {
namespace {

#if defined(__x86_64__)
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

FixedFloatMode::FixedFloatMode() : saved_(GetMode()) { SetMode(kFixedMode); }

FixedFloatMode::~FixedFloatMode() { SetMode(saved_); }

}  // namespace wits
