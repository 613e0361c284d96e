#ifndef WITS_CORE_PACK_DIALOGUE_READER_H_
#define WITS_CORE_PACK_DIALOGUE_READER_H_

#include <span>
#include <string>
#include <vector>

#include "core/expr/compiler.h"
#include "core/expr/spec.h"
#include "core/pack/sections.h"
#include "core/pack/yaml_reader.h"
#include "core/responses/spec.h"

namespace wits {

// The `when` of a rule, or one item of it.
struct RuleConditionSpec {
  std::string rule;
  ExprSpec when;
};

// Reads the `speech` settings; `node` may be null. Call before any script is
// read.
SpeechSpec ReadSpeech(const YamlNode* node, YamlReader& reader);

// Adds the rules written in YAML to `spec`. Returns their conditions, in the
// order that CriterionSpec::condition counts them.
std::vector<RuleConditionSpec> ReadRules(const Definitions& rules,
                                         YamlReader& reader,
                                         ResponseSpec& spec);

// Call once the facts are compiled.
std::vector<NodeId> CompileRuleConditions(
    std::span<const RuleConditionSpec> conditions, ExprCompiler& compiler);

}  // namespace wits

#endif  // WITS_CORE_PACK_DIALOGUE_READER_H_
