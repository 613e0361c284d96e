#include "server/studio/text_search.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <span>

#include "absl/strings/str_split.h"

#include "core/base/text.h"
#include "core/base/typed_text.h"
#include "core/base/unicode.h"

namespace wits::studio {
namespace {

constexpr size_t kMostWords = 16;

void AppendPlainForm(int32_t code, std::string& text) {
  const auto is_among = [code](std::u32string_view codes) {
    return codes.find(static_cast<char32_t>(code)) != std::u32string_view::npos;
  };
  // The marks of other scripts make another letter, not an accented one.
  if (code >= 0x300 && code <= 0x36F) return;
  if (utf8proc_category(code) == UTF8PROC_CATEGORY_PD) code = '-';
  if (is_among(U"‘’‚‛ʼ′")) code = '\'';
  if (is_among(U"“”„‟«»")) code = '"';
  AppendCharacter(code, text);
}

std::string FoldCharacter(int32_t code) {
  std::array<int32_t, 18> parts{};  // Unicode has no longer one.
  const ptrdiff_t count = utf8proc_decompose_char(
      code, parts.data(), std::ssize(parts),
      static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                                     UTF8PROC_CASEFOLD | UTF8PROC_IGNORE),
      nullptr);
  std::string folded;
  for (const int32_t part : std::span(parts).first(
           std::clamp<ptrdiff_t>(count, 0, std::ssize(parts))))
    AppendPlainForm(part, folded);
  return folded;
}

}  // namespace

TextSearch::TextSearch(std::string_view typed)
    : phrase_(Trim(Fold(typed))),
      words_(absl::StrSplit(phrase_, ' ', absl::SkipEmpty())) {
  words_.resize(std::min(words_.size(), kMostWords));
}

const std::string& TextSearch::Fold(std::string_view text) {
  folded_.clear();
  for (size_t at = 0; at < text.size();) {
    if (IsAscii(text[at])) {
      const char c = text[at++];
      const bool is_space = c == ' ' || c == '\t' || c == '\n';
      if (!is_space || !folded_.ends_with(' '))
        folded_ += is_space ? ' ' : ToLower(c);
      continue;
    }
    const auto [code, length] = FirstCharacter(text.substr(at));
    at += length;
    const auto [known, added] = folded_characters_.try_emplace(code);
    if (added) known->second = FoldCharacter(code);
    folded_ += known->second;
  }
  return folded_;
}

TextSearch::Found TextSearch::In(std::string_view text) {
  if (empty()) return 0;
  const std::string& folded = Fold(text);
  Found found = 0;
  for (size_t i = 0; i < words_.size(); ++i) {
    if (folded.find(words_[i]) != std::string::npos) found |= Found{1} << i;
  }
  const bool together =
      HasAllWords(found) && folded.find(phrase_) != std::string::npos;
  return together ? found | kPhrase : found;
}

bool TextSearch::HasAllWords(Found found) const {
  return (found & ~kPhrase) == (Found{1} << words_.size()) - 1;
}

}  // namespace wits::studio
