#ifndef WITS_CORE_BRAIN_REPERTOIRE_H_
#define WITS_CORE_BRAIN_REPERTOIRE_H_

#include <span>
#include <vector>

#include "core/brain/spec.h"
#include "core/options/option.h"
#include "core/tactics/program.h"
#include "core/utility/program.h"

namespace wits {

// What one archetype may do in one state.
struct Repertoire {
  struct Tier {
    float priority;
    TacticSet tactics;
    BehaviorSet behaviors;
  };

  bool Offers(OptionId option) const;

  std::vector<Tier> tiers;  // The highest priority first.
  // Whether something that lasts one tick may start one of them.
  NodeId prompted = kFalseNode;
  bool reads_event = false;  // One of them may read the state's.
  OptionId job = kNoIndex;   // For when no option is eligible.
};

// Resolves the behaviors and tactics that `state` lists. Leaves `job` unset.
Repertoire CompileRepertoire(const StateSpec& state,
                             const ArchetypeSpec& archetype,
                             const OptionTable& options,
                             const UtilityProgram& utility,
                             const TacticProgram& tactics,
                             ExprCompiler& compiler);

}  // namespace wits

#endif  // WITS_CORE_BRAIN_REPERTOIRE_H_
