#include "core/rules/line_keys.h"

#include <string>

#include "core/base/hash.h"
#include "core/base/text.h"

namespace wits {

KeyedLines AssignKeys(ResponseSpec& spec, Diagnostics& diagnostics) {
  KeyedLines lines;
  for (GroupSpec& group : spec.groups) {
    for (EntrySpec& entry : group.entries) lines.entries.push_back(&entry);
  }
  lines.by_key.reserve(lines.entries.size());
  for (uint32_t line = 0; line < lines.entries.size(); ++line) {
    const Word& key = lines.entries[line]->key;
    if (!key) continue;
    const auto [first, added] = lines.by_key.try_emplace(key.text, line);
    if (added) continue;
    diagnostics.Error(key.pos,
                      Cat("the key ", Quoted(key.text), " is already used at ",
                          Describe(lines.entries[first->second]->key.pos)));
  }
  // Lines of one text in one group are told apart by their order.
  NameMap<int> repeats;
  uint32_t line = 0;
  for (GroupSpec& group : spec.groups) {
    for (EntrySpec& entry : group.entries) {
      ++line;
      if (entry.key || !entry.is_line()) continue;
      const auto hash = static_cast<uint32_t>(Hash(entry.text.text));
      std::string& key = entry.key.text;
      key = Cat(group.key_stem, "_", absl::Hex(hash, absl::kZeroPad8));
      entry.key.pos = entry.text.pos;
      const size_t plain = key.size();
      while (!lines.by_key.try_emplace(key, line - 1).second) {
        key.resize(plain);
        key += Cat("_", ++repeats[key] + 1);
      }
    }
  }
  return lines;
}

}  // namespace wits
