#ifndef WITS_CORE_BASE_TEXT_H_
#define WITS_CORE_BASE_TEXT_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

#include "core/base/words.h"

namespace wits {

// Older Abseil has a string_view of its own.
inline absl::string_view ToAbsl(std::string_view text) {
  return {text.data(), text.size()};
}

// absl::StrCat, also for std::string_view.
template <typename... Parts>
std::string Cat(const Parts&... parts) {
  const auto adapt = []<typename Part>(const Part& part) -> decltype(auto) {
    if constexpr (std::is_same_v<Part, std::string_view>) {
      return ToAbsl(part);
    } else {
      return (part);
    }
  };
  return absl::StrCat(adapt(parts)...);
}

// Letter case is ASCII case everywhere.
constexpr char ToLower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
std::string ToLower(std::string_view text);
inline bool EqualsIgnoringCase(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (size_t i = 0; i + 8 < a.size(); i += 8) {
    if (LowerWord(WordAt(&a[i])) != LowerWord(WordAt(&b[i]))) return false;
  }
  return LowerWord(LastWord(a)) == LowerWord(LastWord(b));
}
bool StartsWithIgnoringCase(std::string_view text, std::string_view prefix);
bool EndsWithIgnoringCase(std::string_view text, std::string_view suffix);

std::string_view Trim(std::string_view text);

// The longest prefix within `bytes` that does not split a UTF-8 character.
std::string_view Prefix(std::string_view text, size_t bytes);

// A user's text for a message: quoted, short, and on one line.
std::string Quoted(std::string_view text);

// Reads UTF-8 as it is, and other bytes as Latin-1.
inline constexpr const char* kDefaultEncoding = "autodetect_utf8";

// Returns nothing if `encoding` is unknown.
std::optional<std::string> ToUtf8(std::string_view bytes,
                                  const char* encoding = kDefaultEncoding);

// The whole of `text` as a finite decimal number.
std::optional<double> ParseNumber(std::string_view text);

// The shortest text that reads back as `number`.
std::string FormatNumber(float number);

// The double that prints as `number` does: 0.1f gives 0.1.
double Widen(float number);

}  // namespace wits

#endif  // WITS_CORE_BASE_TEXT_H_
