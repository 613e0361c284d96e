#include "core/base/typed_text.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "absl/strings/ascii.h"

#include "core/base/clock.h"
#include "core/base/text.h"
#include "core/base/unicode.h"

namespace wits {
namespace {

// Not the joiners, which Persian and emoji need.
bool IsZeroWidthSpace(int32_t code) {
  return code == 0x200B || code == 0x2060 || code == 0xFEFF;
}

bool IsOddSpace(int32_t code) {
  constexpr int32_t kNextLine = 0x85;
  const utf8proc_category_t category = utf8proc_category(code);
  return code > 0x7F && (IsZeroWidthSpace(code) || code == kNextLine ||
                         (category >= UTF8PROC_CATEGORY_ZS &&
                          category <= UTF8PROC_CATEGORY_ZP));
}

// Zero for a letter. Unicode sorts a letter's accents by this.
int AccentClass(int32_t code) {
  return utf8proc_get_property(code)->combining_class;
}

}  // namespace

size_t OddSpaceAt(std::string_view text) {
  if (text.empty() || (text[0] & 0x80) == 0) return 0;
  const Character first = FirstCharacter(text);
  return IsOddSpace(first.code) ? first.length : 0;
}

bool StartsWithZeroWidthSpace(std::string_view text) {
  return IsZeroWidthSpace(FirstCharacter(text).code);
}

std::string_view TrimAllSpaces(std::string_view text) {
  const auto space_at = [&](size_t at) {
    return absl::ascii_isspace(text[at]) ? 1 : OddSpaceAt(text.substr(at));
  };
  while (!text.empty() && space_at(0) > 0) text.remove_prefix(space_at(0));
  while (!text.empty()) {
    size_t last = text.size() - 1;
    while (last > 0 && (text[last] & 0xC0) == 0x80) --last;
    if (last + space_at(last) != text.size()) break;
    text = text.substr(0, last);
  }
  return text;
}

char CurlyQuoteAt(std::string_view text) {
  if (!text.starts_with('\xE2')) return '\0';
  const int32_t code = FirstCharacter(text).code;
  if (code >= u'‘' && code <= u'‚') return '\'';
  return code >= u'“' && code <= u'„' ? '"' : '\0';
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
  // utf8proc_NFC would take quadratic time to sort a long run of accents.
  std::vector<int32_t> codes;
  while (!utf8.empty()) {
    const Character first = FirstCharacter(utf8);
    AppendDecomposed(first.code, codes);
    utf8.remove_prefix(first.length);
  }
  for (auto run = codes.begin(); run != codes.end();) {
    run = std::find_if(run, codes.end(), AccentClass);
    const auto end = std::find_if_not(run, codes.end(), AccentClass);
    std::ranges::stable_sort(run, end, {}, AccentClass);
    run = end;
  }
  codes.resize(utf8proc_normalize_utf32(
      codes.data(), std::ssize(codes),
      static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_STABLE)));
  std::string text;
  for (const int32_t code : codes) AppendCharacter(code, text);
  return text;
}

bool HasDecimalComma(std::string_view text) {
  const size_t comma = text.find(',');
  return comma != std::string_view::npos && comma > 0 &&
         comma + 1 < text.size() && absl::ascii_isdigit(text[comma + 1]) &&
         ParseSeconds(Cat(text.substr(0, comma), ".", text.substr(comma + 1)));
}

}  // namespace wits
