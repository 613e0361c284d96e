#include <algorithm>
#include <string>
#include <vector>

#include "core/lint/checks.h"

namespace wits {

void CheckTranslations(const Review& review) {
  const Translations& translations = review.pack.responses().translations();
  for (const std::string& tag : translations.tags().names()) {
    // A region only holds what differs from its language, if the pack has that.
    const std::vector<uint32_t> languages = translations.Fallbacks(tag);
    const auto has_text = [&](uint32_t each) {
      return translations.language(each).has_text;
    };
    if (!has_text(languages[0]) ||
        std::ranges::count_if(languages, has_text) > 1)
      continue;
    uint32_t line = 0;
    size_t told = 0;
    for (const GroupSpec& group : review.specs.responses.groups) {
      for (const EntrySpec& entry : group.entries) {
        const bool is_missing =
            translations.First(languages, line++, &Translation::text).empty();
        if (!is_missing || !entry.is_read() || ++told > Diagnostics::kMostKept)
          continue;
        review.Warn(entry.text.pos, {Cat("untranslated-", tag), entry.key.text},
                    "the line ", Quoted(entry.key.text),
                    " has no translation into ", tag, ": 'text:", tag,
                    "' is missing");
      }
    }
  }
}

}  // namespace wits
