#include "core/session/rule_expressions.h"

namespace wits {

bool RuleExpressions::Holds(uint32_t condition, Row speaker,
                            const Event& event) {
  return Evaluate(pack_.rule_conditions()[condition], speaker, event) > 0;
}

float RuleExpressions::Evaluate(NodeId node, Row speaker, const Event& event) {
  EventBoard& events = batch_.scene().events;
  events.Focus(&event);
  batch_.ResetToRange(speaker, 1);
  const float result = batch_.Evaluate(node)[0];
  events.Focus(nullptr);
  return result;
}

}  // namespace wits
