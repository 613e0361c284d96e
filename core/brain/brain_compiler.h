#ifndef WITS_CORE_BRAIN_BRAIN_COMPILER_H_
#define WITS_CORE_BRAIN_BRAIN_COMPILER_H_

#include <string>
#include <vector>

#include "core/brain/compile.h"

namespace wits {

// Compiles one archetype's brain, with its overrides, into a program.
class BrainCompiler {
 public:
  // The arguments must outlive the compiler.
  BrainCompiler(const BrainSpec& brain, const ArchetypeSpec& archetype,
                ExprCompiler& compiler, NpcProgram& program);

  BrainProgram::Brain Compile();

 private:
  // The states, with each decision before those it leads to. Reports cycles.
  std::vector<uint32_t> Order();
  void CheckKeys(const StateSpec& spec);
  State CompileState(const StateSpec& spec, StateId id,
                     const std::vector<ExitId>& brain_exits);
  OptionId CompileJob(const StateSpec& spec);
  StateId Resolve(const Word& state);
  ExitId CompileExit(const ExitSpec& spec, const ExprSite& site);
  Effects CompileEffects(const EffectsSpec& spec, ExprSite site);
  FactId ResolveMemory(const Word& name);

  const BrainSpec& brain_;
  const ArchetypeSpec& archetype_;
  ExprCompiler& compiler_;
  Diagnostics& diagnostics_;
  NpcProgram& program_;
  NameTable names_;
  std::vector<const StateSpec*> specs_;  // By index in `names_`, as is `ids_`.
  std::vector<StateId> ids_;
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_BRAIN_COMPILER_H_
