#ifndef WITS_CORE_PACK_DIALOGUE_DRAFT_H_
#define WITS_CORE_PACK_DIALOGUE_DRAFT_H_

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/expr/spec.h"
#include "core/pack/dialogue_keys.h"
#include "core/pack/yaml_reader.h"
#include "core/rules/spec.h"

namespace wits {

// An expression in dialogue.
struct RuleConditionSpec {
  enum class Use : uint8_t {
    kCondition,
    kRemembered,
    kFollowUpFact,
    kTime,
    kPlaceholder
  };

  struct Remembered {
    enum class Form : uint8_t { kExpression, kBareText, kQuotedText };

    Audience audience;
    Form form = Form::kExpression;
  };

  std::string rule;
  ExprSpec when;
  Use use = Use::kCondition;
  std::string name;  // Of the context, or of the follow-up's fact.
  Remembered remembered;
};

// What the readers of a pack's dialogue add to.
struct DialogueDraft {
  // One that is written in its line.
  struct OwnTranslation {
    uint32_t group = 0;
    uint32_t entry = 0;
    TranslationKey key;
    Word value;
  };

  // Returns the number by which the spec refers to it.
  uint32_t Add(RuleConditionSpec expression) {
    expressions.push_back(std::move(expression));
    return static_cast<uint32_t>(expressions.size() - 1);
  }

  YamlReader& reader;
  ResponseSpec& spec;
  std::vector<RuleConditionSpec> expressions;
  std::vector<OwnTranslation> translations;
};

}  // namespace wits

#endif  // WITS_CORE_PACK_DIALOGUE_DRAFT_H_
