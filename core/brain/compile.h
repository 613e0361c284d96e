#ifndef WITS_CORE_BRAIN_COMPILE_H_
#define WITS_CORE_BRAIN_COMPILE_H_

#include <vector>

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

// All that decides what a pack's NPCs do. Immutable, so sessions share it.
struct NpcProgram {
  OptionTable options;  // options.names() lists behaviors, then tactics.
  UtilityProgram utility;
  TacticProgram tactics;
  ArenaProgram arenas;
  BrainProgram brains;
};

// Call after ExprCompiler::CompileFacts. Reports every unknown name, type error
// and clash of keys to the compiler's diagnostics.
NpcProgram CompileNpcs(const NpcSpec& spec, ExprCompiler& compiler);

}  // namespace wits

#endif  // WITS_CORE_BRAIN_COMPILE_H_
