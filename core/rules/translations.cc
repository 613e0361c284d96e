#include "core/rules/translations.h"

#include <algorithm>

#include "absl/strings/ascii.h"

#include "core/base/text.h"

namespace wits {

std::optional<std::string> LanguageTag(std::string_view text) {
  constexpr size_t kLongest = 35;
  std::string tag(Trim(text));
  std::ranges::replace(tag, '_', '-');
  const auto fits = [](char c) { return absl::ascii_isalnum(c) || c == '-'; };
  if (tag.empty() || tag.size() > kLongest || !absl::ascii_isalpha(tag[0]) ||
      !std::ranges::all_of(tag, fits)) {
    return std::nullopt;
  }
  // Only a region is written in capitals.
  tag = ToLower(tag);
  if (tag.size() > 3 && tag[tag.size() - 3] == '-') {
    std::transform(tag.end() - 2, tag.end(), tag.end() - 2,
                   absl::ascii_toupper);
  }
  return tag;
}

uint32_t Translations::AddLanguage(const std::string& tag) {
  if (tags_.size() == kMostLanguages) return tags_.Find(tag);
  const uint32_t index = tags_.Intern(tag);
  languages_.resize(tags_.size());
  return index;
}

uint32_t Translations::Add(uint32_t language, uint32_t line) {
  const auto [entry, added] =
      languages_[language].by_line.try_emplace(line, all_.size());
  if (added) all_.emplace_back();
  return entry->second;
}

const Translation* Translations::Find(uint32_t language, uint32_t line) const {
  const auto& by_line = languages_[language].by_line;
  const auto found = by_line.find(line);
  return found == by_line.end() ? nullptr : &all_[found->second];
}

std::vector<uint32_t> Translations::Fallbacks(std::string_view wanted) const {
  std::vector<uint32_t> found;
  for (std::string tag = LanguageTag(wanted).value_or(""); !tag.empty();) {
    if (tags_.Contains(tag)) found.push_back(tags_.Find(tag));
    const size_t hyphen = tag.rfind('-');
    tag.resize(hyphen == std::string::npos ? 0 : hyphen);
  }
  return found;
}

std::string_view Translations::First(std::span<const uint32_t> languages,
                                     uint32_t line,
                                     std::string Translation::*part) const {
  for (const uint32_t language : languages) {
    const Translation* found = Find(language, line);
    if (found != nullptr && !(found->*part).empty()) return found->*part;
  }
  return {};
}

}  // namespace wits
