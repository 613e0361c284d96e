#include "core/scripts/tokenizer.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>

#include "absl/strings/str_replace.h"

#include "core/base/byte_order_mark.h"
#include "core/base/control_characters.h"
#include "core/base/typed_text.h"
#include "core/base/windows_text.h"
#include "core/rules/comparison.h"

namespace wits {
namespace {

constexpr size_t kMostItems = 2'000'000;

bool IsSpace(char c) { return static_cast<unsigned char>(c) <= ' '; }

constexpr bool StandsAlone(char c) {
  return c == '{' || c == '}' || c == '(' || c == ')' || c == '\'' || c == ':';
}

// Whether a byte is within a bare word, whatever the encoding.
constexpr auto kGoesOn = [] {
  std::array<bool, 256> goes_on{};
  for (char c = '!'; c < '\x7F'; ++c) goes_on[c] = !StandsAlone(c);
  return goes_on;
}();

// Without a byte order mark, that is.
bool IsUtf16(std::string_view contents) {
  return std::ranges::count(contents.substr(0, 2), '\0') == 1;
}

}  // namespace

bool Token::StartsStatement() const {
  return Is("rule") || Is("response") || Is("criterion") || Is("criteria") ||
         Is("enumeration") || Is("#include");
}

Tokenizer::Tokenizer(std::string_view file, std::string_view contents,
                     const std::string& encoding, size_t& items,
                     Diagnostics& diagnostics)
    : file_(file),
      contents_(contents.substr(0, contents.find('\0'))),
      encoding_(contents.starts_with(kByteOrderMark) ? kDefaultEncoding
                                                     : encoding.c_str()),
      reads_utf8_(encoding_ == std::string_view(kDefaultEncoding) ||
                  EqualsIgnoringCase(encoding_, "utf-8")),
      items_(items),
      diagnostics_(diagnostics) {
  at_.offset = at_.line_start =
      contents_.size() - WithoutByteOrderMark(contents_).size();
  if (contents.size() > 1 && IsUtf16(contents)) {
    Fail(Here(), "this file is in UTF-16; save it as UTF-8");
  } else if (!std::ranges::all_of(contents.substr(contents_.size()), IsSpace)) {
    const auto line = static_cast<int>(std::ranges::count(contents_, '\n') + 1);
    diagnostics_.Warning({file_, line},
                         "a NUL byte ends the file here; the rest is ignored");
  }
}

float Tokenizer::NumberOf(const Token& token) {
  const float value = ToFloat(LeadingNumber(token.text));
  if (HasDecimalComma(token.text)) {
    diagnostics_.Warning(
        token.pos,
        Cat(Quoted(token.text), " is read as ", value, kDecimalCommaHint),
        {"decimal-comma", std::string(token.text)});
  }
  return value;
}

void Tokenizer::Count(SourcePos pos, size_t items) {
  items_ += items;
  if (items_ <= kMostItems) return;
  Fail(pos, Cat("a pack's scripts may define ", kMostItems,
                " rules, criteria, responses, entries and contexts"));
}

void Tokenizer::Fail(SourcePos pos, std::string message) {
  if (!failed_) diagnostics_.Error(pos, std::move(message));
  failed_ = true;
  at_.offset = contents_.size();
  before_ = at_;
}

bool Tokenizer::LineGoesOn() const {
  for (size_t i = at_.offset; i < contents_.size(); i += SpaceAt(i)) {
    if (contents_[i] == '\n') return false;
    if (SpaceAt(i) == 0) return !contents_.substr(i).starts_with("//");
  }
  return false;
}

std::string Tokenizer::Comment() const {
  std::string_view rest = contents_.substr(at_.offset);
  rest = TrimAllSpaces(rest.substr(0, rest.find('\n')));
  if (!rest.starts_with("//")) return "";
  rest.remove_prefix(std::min(rest.find_first_not_of('/'), rest.size()));
  if (IsAscii(rest)) return std::string(TrimAllSpaces(rest));
  return std::string(TrimAllSpaces(FromWindows(rest, encoding_)));
}

Token Tokenizer::Peek(int skipped) {
  const std::pair kept(at_, before_);
  Token token = Next();
  for (; skipped > 0; --skipped) token = Next();
  if (!failed_) std::tie(at_, before_) = kept;
  return token;
}

Token Tokenizer::Read(bool escapes) {
  before_ = at_;
  SkipSpace();
  const SourcePos pos = Here();
  if (at_.offset == contents_.size()) return {.pos = pos, .at_end = true};
  if (contents_[at_.offset] == '"')
    return {Decode(ReadQuoted(pos, escapes), pos), pos};
  size_t end = at_.offset;
  while (end < contents_.size() &&
         kGoesOn[static_cast<uint8_t>(contents_[end])])
    ++end;
  // Most words are plain, and end at a plain space.
  if (end < contents_.size() && IsSpace(contents_[end])) {
    const size_t start = std::exchange(at_.offset, end);
    return {contents_.substr(start, end - start), pos};
  }
  return {ReadWord(pos), pos};
}

inline size_t Tokenizer::SpaceAt(size_t offset) const {
  const char c = contents_[offset];
  if (IsAscii(c) || !reads_utf8_) return IsSpace(c) ? 1 : 0;
  return OddSpaceAt(contents_.substr(offset));
}

void Tokenizer::SkipSpace() {
  Cursor at = at_;  // A copy can stay in registers.
  while (at.offset < contents_.size()) {
    if (contents_[at.offset] == '\n') {
      ++at.line;
      at.line_start = ++at.offset;
    } else if (const size_t space = SpaceAt(at.offset)) {
      at.offset += space;
    } else if (contents_.substr(at.offset).starts_with("//")) {
      at.offset = std::min(contents_.find('\n', at.offset), contents_.size());
    } else {
      break;
    }
  }
  at_ = at;
}

void Tokenizer::Step() {
  if (contents_[at_.offset++] != '\n') return;
  ++at_.line;
  at_.line_start = at_.offset;
}

SourcePos Tokenizer::Here() const {
  return {file_, at_.line, static_cast<int>(at_.offset - at_.line_start) + 1};
}

std::string_view Tokenizer::ReadWord(SourcePos pos) {
  const std::string_view rest = contents_.substr(at_.offset);
  if (reads_utf8_ && CurlyQuoteAt(rest) == '"') {
    if (const QuotedText text = ReadCurlyQuoted(rest); text.length > 0) {
      at_.offset += text.length;
      return Decode(text.inside, pos);
    }
  }
  const std::string_view word = Decode(ReadBare(), pos);
  if (CurlyQuoteAt(word) != '\0') {
    diagnostics_.Warning(pos,
                         "this curly quote is read as part of a word; type "
                         "straight double quotes");
  }
  return word;
}

std::string_view Tokenizer::ReadBare() {
  const size_t start = at_.offset++;
  if (!StandsAlone(contents_[start])) {
    while (at_.offset < contents_.size() && SpaceAt(at_.offset) == 0 &&
           !StandsAlone(contents_[at_.offset])) {
      ++at_.offset;
    }
  }
  return contents_.substr(start, at_.offset - start);
}

std::string_view Tokenizer::ReadQuoted(SourcePos pos, bool escapes) {
  const size_t start = ++at_.offset;
  bool escaped = false;
  size_t end = contents_.find('"', start);
  while (escapes && end != contents_.npos && contents_[end - 1] == '\\') {
    escaped = true;
    end = contents_.find('"', end + 1);
  }
  end = std::min(end, contents_.size());
  const std::string_view text = contents_.substr(start, end - start);
  if (text.find('\n') == text.npos) at_.offset = end;
  while (at_.offset < end) Step();
  const bool closed = at_.offset < contents_.size();
  if (closed) ++at_.offset;
  if (!closed || at_.line != pos.line) {
    diagnostics_.Warning(pos, "this quote is not closed on its line");
  }
  if (!escaped) return text;
  return rewritten_.emplace_back(
      absl::StrReplaceAll(ToAbsl(text), {{"\\\"", "\""}}));
}

std::string_view Tokenizer::Decode(std::string_view bytes, SourcePos pos) {
  if (IsAscii(bytes)) return bytes;
  const std::optional<std::string> text = ToUtf8(bytes, encoding_);
  if (!text) {
    Fail(pos, Cat("cannot read this text as ", Quoted(encoding_),
                  "; check speech.encoding"));
    return {};
  }
  if (HasC1Control(*text)) {
    diagnostics_.Warning(
        pos,
        "this text is neither UTF-8 nor Latin-1; save the script as UTF-8, or "
        "set speech.encoding, for example to windows-1252");
  }
  return rewritten_.emplace_back(Composed(*text));
}

}  // namespace wits
