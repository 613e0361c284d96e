#ifndef WITS_CORE_EXPR_TIME_KERNELS_H_
#define WITS_CORE_EXPR_TIME_KERNELS_H_

#include <cstddef>
#include <cstdint>

#include "core/base/clock.h"

namespace wits {

// Vector loops for what changes with time, with the contract of those in
// kernels.h. They compute in doubles.

// A history holds the bits of a row's last input, or of a time. As a double
// this is NaN, so no input or time has these bits.
inline constexpr uint64_t kNoHistory = UINT64_MAX;

// Moves `rates` toward the change a second from `last` to `input`, with the
// time constant `window`.
void SmoothRates(const float* input, Seconds elapsed, Seconds window,
                 size_t count, uint64_t* last, float* rates);

// Gives the time since `holds` last held.
void TimeSince(const float* holds, Seconds now, size_t count, uint64_t* held,
               float* out);

// Gives whether a number or a bool differs from the last.
void NoteChanges(const float* input, size_t count, uint64_t* last, float* out);

// Adds each speed's share of `elapsed` to its value, which stays between `low`
// and `high`. Sets `written` to 1 where that share is not zero.
void Integrate(const float* speeds, Seconds elapsed, float low, float high,
               size_t count, float* values, uint8_t* written);

// Gives the time since each of `starts`, and zero for NaN.
void Ages(const Seconds* starts, Seconds now, size_t count, float* out);

}  // namespace wits

#endif  // WITS_CORE_EXPR_TIME_KERNELS_H_
