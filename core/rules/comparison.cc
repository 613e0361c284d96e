#include "core/rules/comparison.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/charconv.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"

#include "core/base/text.h"

namespace wits {
namespace {

// The part of a value between two commas.
struct Piece {
  bool Has(char sign) const { return written.find(sign) != written.npos; }

  std::string_view written;
  std::string text;  // Without any of < > = !
};

std::string WithoutOperators(std::string_view written) {
  std::string text(written);
  std::erase_if(text, [](char c) {
    return c == '<' || c == '>' || c == '=' || c == '!';
  });
  return text;
}

class ComparisonParser {
 public:
  ComparisonParser(SourcePos pos, const Enumerations& enumerations,
                   Diagnostics& diagnostics)
      : pos_(pos), enumerations_(enumerations), diagnostics_(diagnostics) {}

  Comparison Parse(std::string_view value) {
    Comparison range;
    Piece piece;
    for (const absl::string_view part : absl::StrSplit(ToAbsl(value), ',')) {
      piece.written = {part.data(), part.size()};
      piece.text = Resolve(WithoutOperators(piece.written));
      if (!piece.Has('>') && !piece.Has('<')) continue;
      range.kind = Comparison::Kind::kRange;
      (piece.Has('>') ? range.low : range.high) = {
          ToFloat(LeadingNumber(piece.text)), piece.Has('=')};
    }
    if (range.kind == Comparison::Kind::kRange) return range;
    if (piece.written.size() < value.size()) {
      diagnostics_.Warning(pos_,
                           Cat("a value cannot be a list; only ",
                               Quoted(piece.written), " counts"),
                           {"listed-value", std::string(piece.written)});
    }
    return ParseEquality(piece.text, piece.Has('!'));
  }

 private:
  std::string Resolve(std::string text) {
    if (!text.starts_with('[')) return text;
    const auto found = enumerations_.find(text);
    if (found != enumerations_.end()) {
      return absl::StrFormat("%f", found->second);
    }
    diagnostics_.Warning(pos_, Cat("unknown enumeration symbol ", Quoted(text)),
                         {"unknown-symbol", text});
    return text;
  }

  Comparison ParseEquality(const std::string& text, bool negated) {
    using enum Comparison::Kind;
    const float number = ToFloat(LeadingNumber(text));
    if (number != 0 || text.find_first_not_of('0') == text.npos) {
      return {.kind = kNumber, .negated = negated, .number = number};
    }
    if (text.starts_with('&') || text.starts_with("~&")) {
      const std::string mask = Resolve(text.substr(text.find('&') + 1));
      return {.kind = kBits,
              .negated = negated || text.starts_with('~'),
              .bits = static_cast<uint32_t>(ToWhole(LeadingNumber(mask)))};
    }
    if (text.starts_with("@/")) {
      return {.kind = kRegex, .negated = negated, .text = text.substr(2)};
    }
    const bool wild = text.find_first_of("*?") != text.npos;
    return {.kind = wild ? kWildcard : kText, .negated = negated, .text = text};
  }

  SourcePos pos_;
  const Enumerations& enumerations_;
  Diagnostics& diagnostics_;
};

}  // namespace

double LeadingNumber(std::string_view text) {
  if (text.size() == 1) return absl::ascii_isdigit(text[0]) ? text[0] - '0' : 0;
  while (!text.empty() && absl::ascii_isspace(text[0])) text.remove_prefix(1);
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  // To scripts, "inf", "nan" and "0x10" are words.
  if (text.empty() || !(absl::ascii_isdigit(text[0]) || text[0] == '.') ||
      StartsWithIgnoringCase(text, "0x")) {
    return 0;
  }
  double number = 0;  // Abseil gives the nearest value when out of range.
  absl::from_chars(text.data(), text.data() + text.size(), number);
  return negative ? -number : number;
}

float ToFloat(double number) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  const double size = std::abs(number);
  if (size >= 0x1.ffffffp127) return number > 0 ? kInfinity : -kInfinity;
  // Whether the CPU keeps denormals must not matter.
  if (size < std::numeric_limits<float>::min()) return 0;
  return static_cast<float>(number);
}

int64_t ToWhole(double number) {
  return static_cast<int64_t>(std::clamp(number, -0x1p53, 0x1p53));
}

float ToHalfPrecision(float number) {
  constexpr float kLargest = 65504;
  constexpr int kDigits = 11;
  constexpr int kLeastExponent = -24;
  number = std::clamp(number, -kLargest, kLargest);
  int exponent = 0;
  std::frexp(number, &exponent);
  const int step = std::max(exponent - kDigits, kLeastExponent);
  return std::ldexp(std::trunc(std::ldexp(number, -step)), step);
}

Comparison ParseComparison(std::string_view value, SourcePos pos,
                           const Enumerations& enumerations,
                           Diagnostics& diagnostics) {
  return ComparisonParser(pos, enumerations, diagnostics).Parse(value);
}

bool MatchesWildcard(std::string_view pattern, std::string_view text) {
  text = text.substr(0, kMostFactBytes);
  // Bit i is set if the pattern so far can match the first i bytes.
  uint64_t reached = 1;
  for (const char wanted : pattern) {
    if (wanted == '*') {
      if ((reached >> text.size() & 1) != 0) return true;
      reached |= -reached;
      continue;
    }
    uint64_t fits = 0;
    for (size_t i = 0; i < text.size(); ++i) {
      fits |= uint64_t{wanted == '?' || ToLower(wanted) == ToLower(text[i])}
              << i;
    }
    reached = (reached & fits) << 1;
    if (reached == 0) return false;
  }
  return (reached >> text.size() & 1) != 0;
}

}  // namespace wits
