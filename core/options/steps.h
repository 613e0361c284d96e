#ifndef WITS_CORE_OPTIONS_STEPS_H_
#define WITS_CORE_OPTIONS_STEPS_H_

#include <vector>

#include "core/expr/compiler.h"
#include "core/options/option.h"
#include "core/options/spec.h"

namespace wits {

// `site` is the option's, and leaves events loose. Appends the event facts that
// targets and params read to `event_facts`. An option without steps gets one.
std::vector<Step> CompileSteps(const OptionSpec& spec, const ExprSite& site,
                               ExprCompiler& compiler,
                               std::vector<NodeId>& event_facts);

// Whether a step would be taken if the option began now, as far as is known.
NodeId HasFirstStep(const Option& option, ExprBuilder& builder);

// For a tactic with a modifier that is marked `after`.
void AddAfterStep(Option& option);

Reactions CompileReactions(const ReactionsSpec& spec, const ExprSite& site,
                           ExprCompiler& compiler);
TimeRange CompileTime(const TimeSpec& spec, const ExprSite& site,
                      ExprCompiler& compiler);

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_STEPS_H_
