#ifndef WITS_CORE_PACK_PLACEHOLDER_FINDER_H_
#define WITS_CORE_PACK_PLACEHOLDER_FINDER_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"

#include "core/pack/dialogue_draft.h"

namespace wits {

// Gives lines their blanks. Braces that hold the same text share one
// expression, which may yet turn out to be none.
class PlaceholderFinder {
 public:
  // `draft` must outlive the finder.
  explicit PlaceholderFinder(DialogueDraft& draft) : draft_(draft) {}

  // Of all the rules that are not from scripts. Call it first.
  void AddOriginals();
  void AddTranslation(const Word& text, EntrySpec& entry) {
    Add(text, /*in_original=*/false, entry);
  }

 private:
  void Add(const Word& text, bool in_original, EntrySpec& entry);

  DialogueDraft& draft_;
  absl::flat_hash_map<std::string, uint32_t> by_text_;
};

}  // namespace wits

#endif  // WITS_CORE_PACK_PLACEHOLDER_FINDER_H_
