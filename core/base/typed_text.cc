#include "core/base/typed_text.h"

#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

#include <cstdint>
#include <cstdlib>
#include <memory>

#include "absl/strings/ascii.h"

#include "core/base/clock.h"
#include "core/base/text.h"

namespace wits {
namespace {

const uint8_t* Bytes(std::string_view text) {
  return reinterpret_cast<const uint8_t*>(text.data());
}

struct Character {
  ucs4_t code = 0;
  size_t length = 0;
};

Character FirstOf(std::string_view text) {
  Character first;
  if (!text.empty()) {
    first.length = u8_mbtouc(&first.code, Bytes(text), text.size());
  }
  return first;
}

// Not the joiners, which Persian and emoji need.
bool IsZeroWidthSpace(ucs4_t code) {
  return code == 0x200B || code == 0x2060 || code == 0xFEFF;
}

bool IsOddSpace(ucs4_t code) {
  return code > 0x7F &&
         (IsZeroWidthSpace(code) || uc_is_property_white_space(code));
}

}  // namespace

size_t OddSpaceAt(std::string_view text) {
  if (text.empty() || (text[0] & 0x80) == 0) return 0;
  const Character first = FirstOf(text);
  return IsOddSpace(first.code) ? first.length : 0;
}

bool StartsWithZeroWidthSpace(std::string_view text) {
  return IsZeroWidthSpace(FirstOf(text).code);
}

std::string_view TrimAllSpaces(std::string_view text) {
  size_t start = text.size();
  size_t end = text.size();
  for (size_t at = 0; at < text.size();) {
    const size_t space =
        absl::ascii_isspace(text[at]) ? 1 : OddSpaceAt(text.substr(at));
    if (space > 0) {
      at += space;
      continue;
    }
    if (start == text.size()) start = at;
    end = ++at;
  }
  return text.substr(start, end - start);
}

char CurlyQuoteAt(std::string_view text) {
  if (!text.starts_with('\xE2')) return '\0';
  const ucs4_t code = FirstOf(text).code;
  if (code >= U'‘' && code <= U'‚') return '\'';
  return code >= U'“' && code <= U'„' ? '"' : '\0';
}

QuotedText ReadCurlyQuoted(std::string_view text) {
  const char quote = CurlyQuoteAt(text);
  text.remove_prefix(kCurlyQuoteBytes);
  for (size_t at = 0; at < text.size() && text[at] != '\n'; ++at) {
    const bool straight = text[at] == quote;
    if (straight || CurlyQuoteAt(text.substr(at)) == quote) {
      return {text.substr(0, at),
              kCurlyQuoteBytes + at + (straight ? 1 : kCurlyQuoteBytes)};
    }
  }
  return {};
}

std::string Composed(std::string_view utf8) {
  size_t length = 0;
  const std::unique_ptr<uint8_t, decltype(&std::free)> text(
      u8_normalize(UNINORM_NFC, Bytes(utf8), utf8.size(), nullptr, &length),
      &std::free);
  if (text == nullptr) return std::string(utf8);
  return {text.get(), text.get() + length};
}

bool HasDecimalComma(std::string_view text) {
  const size_t comma = text.find(',');
  return comma != std::string_view::npos && comma > 0 &&
         comma + 1 < text.size() && absl::ascii_isdigit(text[comma + 1]) &&
         ParseSeconds(Cat(text.substr(0, comma), ".", text.substr(comma + 1)));
}

}  // namespace wits
