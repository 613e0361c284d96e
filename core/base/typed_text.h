#ifndef WITS_CORE_BASE_TYPED_TEXT_H_
#define WITS_CORE_BASE_TYPED_TEXT_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/words.h"

// What word processors, web pages and keyboards put into UTF-8 text in place of
// what its writer meant.

namespace wits {

// DOS ends a file with this, and so does Windows' `copy`.
inline constexpr char kControlZ = '\x1A';

constexpr bool IsAscii(char c) { return (c & 0x80) == 0; }
inline bool IsAscii(std::string_view text) {
  uint64_t bits = LastWord(text);
  for (size_t i = 0; i + 8 < text.size(); i += 8) bits |= WordAt(&text[i]);
  return (bits & (0x80 * kEachByte)) == 0;
}

// The length of the space outside ASCII that `text` starts with, or 0. Those
// without width count too.
size_t OddSpaceAt(std::string_view text);
bool StartsWithZeroWidthSpace(std::string_view text);

// Without spaces of any kind at its ends.
std::string_view TrimAllSpaces(std::string_view text);

inline constexpr size_t kCurlyQuoteBytes = 3;

// The straight quote for the curly one that `text` starts with, or '\0'.
char CurlyQuoteAt(std::string_view text);

struct QuotedText {
  std::string_view inside;
  size_t length = 0;  // With the quotes; 0 if it is not closed on its line.
};

// What the curly quote at the start of `text` encloses. A straight one closes
// it too.
QuotedText ReadCurlyQuoted(std::string_view text);

// With each letter and its accents as one character, where Unicode has one.
std::string Composed(std::string_view utf8);

// Whether `text` is a number or a time but for its comma, as in "0,5s".
bool HasDecimalComma(std::string_view text);

inline constexpr std::string_view kDecimalCommaHint =
    "; write a decimal with a point, as in 0.5";

}  // namespace wits

#endif  // WITS_CORE_BASE_TYPED_TEXT_H_
