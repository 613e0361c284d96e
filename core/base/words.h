#ifndef WITS_CORE_BASE_WORDS_H_
#define WITS_CORE_BASE_WORDS_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

// Reads text eight bytes at a time.

namespace wits {

inline constexpr uint64_t kEachByte = 0x0101010101010101;

template <typename Word = uint64_t>
Word WordAt(const char* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

// The last eight bytes. Of a shorter text it has every byte, some perhaps
// twice, and zeros.
inline uint64_t LastWord(std::string_view text) {
  const char* const bytes = text.data();
  const size_t size = text.size();
  if (size >= 8) return WordAt(bytes + size - 8);
  if (size >= 4) {
    return WordAt<uint32_t>(bytes) |
           uint64_t{WordAt<uint32_t>(bytes + size - 4)} << 32;
  }
  if (size == 0) return 0;
  return WordAt<uint8_t>(bytes) | WordAt<uint8_t>(bytes + size / 2) << 8 |
         WordAt<uint8_t>(bytes + size - 1) << 16;
}

// With each ASCII letter in lower case.
constexpr uint64_t LowerWord(uint64_t word) {
  const uint64_t low = word & (0x7F * kEachByte);
  const uint64_t from_a = low + (0x80 - 'A') * kEachByte;
  const uint64_t past_z = low + (0x7F - 'Z') * kEachByte;
  return word | (from_a & ~past_z & ~word & (0x80 * kEachByte)) >> 2;
}

}  // namespace wits

#endif  // WITS_CORE_BASE_WORDS_H_
