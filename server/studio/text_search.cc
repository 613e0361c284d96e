#include "server/studio/text_search.h"

#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <span>

#include "absl/strings/str_split.h"

#include "core/base/text.h"
#include "core/base/typed_text.h"

namespace wits::studio {
namespace {

constexpr size_t kMostWords = 16;

std::string PlainForm(ucs4_t c) {
  // The marks of other scripts make another letter, not an accented one.
  if (c >= U'\u0300' && c <= U'\u036F') return "";
  if (uc_is_property_default_ignorable_code_point(c)) return "";
  if (uc_is_property_dash(c)) return "-";
  if (std::u32string_view(U"‘’‚‛ʼ′").find(c) != std::u32string_view::npos)
    return "'";
  if (std::u32string_view(U"“”„‟«»").find(c) != std::u32string_view::npos)
    return "\"";
  std::array<uint8_t, 4> bytes{};
  const int length = u8_uctomb(bytes.data(), c, bytes.size());
  return {bytes.begin(), bytes.begin() + std::max(length, 0)};
}

std::string FoldCharacter(ucs4_t c) {
  size_t length = 0;
  const std::unique_ptr<uint32_t, decltype(&std::free)> parts(
      u32_casefold(&c, 1, nullptr, UNINORM_NFKD, nullptr, &length), &std::free);
  std::string folded;
  for (const ucs4_t part : std::span(parts.get(), length))
    folded += PlainForm(part);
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
    ucs4_t c = 0;
    at += u8_mbtouc(&c, reinterpret_cast<const uint8_t*>(&text[at]),
                    text.size() - at);
    const auto [known, added] = folded_characters_.try_emplace(c);
    if (added) known->second = FoldCharacter(c);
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
