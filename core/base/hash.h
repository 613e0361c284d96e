#ifndef WITS_CORE_BASE_HASH_H_
#define WITS_CORE_BASE_HASH_H_

#include <bit>
#include <cstdint>
#include <string_view>

#include "core/base/words.h"

namespace wits {

// These hashes key random draws and check saved sessions, so their values must
// stay the same in every process and release.
static_assert(std::endian::native == std::endian::little);

// The SplitMix64 step.
constexpr uint64_t Mix(uint64_t x) {
  x += 0x9E3779B97F4A7C15;
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return x ^ (x >> 31);
}

template <typename... Rest>
constexpr uint64_t Mix(uint64_t first, uint64_t second, Rest... rest) {
  return Mix(Mix(first) ^ second, rest...);
}

// Hashes `bytes` eight at a time, each word passed through `map`.
template <typename Map>
uint64_t HashWords(std::string_view bytes, Map map) {
  uint64_t hash = bytes.size();
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    hash = Mix(hash ^ map(WordAt(bytes.data())));
  }
  uint64_t tail = 0;
  for (const char c : bytes) tail = tail << 8 | static_cast<uint8_t>(c);
  return Mix(hash ^ map(tail));
}

inline uint64_t Hash(std::string_view bytes) {
  return HashWords(bytes, [](uint64_t word) { return word; });
}

inline uint64_t HashIgnoringCase(std::string_view text) {
  return HashWords(text, [](uint64_t word) { return LowerWord(word); });
}

}  // namespace wits

#endif  // WITS_CORE_BASE_HASH_H_
