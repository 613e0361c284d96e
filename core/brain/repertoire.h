#ifndef WITS_CORE_BRAIN_REPERTOIRE_H_
#define WITS_CORE_BRAIN_REPERTOIRE_H_

#include <vector>

#include "core/brain/spec.h"
#include "core/expr/compiler.h"
#include "core/options/chooser.h"
#include "core/utility/program.h"

namespace wits {

// What one archetype may do in one state.
struct Repertoire {
  void Add(const Listing& listing, const OptionTable& options,
           ExprBuilder& builder);
  bool Offers(OptionId option) const;
  // Other than the state's own job.
  bool has_options() const {
    return !offerings.empty() && offerings[0].kind != Option::Kind::kStateJob;
  }

  // The highest priority first, and within one tactics before behaviors. The
  // state's job comes last, as it is for when no option is eligible.
  std::vector<Offering> offerings;
  // Whether something that lasts one tick may start one of the options.
  NodeId prompted = kFalseNode;
  bool reads_event = false;  // One of them may read the state's.
};

// Resolves the behaviors and tactics that `state` lists, but not its job.
Repertoire CompileRepertoire(const StateSpec& state,
                             const ArchetypeSpec& archetype,
                             const OptionTable& options,
                             const UtilityProgram& utility,
                             ExprCompiler& compiler);

}  // namespace wits

#endif  // WITS_CORE_BRAIN_REPERTOIRE_H_
