#ifndef WITS_CORE_RULES_LINE_KEYS_H_
#define WITS_CORE_RULES_LINE_KEYS_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/names.h"
#include "core/rules/spec.h"

namespace wits {

// All the entries of a pack, by their number and by their key.
struct KeyedLines {
  std::vector<EntrySpec*> entries;
  absl::flat_hash_map<std::string_view, uint32_t, HashOfName, SameName> by_key;
};

// Gives each line that has no key its default, and reports a key that is
// written twice. The result lasts while `spec` gains no entry.
KeyedLines AssignKeys(ResponseSpec& spec, Diagnostics& diagnostics);

}  // namespace wits

#endif  // WITS_CORE_RULES_LINE_KEYS_H_
