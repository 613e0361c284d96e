#ifndef WITS_CORE_SPEECH_RULE_GATE_H_
#define WITS_CORE_SPEECH_RULE_GATE_H_

#include <cstdint>
#include <optional>

#include "core/base/clock.h"
#include "core/rules/program.h"
#include "core/rules/rule_search.h"
#include "core/speech/conversations.h"
#include "core/speech/cooldowns.h"
#include "core/speech/line_filler.h"
#include "core/speech/query_facts.h"
#include "core/speech/reasons.h"

namespace wits {

// Says which rules leave the query in view to the next best.
class RuleGate final : public RuleFilter {
 public:
  // The arguments must outlive the gate.
  RuleGate(const ResponseProgram& program, const Clock& clock,
           const Roster& roster, const QueryFacts& view,
           const Cooldowns& cooldowns, Conversations& conversations,
           LineFiller& filler)
      : program_(program),
        clock_(clock),
        roster_(roster),
        view_(view),
        cooldowns_(cooldowns),
        conversations_(conversations),
        filler_(filler) {}

  bool Admits(uint32_t rule) override { return !AbstentionOf(rule); }
  std::optional<Abstention> AbstentionOf(uint32_t rule);

 private:
  const ResponseProgram& program_;
  const Clock& clock_;
  const Roster& roster_;
  const QueryFacts& view_;
  const Cooldowns& cooldowns_;
  Conversations& conversations_;
  LineFiller& filler_;
};

}  // namespace wits

#endif  // WITS_CORE_SPEECH_RULE_GATE_H_
