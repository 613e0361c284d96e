#ifndef WITS_CORE_LINT_CHECKS_H_
#define WITS_CORE_LINT_CHECKS_H_

#include <string_view>

#include "core/base/text.h"
#include "core/lint/budget.h"
#include "core/lint/prover.h"
#include "core/lint/ranges.h"
#include "core/lint/usage.h"
#include "core/pack/pack.h"
#include "core/pack/pack_specs.h"

namespace wits {

// Scripts put this before the key of a fact or context of the world.
inline constexpr std::string_view kWorldPrefix = "world";

// A pack that has loaded, and what the checks share.
struct Review {
  template <typename... Parts>
  void Warn(SourcePos pos, const Topic& topic, const Parts&... parts) const {
    diagnostics.Warning(pos, Cat(parts...), topic);
  }

  const Pack& pack;
  const PackSpecs& specs;
  const Ranges& ranges;
  const Usage& usage;
  Prover& prover;
  Budget& budget;
  Diagnostics& diagnostics;
};

// Facts that nothing reads, and derived ones that never hold.
void CheckFacts(const Review& review);
// Relations that nothing writes or reads.
void CheckRelations(const Review& review);
// Behaviors, tactics and modifiers that are never chosen.
void CheckOptions(const Review& review);
// Steps that are never taken, and roles that are never filled.
void CheckPlans(const Review& review);
// Exits that are never taken, and states that are never reached.
void CheckBrains(const Review& review);
// Slips within one criterion.
void CheckCriteria(const Review& review);
// Each `say`, follow-up and listed concept that no rule is for.
void CheckConcepts(const Review& review);
// Follow-ups to others that only their speaker can answer.
void CheckFollowUps(const Review& review);
// Signals and their facts that nothing hears, where a name seems to be
// misspelt.
void CheckSignals(const Review& review);
// Contexts that nothing reads, or that their fact cannot hold.
void CheckContexts(const Review& review);
// Rules that never match, never win or share a name.
void CheckRules(const Review& review);
// Lines that one of the pack's languages lacks.
void CheckTranslations(const Review& review);

// Warns if `fact` lists its values, and `symbol` is none of them.
void CheckSymbol(const Review& review, const Word& symbol,
                 const FactInfo& fact);

// Warns of each comparison in `node` with a number that is out of range.
// Returns true if one of them never holds.
bool CheckComparisons(const Review& review, const ExprSpec& spec, NodeId node);

// Also warns if the whole never holds. Returns whether it can.
bool CheckCondition(const Review& review, const ExprSpec& spec, NodeId node);

// These apply the two above to the expressions in what was compiled from
// `spec`.
void CheckAmount(const Review& review, const NumberSpec& spec,
                 const Amount& amount);
void CheckSelection(const Review& review, const SelectionSpec& spec,
                    const Expr& selection);
void CheckEffects(const Review& review, const EffectsSpec& spec,
                  const Effects& effects);

}  // namespace wits

#endif  // WITS_CORE_LINT_CHECKS_H_
