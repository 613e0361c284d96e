#include "core/pack/dialogue_keys.h"

#include <utility>

#include "core/base/text.h"
#include "core/rules/translations.h"

namespace wits {

std::optional<TranslationKey> TranslationKeyOf(std::string_view key) {
  const size_t colon = key.find(':');
  if (colon == key.npos) return std::nullopt;
  const std::string part = ToLower(Trim(key.substr(0, colon)));
  std::optional<std::string> language = LanguageTag(key.substr(colon + 1));
  if (!language || (part != "text" && part != "audio")) return std::nullopt;
  return TranslationKey{part == "audio", *std::move(language)};
}

}  // namespace wits
