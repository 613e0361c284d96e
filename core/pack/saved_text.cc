#include "core/pack/saved_text.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"

#include "core/base/byte_order_mark.h"
#include "core/base/text.h"
#include "core/base/typed_text.h"

namespace wits {
namespace {

// Follows a line of YAML closely enough to tell its layout from its text.
class LineLayout {
 public:
  bool between_values() const { return between_values_; }

  void Take(char c) {
    if (c == '\n') {
      *this = {};
    } else if (c == '"') {
      between_values_ = in_quotes_;
      in_quotes_ = !in_quotes_;
    } else if (!in_quotes_ && c != '\t' && c != '-') {
      TakeBare(c);
    }
  }

 private:
  void TakeBare(char c) {
    const bool opens = (c == '{' || c == '[') && between_values_;
    in_brackets_ |= opens;
    const bool starts_item = opens || (c == ',' && in_brackets_);
    between_values_ = starts_item || (c == ':' && in_key_) ||
                      (in_brackets_ && (c == '}' || c == ']'));
    in_key_ = starts_item || (in_key_ && c != ':');
  }

  bool between_values_ = true;
  bool in_key_ = true;
  bool in_brackets_ = false;
  bool in_quotes_ = false;
};

size_t SpaceAt(std::string_view text) {
  return text.starts_with(' ') ? 1 : OddSpaceAt(text);
}

size_t LengthOfSpaces(std::string_view text) {
  size_t length = 0;
  while (const size_t space = SpaceAt(text.substr(length))) length += space;
  return length;
}

void AppendPlain(std::string_view spaces, std::string& out) {
  for (; !spaces.empty(); spaces.remove_prefix(SpaceAt(spaces))) {
    if (!StartsWithZeroWidthSpace(spaces)) out += ' ';
  }
}

// Whether `rest` starts with the end of a line or a comment. "#1" is text.
bool EndsValue(std::string_view rest) {
  return rest.empty() || rest[0] == '\n' ||
         (rest[0] == '#' && rest.size() > 1 && !absl::ascii_isdigit(rest[1]));
}

}  // namespace

std::string PlainText(std::string_view bytes) {
  std::string text = Unmarked(bytes);
  // Each line moves up once, to its place among those with Unix's ends.
  size_t kept = std::min(text.find('\r'), text.size());
  for (size_t at = kept; at < text.size();) {
    if (text[++at] != '\n') text[kept++] = '\n';
    const size_t end = std::min(text.find('\r', at), text.size());
    std::memmove(&text[kept], &text[at], end - at);
    kept += end - std::exchange(at, end);
  }
  text.resize(kept);
  // Files that were joined have their marks in the middle.
  absl::StrReplaceAll({{ToAbsl(kByteOrderMark), ""}}, &text);
  if (text.ends_with(kControlZ)) text.pop_back();
  return text;
}

std::string WithPlainSpacing(std::string_view yaml) {
  std::string plain;
  plain.reserve(yaml.size());
  LineLayout layout;
  while (!yaml.empty()) {
    const size_t length = LengthOfSpaces(yaml);
    const std::string_view run = yaml.substr(0, std::max(length, size_t{1}));
    yaml.remove_prefix(run.size());
    if (length == 0) layout.Take(run[0]);
    if (length > 0 && (layout.between_values() || EndsValue(yaml))) {
      AppendPlain(run, plain);
    } else {
      plain += run;
    }
  }
  return plain;
}

}  // namespace wits
