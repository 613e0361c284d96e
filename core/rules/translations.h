#ifndef WITS_CORE_RULES_TRANSLATIONS_H_
#define WITS_CORE_RULES_TRANSLATIONS_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "core/base/names.h"

namespace wits {

// A language as "pt-BR", however it was spelt: "pt_br" is the same. Nothing if
// `text` cannot be one.
std::optional<std::string> LanguageTag(std::string_view text);

// One line in one language. What is empty is not translated.
struct Translation {
  std::string text;
  std::string audio;
};

// The lines of a pack in other languages.
class Translations {
 public:
  static constexpr size_t kMostLanguages = 128;

  struct Language {
    bool has_text =
        false;  // The pack has a place for it, if only an empty one.
    absl::flat_hash_map<uint32_t, uint32_t> by_line;  // Into all translations.
    // The originals that some were made from, where those have since changed.
    absl::flat_hash_map<uint32_t, std::string> outdated;
  };

  // Returns kNoIndex if there are too many.
  uint32_t AddLanguage(const std::string& tag);
  // Returns the number of that translation, which is empty if it is new.
  uint32_t Add(uint32_t language, uint32_t line);
  Language& language(uint32_t index) { return languages_[index]; }
  Translation& operator[](uint32_t number) { return all_[number]; }

  const NameTable& tags() const { return tags_; }
  const Language& language(uint32_t index) const { return languages_[index]; }
  // Null if there is none.
  const Translation* Find(uint32_t language, uint32_t line) const;

  // The languages to try for `wanted`: "pt-BR", then "pt", if the pack has
  // them.
  std::vector<uint32_t> Fallbacks(std::string_view wanted) const;
  // The first `part` that one of `languages` has for the line, or nothing.
  std::string_view First(std::span<const uint32_t> languages, uint32_t line,
                         std::string Translation::*part) const;

 private:
  NameTable tags_;
  std::vector<Language> languages_;
  std::deque<Translation> all_;
};

}  // namespace wits

#endif  // WITS_CORE_RULES_TRANSLATIONS_H_
