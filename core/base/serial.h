#ifndef WITS_CORE_BASE_SERIAL_H_
#define WITS_CORE_BASE_SERIAL_H_

#include <cstdint>

namespace wits {

// Orders and lines are numbered from 1, and a long match starts again at 1.
// Zero stands for none.

inline uint32_t NextSerial(uint32_t last) {
  return last == UINT32_MAX ? 1 : last + 1;
}

// Takes the two to be less than half of all numbers apart.
inline bool ComesAfter(uint32_t number, uint32_t other) {
  return other == 0 ? number != 0 : static_cast<int32_t>(number - other) > 0;
}

}  // namespace wits

#endif  // WITS_CORE_BASE_SERIAL_H_
