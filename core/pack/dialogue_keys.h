#ifndef WITS_CORE_PACK_DIALOGUE_KEYS_H_
#define WITS_CORE_PACK_DIALOGUE_KEYS_H_

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace wits {

// The keys that only a rule takes, and that only a line takes.
inline constexpr auto kKeysOfRule = std::to_array<std::string_view>(
    {"concept", "when", "bonus", "lines", "matchonce", "sequential",
     "permitrepeats", "norepeat", "remember", "remember_for", "remember_on",
     "cooldown"});
inline constexpr auto kKeysOfLine = std::to_array<std::string_view>(
    {"text", "key", "audio", "weight", "displayfirst", "displaylast"});

// A line takes these, and so does a rule: `odds` for itself, and the others for
// all its lines.
inline constexpr auto kSharedKeys = std::to_array<std::string_view>(
    {"type", "odds", "seconds", "note", "predelay", "delay", "weapondelay",
     "respeakdelay", "speakonce", "noscene", "stop_on_nonidle", "soundlevel",
     "fire", "then"});

// A line's `text:LANG` or `audio:LANG`.
struct TranslationKey {
  bool is_audio = false;
  std::string language;  // As LanguageTag spells it.
};

std::optional<TranslationKey> TranslationKeyOf(std::string_view key);

}  // namespace wits

#endif  // WITS_CORE_PACK_DIALOGUE_KEYS_H_
