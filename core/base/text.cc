#include "core/base/text.h"

#include <uniconv.h>
#include <unistr.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"

namespace wits {

std::string ToLower(std::string_view text) {
  return absl::AsciiStrToLower(ToAbsl(text));
}

bool EqualsIgnoringCase(std::string_view a, std::string_view b) {
  return a.size() == b.size() &&
         std::equal(a.begin(), a.end(), b.begin(),
                    [](char x, char y) { return ToLower(x) == ToLower(y); });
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
  // The library would drop a last byte like Latin-1's e-acute as the start of a
  // cut UTF-8 character, so one more byte goes after it.
  const size_t padding = std::string_view(encoding) == kDefaultEncoding ? 1 : 0;
  const std::string padded = Cat(bytes, std::string(padding, ' '));
  size_t length = 0;
  const std::unique_ptr<uint8_t, decltype(&std::free)> text(
      u8_conv_from_encoding(encoding, iconveh_question_mark, padded.data(),
                            padded.size(), nullptr, nullptr, &length),
      &std::free);
  if (text == nullptr) return std::nullopt;
  // glibc lets sequences above U+10FFFF through, and protobuf refuses them.
  const uint8_t* const end = text.get() + length;
  for (const uint8_t* bad = u8_check(text.get(), length); bad != nullptr;
       bad = u8_check(bad, end - bad)) {
    text.get()[bad - text.get()] = '?';
  }
  return std::string(text.get(), text.get() + length - padding);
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
  const auto result = std::to_chars(buffer.begin(), buffer.end(), number,
                                    std::chars_format::fixed);
  return {buffer.data(), result.ptr};
}

double Widen(float number) {
  return ParseNumber(FormatNumber(number)).value_or(number);
}

}  // namespace wits
