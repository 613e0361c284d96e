#ifndef WITS_CORE_PACK_RULE_READER_H_
#define WITS_CORE_PACK_RULE_READER_H_

#include <string>

#include "core/pack/dialogue_draft.h"
#include "core/pack/yaml_tree.h"

namespace wits {

// Adds a rule, and the replies that are written inside it. The default keys of
// its lines start with `key_stem`.
void ReadRule(const YamlNode& node, std::string key_stem, DialogueDraft& draft);

}  // namespace wits

#endif  // WITS_CORE_PACK_RULE_READER_H_
