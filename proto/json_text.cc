#include "proto/json_text.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "absl/strings/ascii.h"

#include "core/base/control_characters.h"
#include "core/base/text.h"
#include "core/base/typed_text.h"

namespace wits {
namespace {

constexpr size_t kMostNesting = 16;

// Python and others write these bare.
constexpr auto kWords =
    std::to_array<std::pair<std::string_view, std::string_view>>({
        {"NaN", "\"NaN\""},
        {"Infinity", "\"Infinity\""},
        {"-Infinity", "\"-Infinity\""},
        {"true", "true"},
        {"false", "false"},
        {"null", "null"},
        {"None", "null"},
    });

// Protobuf reads 'text' as well as "text".
bool IsQuote(char c) { return c == '"' || c == '\''; }

bool IsWordByte(char c) {
  return absl::ascii_isalnum(c) || c == '_' || c == '-' || c == '+' || c == '.';
}

size_t TokenLength(std::string_view json) {
  if (IsQuote(json[0])) {
    size_t end = 1;
    while (end < json.size() && json[end] != json[0]) {
      end += json[end] == '\\' ? 2 : 1;
    }
    return end + 1;
  }
  if (CurlyQuoteAt(json) != '\0') {
    const size_t length = ReadCurlyQuoted(json).length;
    return length > 0 ? length : json.size();
  }
  const size_t word = std::ranges::find_if_not(json, IsWordByte) - json.begin();
  return std::max({word, OddSpaceAt(json), size_t{1}});
}

// Protobuf would drop the backslash from "scenes\hello.vcd".
bool HasUnknownEscape(std::string_view text) {
  constexpr std::string_view kEscaped = "\"'\\/bfnrtu";
  for (size_t at = text.find('\\'); at < text.size() - 1;
       at = text.find('\\', at + 2)) {
    if (kEscaped.find(text[at + 1]) == std::string_view::npos) return true;
  }
  return false;
}

// The game or the pack, not the protocol, names what is within these.
bool HoldsFacts(std::string_view field) {
  return field == "facts" || field == "world" || field == "value" ||
         field == "params";
}

class Rewriter {
 public:
  absl::StatusOr<std::string> Rewrite(std::string_view json) && {
    strict_.reserve(json.size());
    while (!json.empty()) {
      const std::string_view token = FirstJsonToken(json);
      json.remove_prefix(token.size());
      if (auto status = Take(token); !status.ok()) return status;
    }
    return std::move(strict_);
  }

 private:
  absl::Status Take(std::string_view token) {
    if (IsJsonSpace(token)) {
      strict_ += ' ';
      return absl::OkStatus();
    }
    const bool is_key = open_.ends_with('{') && (last_ == "{" || last_ == ",");
    const bool is_text = IsQuote(token[0]) || CurlyQuoteAt(token) != '\0';
    if (is_text && HasUnknownEscape(token)) {
      return absl::InvalidArgumentError(
          Cat("in JSON a backslash is written twice: ", Prefix(token, 80)));
    }
    if (is_key && absl::ascii_isdigit(token[0])) {
      return absl::InvalidArgumentError(
          Cat(Quoted(token), " stands where a key should", kDecimalCommaHint));
    }
    last_ = token;
    const size_t start = strict_.size();
    Append(token);
    if (is_key && open_.size() <= facts_depth_) FoldField(start);
    if (token == "{" || token == "[") open_ += token;
    if ((token == "}" || token == "]") && !open_.empty()) open_.pop_back();
    if (open_.size() < facts_depth_) facts_depth_ = kNoFacts;
    if (open_.size() <= kMostNesting) return absl::OkStatus();
    return absl::InvalidArgumentError(
        Cat("the JSON is nested more than ", kMostNesting, " deep"));
  }

  void Append(std::string_view token) {
    if (const char quote = CurlyQuoteAt(token)) {
      if (const QuotedText text = ReadCurlyQuoted(token); text.length > 0) {
        strict_.append(1, quote).append(text.inside).append(1, quote);
        return;
      }
    }
    const auto* word = std::ranges::find_if(kWords, [&](const auto& each) {
      return EqualsIgnoringCase(each.first, token);
    });
    strict_ += word == kWords.end() ? token : word->second;
  }

  // Of the key that was appended at `start`.
  void FoldField(size_t start) {
    for (size_t i = start; i < strict_.size(); ++i) {
      strict_[i] = ToLower(strict_[i]);
    }
    std::string_view field = std::string_view(strict_).substr(start);
    if (IsQuote(field[0])) field = field.substr(1, field.size() - 2);
    facts_depth_ = HoldsFacts(field) ? open_.size() : kNoFacts;
  }

  static constexpr size_t kNoFacts = SIZE_MAX;

  std::string strict_;
  std::string open_;  // The brackets, outermost first.
  std::string_view last_;
  size_t facts_depth_ = kNoFacts;  // Keys any deeper are names of facts.
};

}  // namespace

std::string_view FirstJsonToken(std::string_view json) {
  return json.substr(0, TokenLength(json));
}

bool IsJsonSpace(std::string_view token) {
  return absl::ascii_isspace(token[0]) || token[0] == kControlZ ||
         OddSpaceAt(token) > 0;
}

absl::StatusOr<std::string> StrictJson(std::string_view json) {
  if (json.find('\0') != std::string_view::npos) {
    return absl::InvalidArgumentError(
        "it holds a NUL byte, as UTF-16 without a byte order mark does; save "
        "it as UTF-8");
  }
  if (IsAscii(json)) {
    return Rewriter().Rewrite(json);
  }
  const std::string utf8 = ToUtf8(json).value_or("");
  if (utf8 != json && HasC1Control(utf8)) {
    return absl::InvalidArgumentError(
        "it is neither UTF-8 nor Latin-1; save it as UTF-8");
  }
  return Rewriter().Rewrite(utf8);
}

}  // namespace wits
