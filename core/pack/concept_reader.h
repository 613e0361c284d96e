#ifndef WITS_CORE_PACK_CONCEPT_READER_H_
#define WITS_CORE_PACK_CONCEPT_READER_H_

#include <string>
#include <vector>

#include "core/pack/dialogue_draft.h"
#include "core/pack/yaml_tree.h"

namespace wits {

// Adds one entry of `concepts`.
void ReadConcept(const YamlNode& node, DialogueDraft& draft);

// The `cooldown` of a concept or a rule; `node` may be null.
std::vector<CooldownSpec> ReadCooldowns(const YamlNode* node,
                                        const std::string& owner,
                                        DialogueDraft& draft);

}  // namespace wits

#endif  // WITS_CORE_PACK_CONCEPT_READER_H_
