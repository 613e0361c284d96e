#ifndef WITS_CORE_EXPLAIN_PLAN_TRACER_H_
#define WITS_CORE_EXPLAIN_PLAN_TRACER_H_

#include <optional>
#include <string>

#include "core/brain/compile.h"
#include "core/brain/director_watcher.h"
#include "core/explain/explanation.h"
#include "core/explain/expr_tracer.h"

// What explanations say of steps and joint actions.
namespace wits {

// Whose partner the watched NPC is, or is about to be; or nobody.
Row LeaderOfWatched(const DirectorWatcher::Settled& settled);

// Nothing unless the NPC is running an option that was written with steps.
std::optional<StepTrace> TraceStep(Row row, const Activities& activities,
                                   ExprTracer& expressions);
// Nothing unless the NPC has a part in a joint action.
std::optional<JointTrace> TraceJoint(Row row, const Activities& activities,
                                     const JointActions& joint_actions,
                                     const ExprTracer& expressions);

// For a weighing that found too few partners.
ShortageTrace TraceShortage(const Weighing& weighing, const NpcProgram& program,
                            ExprTracer& expressions);

// Why an option has no step to begin with, for the pair that is aimed at.
std::string WhyNoStep(const Option& option, ExprTracer& expressions);

}  // namespace wits

#endif  // WITS_CORE_EXPLAIN_PLAN_TRACER_H_
