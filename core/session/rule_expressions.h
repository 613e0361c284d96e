#ifndef WITS_CORE_SESSION_RULE_EXPRESSIONS_H_
#define WITS_CORE_SESSION_RULE_EXPRESSIONS_H_

#include <cstdint>
#include <vector>

#include "core/expr/batch.h"
#include "core/pack/pack.h"
#include "core/speech/query_facts.h"

namespace wits {

// Evaluates the expressions of YAML rules for dialogue, which knows nothing of
// expressions.
class RuleExpressions final : public RuleConditions {
 public:
  // The arguments must outlive this object.
  RuleExpressions(const Pack& pack, Batch& batch)
      : pack_(pack), batch_(batch) {}

  bool Holds(uint32_t condition, Row speaker, const Event& event) override;
  bool HasValue(uint32_t source) const override;
  Value ValueOf(uint32_t source, Row speaker, const Event& event) override;
  bool ReadsOfOthers(FactId fact) override;

 private:
  float Evaluate(NodeId node, Row speaker, const Event& event);
  std::vector<EntityId> MembersOf(SetRef set, Row owner, NodeId where);
  void FindReadsOfOthers();

  const Pack& pack_;
  Batch& batch_;
  std::vector<bool> read_of_others_;  // By fact; empty until it is needed.
};

}  // namespace wits

#endif  // WITS_CORE_SESSION_RULE_EXPRESSIONS_H_
