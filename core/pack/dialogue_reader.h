#ifndef WITS_CORE_PACK_DIALOGUE_READER_H_
#define WITS_CORE_PACK_DIALOGUE_READER_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/expr/compiler.h"
#include "core/expr/spec.h"
#include "core/pack/sections.h"
#include "core/pack/yaml_reader.h"
#include "core/rules/spec.h"

namespace wits {

// An expression in a rule.
struct RuleConditionSpec {
  enum class Use : uint8_t { kCondition, kRemembered, kFollowUpFact };

  struct Remembered {
    enum class Form : uint8_t { kExpression, kBareText, kQuotedText };

    std::string key;
    Audience audience;
    Form form = Form::kExpression;
  };

  std::string rule;
  ExprSpec when;
  Use use = Use::kCondition;
  Remembered remembered;  // For that use.
};

// Reads the `speech` settings; `node` may be null. Call before any script is
// read.
SpeechSpec ReadSpeech(const YamlNode* node, YamlReader& reader);

// Adds the rules written in YAML to `spec`. Returns their conditions, in the
// order that CriterionSpec::condition and ContextSpec::source count them.
std::vector<RuleConditionSpec> ReadRules(const Definitions& rules,
                                         YamlReader& reader,
                                         ResponseSpec& spec);

// Call once the facts are compiled. The node of a value has its type
// and set, and gives it as input b; text that is only a word has kNoIndex.
std::vector<NodeId> CompileRuleConditions(
    std::span<const RuleConditionSpec> conditions, ExprCompiler& compiler);

}  // namespace wits

#endif  // WITS_CORE_PACK_DIALOGUE_READER_H_
