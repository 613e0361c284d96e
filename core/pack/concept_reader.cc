#include "core/pack/concept_reader.h"

#include <optional>
#include <utility>

#include "absl/strings/ascii.h"

#include "core/base/text.h"

namespace wits {
namespace {

// What starts as a time does, and is none, is more likely a slip.
bool IsExpression(const YamlNode& node, const YamlReader& reader) {
  return node.is_scalar() && !node.text.empty() &&
         !reader.NamesConstant(node) && !ParseSeconds(node.text) &&
         (!absl::ascii_isdigit(node.text[0]) ||
          node.text.find_first_of("+-*/") != std::string::npos);
}

CooldownSpec ReadCooldown(const YamlNode& node, CooldownScope scope,
                          const std::string& owner, DialogueDraft& draft) {
  if (!IsExpression(node, draft.reader)) {
    return {scope, draft.reader.TimeRange(node).value_or(Duration())};
  }
  return {.scope = scope,
          .source = draft.Add({owner, draft.reader.Expression(node),
                               RuleConditionSpec::Use::kTime})};
}

}  // namespace

std::vector<CooldownSpec> ReadCooldowns(const YamlNode* node,
                                        const std::string& owner,
                                        DialogueDraft& draft) {
  if (node == nullptr) return {};
  if (!node->is_map())
    return {ReadCooldown(*node, CooldownScope::kSpeaker, owner, draft)};
  const Fields fields(draft.reader, *node, "a cooldown",
                      {kCooldownScopeNames.begin(), kCooldownScopeNames.end()});
  std::vector<CooldownSpec> cooldowns;
  for (size_t scope = 0; scope < kCooldownScopeNames.size(); ++scope) {
    if (const YamlNode* time = fields.Find(kCooldownScopeNames[scope])) {
      cooldowns.push_back(
          ReadCooldown(*time, static_cast<CooldownScope>(scope), owner, draft));
    }
  }
  return cooldowns;
}

void ReadConcept(const YamlNode& node, DialogueDraft& draft) {
  const Fields fields(draft.reader, node, "a concept",
                      {"priority", "wait", "cooldown"});
  ConceptSpec topic{node.key};
  if (fields.Find("priority") != nullptr)
    fields.Read("priority", topic.priority.emplace());
  fields.Read("wait", topic.wait);
  topic.cooldowns =
      ReadCooldowns(fields.Find("cooldown"), node.key.text, draft);
  draft.spec.concepts.push_back(std::move(topic));
}

}  // namespace wits
