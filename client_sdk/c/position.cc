// A position within a wits_value, whose layout is fixed: x has the bytes of
// `flag`, and y and z those of `number`.
#include <array>
#include <bit>
#include <cstdint>

#include "wits/wits.h"

using TwoFloats = std::array<float, 2>;

wits_result wits_make_position(float x, float y, float z, wits_value* value) {
  if (value == nullptr) return WITS_BAD_ARGUMENT;
  *value = {.kind = WITS_POSITION,
            .flag = std::bit_cast<int32_t>(x),
            .number = std::bit_cast<double>(TwoFloats{y, z}),
            .text = ""};
  return WITS_OK;
}

wits_result wits_read_position(const wits_value* value,
                               wits_position* position) {
  if (value == nullptr || value->kind != WITS_POSITION || position == nullptr) {
    return WITS_BAD_ARGUMENT;
  }
  const auto [y, z] = std::bit_cast<TwoFloats>(value->number);
  *position = {std::bit_cast<float>(value->flag), y, z};
  return WITS_OK;
}
