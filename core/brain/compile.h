#ifndef WITS_CORE_BRAIN_COMPILE_H_
#define WITS_CORE_BRAIN_COMPILE_H_

#include <vector>

#include "core/brain/job_chooser.h"
#include "core/brain/program.h"
#include "core/brain/spec.h"
#include "core/entry/program.h"
#include "core/entry/spec.h"
#include "core/expr/compiler.h"
#include "core/options/option.h"
#include "core/tactics/program.h"
#include "core/tactics/spec.h"
#include "core/utility/program.h"
#include "core/utility/spec.h"

namespace wits {

// Names are distinct within each list.
struct NpcSpec {
  std::vector<BehaviorSpec> behaviors;
  std::vector<TacticSpec> tactics;
  std::vector<ArenaSpec> arenas;
  std::vector<BrainSpec> brains;
  std::vector<ArchetypeSpec> archetypes;  // In the schema's order.
};

// Calls `use` for the OptionSpec of each behavior and tactic, by OptionId.
template <typename Use>
void ForEachOption(const NpcSpec& spec, Use use) {
  for (const BehaviorSpec& behavior : spec.behaviors) use(behavior.option);
  for (const TacticSpec& tactic : spec.tactics) use(tactic.option);
}

// All that decides what a pack's NPCs do. Immutable, so sessions share it.
struct NpcProgram {
  const Chooser& chooser(Option::Kind kind) const {
    if (kind == Option::Kind::kBehavior) return utility;
    if (kind == Option::Kind::kTactic) return tactics;
    return jobs;
  }

  OptionTable options;  // options.names() lists behaviors, then tactics.
  UtilityProgram utility;
  TacticProgram tactics;
  JobChooser jobs;
  ArenaProgram arenas;
  BrainProgram brains;
};

// Expressions may name these, so they are needed before any is compiled.
NpcNames NamesIn(const NpcSpec& spec);

// Call after ExprCompiler::CompileFacts. Reports every unknown name, type error
// and clash of keys to the compiler's diagnostics.
NpcProgram CompileNpcs(const NpcSpec& spec, ExprCompiler& compiler);

}  // namespace wits

#endif  // WITS_CORE_BRAIN_COMPILE_H_
