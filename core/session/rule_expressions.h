#ifndef WITS_CORE_SESSION_RULE_EXPRESSIONS_H_
#define WITS_CORE_SESSION_RULE_EXPRESSIONS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/expr/batch.h"
#include "core/pack/pack.h"
#include "core/speech/query_facts.h"

namespace wits {

class Director;

// Evaluates the expressions of YAML rules for dialogue, which knows nothing of
// expressions.
class RuleExpressions final : public RuleConditions {
 public:
  // The arguments must outlive this object. Without a director, nobody has an
  // order.
  RuleExpressions(const Pack& pack, Batch& batch,
                  const Director* director = nullptr)
      : pack_(pack), batch_(batch), director_(director) {}

  bool Holds(uint32_t condition, const Occasion& occasion) override;
  bool HasValue(uint32_t source) const override;
  Value ValueOf(uint32_t source, const Occasion& occasion) override;
  std::string TextOf(uint32_t source, const Occasion& occasion) override;
  Row TargetOf(Row row) const override;
  bool ReadsOfOthers(FactId fact) override;

 private:
  const Node& NodeOf(uint32_t source) const {
    return pack_.expressions().nodes[pack_.rule_conditions()[source]];
  }
  const Value* EventFact(const Node& input, const Event& event) const;
  std::string_view SpellingOf(NodeId symbol, const Event& event);
  std::vector<EntityId> MembersOf(SetRef set, Row owner, NodeId where);
  void FindReadsOfOthers();

  const Pack& pack_;
  Batch& batch_;
  const Director* director_;
  std::vector<bool> read_of_others_;  // By fact; empty until it is needed.
};

}  // namespace wits

#endif  // WITS_CORE_SESSION_RULE_EXPRESSIONS_H_
