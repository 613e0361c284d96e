#ifndef WITS_CORE_PACK_TRANSLATION_READER_H_
#define WITS_CORE_PACK_TRANSLATION_READER_H_

#include <span>

#include "core/pack/dialogue_draft.h"
#include "core/pack/placeholder_finder.h"
#include "core/pack/sheet.h"
#include "core/rules/line_keys.h"

namespace wits {

// Gives the spec its translations: those written in YAML lines, and then those
// of each sheet. Call once all lines have their keys.
void ReadTranslations(std::span<const Sheet> sheets, const KeyedLines& lines,
                      PlaceholderFinder& placeholders, DialogueDraft& draft);

}  // namespace wits

#endif  // WITS_CORE_PACK_TRANSLATION_READER_H_
