#ifndef WITS_CORE_BRAIN_BRAIN_COMPILER_H_
#define WITS_CORE_BRAIN_BRAIN_COMPILER_H_

#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"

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
  State CompileState(const StateSpec& spec,
                     const std::vector<ExitId>& brain_exits);
  OptionId CompileJob(const StateSpec& spec);
  StateId Resolve(const Word& state);
  // `site.event` is given to its condition. Of the `lasting` event facts, it
  // reads those of the event that its state keeps.
  ExitId CompileExit(const ExitSpec& spec, ExprSite site,
                     std::span<const NodeId> lasting = {});
  Effects CompileEffects(const EffectsSpec& spec, ExprSite site);
  bool ReadsKeptEvent(Effects effects);
  bool IsEventReadLater(const State& state);
  void LookAhead(StateId first_state, ExitId first_exit);

  const BrainSpec& brain_;
  const ArchetypeSpec& archetype_;
  ExprCompiler& compiler_;
  Diagnostics& diagnostics_;
  NpcProgram& program_;
  Amount every_;
  NameTable names_;
  std::vector<const StateSpec*> specs_;  // By index in `names_`, as is `ids_`.
  std::vector<StateId> ids_;
  absl::flat_hash_set<ExitId> bring_their_own_;  // Those that name an event.
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_BRAIN_COMPILER_H_
