#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"

#include "core/base/encoding.h"
#include "core/base/unicode.h"

namespace wits {

std::string ToLower(std::string_view text) {
  return absl::AsciiStrToLower(ToAbsl(text));
}

bool StartsWithIgnoringCase(std::string_view text, std::string_view prefix) {
  return EqualsIgnoringCase(text.substr(0, prefix.size()), prefix);
}

bool EndsWithIgnoringCase(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() &&
         EqualsIgnoringCase(text.substr(text.size() - suffix.size()), suffix);
}

std::string_view Trim(std::string_view text) {
  const absl::string_view trimmed = absl::StripAsciiWhitespace(ToAbsl(text));
  return {trimmed.data(), trimmed.size()};
}

std::string_view Prefix(std::string_view text, size_t bytes) {
  if (text.size() <= bytes) return text;
  while (bytes > 0 && (text[bytes] & 0xC0) == 0x80) --bytes;
  return text.substr(0, bytes);
}

std::string Quoted(std::string_view text) {
  const std::string_view shown = Prefix(text, 80);
  return Cat("'", absl::Utf8SafeCHexEscape(ToAbsl(shown)),
             shown.size() < text.size() ? "...'" : "'");
}

std::optional<std::string> ToUtf8(std::string_view bytes,
                                  const char* encoding) {
  const bool by_default = std::string_view(encoding) == kDefaultEncoding;
  if (!by_default && !EqualsIgnoringCase(encoding, "UTF-8"))
    return DecodeAs(bytes, encoding);
  if (IsUtf8(bytes)) return std::string(bytes);
  return by_default ? DecodeAs(bytes, "ISO-8859-1") : std::nullopt;
}

std::optional<double> ParseNumber(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end || !std::isfinite(number)) {
    return std::nullopt;
  }
  return number;
}

std::string FormatNumber(float number) {
  std::array<char, 64> buffer;
  const auto result =
      std::to_chars(buffer.data(), buffer.data() + buffer.size(), number,
                    std::chars_format::fixed);
  return {buffer.data(), result.ptr};
}

double Widen(float number) {
  return ParseNumber(FormatNumber(number)).value_or(number);
}

}  // namespace wits
