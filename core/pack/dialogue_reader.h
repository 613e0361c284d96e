#ifndef WITS_CORE_PACK_DIALOGUE_READER_H_
#define WITS_CORE_PACK_DIALOGUE_READER_H_

#include <vector>

#include "core/pack/dialogue_draft.h"
#include "core/pack/pack_files.h"
#include "core/pack/sections.h"
#include "core/pack/yaml_reader.h"
#include "core/rules/spec.h"

namespace wits {

// Reads the `speech` settings; `node` may be null. Call before any script is
// read.
SpeechSpec ReadSpeech(const YamlNode* node, YamlReader& reader);

// Call once the scripts are read. Adds the concepts, and the rules in YAML and
// in sheets, to `spec`, and gives all lines their keys and translations.
// Returns the expressions, in the order that the spec counts them.
std::vector<RuleConditionSpec> ReadRules(const Sections& sections,
                                         PackFiles& files, YamlReader& reader,
                                         ResponseSpec& spec);

}  // namespace wits

#endif  // WITS_CORE_PACK_DIALOGUE_READER_H_
