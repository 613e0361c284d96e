#include "core/brain/compile.h"

#include "core/base/text.h"
#include "core/brain/brain_compiler.h"
#include "core/entry/entrants.h"

namespace wits {
namespace {

// An archetype without a brain runs its options in one state with no name.
BrainSpec PlainBrain(const ArchetypeSpec& archetype) {
  return {.states = {{.name = {"", archetype.name.pos},
                      .behaviors = archetype.behaviors,
                      .sheet = true}}};
}

// For names that no state may happen to use.
void CheckOptions(const ArchetypeSpec& archetype, const OptionTable& options,
                  ExprCompiler& compiler) {
  Diagnostics& diagnostics = compiler.diagnostics();
  for (const Word& name : archetype.behaviors) {
    options.Resolve(name, Option::Kind::kBehavior, diagnostics);
  }
  for (const SheetEntrySpec& entry : archetype.sheet) {
    options.Resolve(entry.tactic, Option::Kind::kTactic, diagnostics);
    compiler.CompileAmount(entry.weight, {.owner = entry.tactic.text});
  }
  compiler.CompileAmount(archetype.every, {.owner = archetype.name.text});
}

}  // namespace

NpcNames NamesIn(const NpcSpec& spec) {
  NpcNames names;
  ForEachOption(spec, [&](const OptionSpec& option) {
    const std::string& job = option.job ? option.job.text : option.name.text;
    if (option.steps.empty()) names.jobs.Intern(job);
    for (const StepSpec& step : option.steps)
      names.jobs.Intern(step.job ? step.job.text : job);
  });
  const auto add_states = [&](std::span<const StateSpec> states) {
    for (const StateSpec& state : states) {
      names.states.Intern(state.name.text);
      if (state.job) names.jobs.Intern(state.job.text);
      if (!state.entry) continue;
      for (const std::string_view job :
           {Entrants::kMoveJob, Entrants::kPlayJob, Entrants::kApproachJob})
        names.jobs.Intern(job);
    }
  };
  for (const BrainSpec& brain : spec.brains) add_states(brain.states);
  for (const ArchetypeSpec& archetype : spec.archetypes)
    add_states(archetype.states);
  for (const ArenaSpec& arena : spec.arenas)
    names.arenas.Intern(arena.name.text);
  return names;
}

NpcProgram CompileNpcs(const NpcSpec& spec, ExprCompiler& compiler) {
  Diagnostics& diagnostics = compiler.diagnostics();
  NpcProgram program;
  ForEachOption(spec, [&](const OptionSpec& option) {
    for (const RoleSpec& role : option.roles) program.options.ExpectRole(role);
  });
  program.utility =
      UtilityProgram::Compile(spec.behaviors, program.options, compiler);
  program.tactics =
      TacticProgram::Compile(spec.tactics, program.options, compiler);
  program.options.Link(compiler);
  program.arenas = ArenaProgram::Compile(spec.arenas, compiler);

  NameTable brains;
  for (const BrainSpec& brain : spec.brains) brains.Intern(brain.name.text);
  std::vector<bool> used(brains.size());
  for (const ArchetypeSpec& archetype : spec.archetypes) {
    CheckOptions(archetype, program.options, compiler);
    BrainProgram::Brain compiled;
    if (archetype.brain) {
      const uint32_t brain =
          diagnostics.Resolve(archetype.brain, brains, "brain");
      if (brain != kNoIndex) {
        used[brain] = true;
        compiled =
            BrainCompiler(spec.brains[brain], archetype, compiler, program)
                .Compile();
      }
    } else if (!archetype.states.empty()) {
      diagnostics.Error(archetype.name.pos,
                        Cat(Quoted(archetype.name.text),
                            " overrides states but has no 'brain'"));
    } else if (!archetype.behaviors.empty() || !archetype.sheet.empty()) {
      compiled =
          BrainCompiler(PlainBrain(archetype), archetype, compiler, program)
              .Compile();
    }
    program.brains.by_archetype.push_back(std::move(compiled));
  }
  // A brain that nobody has is still checked.
  for (uint32_t brain = 0; brain < brains.size(); ++brain) {
    if (!used[brain])
      BrainCompiler(spec.brains[brain], {}, compiler, program).Compile();
  }
  return program;
}

}  // namespace wits
