#include "core/brain/brain_compiler.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"

namespace wits {

BrainCompiler::BrainCompiler(const BrainSpec& brain,
                             const ArchetypeSpec& archetype,
                             ExprCompiler& compiler, NpcProgram& program)
    : brain_(brain),
      archetype_(archetype),
      compiler_(compiler),
      diagnostics_(compiler.diagnostics()),
      program_(program),
      every_(compiler.CompileAmount(archetype.every,
                                    {.owner = archetype.name.text})) {
  for (const std::vector<StateSpec>* states :
       {&brain.states, &archetype.states}) {
    for (const StateSpec& state : *states) {
      const uint32_t index = names_.Intern(state.name.text);
      specs_.resize(names_.size());
      specs_[index] = &state;
    }
  }
}

BrainProgram::Brain BrainCompiler::Compile() {
  if (specs_.empty()) {
    diagnostics_.Error(brain_.name.pos, Cat("brain ", Quoted(brain_.name.text),
                                            " has no states"));
    return {};
  }
  std::vector<State>& states = program_.brains.states;
  const std::vector<uint32_t> order = Order();
  ids_.resize(order.size());
  for (size_t i = 0; i < order.size(); ++i) {
    ids_[order[i]] = static_cast<StateId>(states.size() + i);
  }
  const auto first_exit = static_cast<ExitId>(program_.brains.exits.size());
  std::vector<ExitId> brain_exits;
  brain_exits.reserve(brain_.exits.size());
  for (const ExitSpec& exit : brain_.exits) {
    brain_exits.push_back(CompileExit(exit, {.owner = brain_.name.text}));
  }
  BrainProgram::Brain brain{
      .start = brain_.start ? Resolve(brain_.start) : ids_[0],
      .rank = archetype_.rank};
  for (const uint32_t index : order) {
    states.push_back(CompileState(*specs_[index], brain_exits));
    brain.states[names_[index]] = ids_[index];
  }
  if (diagnostics_.errors() == 0) LookAhead(ids_[order[0]], first_exit);
  return brain;
}

// Notes what each state and exit of this brain leads to within a tick.
void BrainCompiler::LookAhead(StateId first_state, ExitId first_exit) {
  auto& [states, exits, by_archetype] = program_.brains;
  EventBinder& events = compiler_.events();
  std::vector<bool> reads_event(states.size() - first_state);
  const auto needs_event = [&](const Exit& exit) {
    return ReadsKeptEvent(exit.effects) || reads_event[exit.go - first_state];
  };
  // A decision comes before all that it leads to.
  for (auto id = static_cast<StateId>(states.size()); id-- > first_state;) {
    State& state = states[id];
    state.reaches_others = state.effects.reaches_others;
    bool reads = ReadsKeptEvent(state.effects);
    if (state.kind == State::Kind::kDecision) {
      for (const ExitId branch : state.exits) {
        const Exit& exit = exits[branch];
        state.reaches_others |=
            exit.effects.reaches_others || states[exit.go].reaches_others;
        reads |= needs_event(exit) || events.ReadsKept(exit.when);
      }
    } else if (state.event == kNoEventNode && IsEventReadLater(state)) {
      state.event = events.Kept(Keeper::kState);
    }
    reads_event[id - first_state] = reads || state.event != kNoEventNode;
  }
  for (Exit& exit : std::span(exits).subspan(first_exit))
    exit.keeps_event = needs_event(exit);
}

// By the state's options, or by the effects of a way out of it.
bool BrainCompiler::IsEventReadLater(const State& state) {
  const auto reads = [&](ExitId exit) {
    return exit != kNoIndex && !bring_their_own_.contains(exit) &&
           ReadsKeptEvent(program_.brains.exits[exit].effects);
  };
  return state.repertoire.reads_event || reads(state.done) ||
         reads(state.failed) || std::ranges::any_of(state.exits, reads) ||
         std::ranges::any_of(state.brain_exits, reads);
}

bool BrainCompiler::ReadsKeptEvent(Effects effects) {
  bool reads = false;
  effects.ForEachNode(
      [&](NodeId node) { reads |= compiler_.events().ReadsKept(node); });
  return reads;
}

std::vector<uint32_t> BrainCompiler::Order() {
  enum class Seen : uint8_t { kNot, kOnPath, kDone };
  struct Visit {
    uint32_t state;
    size_t branch = 0;
  };
  std::vector<Seen> seen(specs_.size());
  std::vector<uint32_t> order;
  std::vector<Visit> path;
  for (uint32_t root = 0; root < specs_.size(); ++root) {
    if (seen[root] == Seen::kNot) path.push_back({root});
    while (!path.empty()) {
      const uint32_t state = path.back().state;
      const auto& branches = specs_[state]->decide;
      seen[state] = Seen::kOnPath;
      if (!branches || path.back().branch == branches->size()) {
        seen[state] = Seen::kDone;
        order.push_back(state);
        path.pop_back();
        continue;
      }
      const Word& go = (*branches)[path.back().branch++].go;
      const uint32_t next = names_.Find(go.text);
      if (next == kNoIndex || seen[next] == Seen::kDone) continue;
      if (seen[next] == Seen::kNot) {
        path.push_back({next});
        continue;
      }
      std::string cycle;
      for (auto step = std::ranges::find(path, next, &Visit::state);
           step != path.end() && cycle.size() < 400; ++step) {
        cycle += Cat(names_[step->state], " -> ");
      }
      diagnostics_.Error(
          go.pos, Cat("decision states form a cycle: ", cycle, names_[next]));
    }
  }
  std::ranges::reverse(order);
  return order;
}

void BrainCompiler::CheckKeys(const StateSpec& spec) {
  const auto forbid = [&](bool wrong, std::string_view why) {
    if (!wrong) return;
    diagnostics_.Error(spec.name.pos,
                       Cat("state ", Quoted(spec.name.text), " ", why));
  };
  const bool acts = spec.job || spec.sheet || !spec.behaviors.empty() ||
                    !spec.tactics.empty();
  forbid(
      int{acts} + int{spec.decide.has_value()} + int{spec.entry.has_value()} >
          1,
      "may have only one of 'decide', 'entry', and 'job', 'behaviors' or "
      "'tactics'");
  forbid(!spec.job && (spec.target || !spec.params.empty()),
         "has a 'target' or 'params' but no 'job'");
  forbid(spec.retry && !spec.target, "has a 'retry' but no 'target'");
  if (!spec.decide) return;
  forbid(spec.done || spec.failed || !spec.exits.empty(),
         "is a decision and passes on at once, so it has no 'exits', 'done' or "
         "'failed'");
  forbid(spec.decide->empty(), "has no branch to decide on");
  if (std::ranges::all_of(
          *spec.decide, [](const ExitSpec& each) { return bool{each.when}; }) &&
      !spec.decide->empty()) {
    diagnostics_.Warning(
        spec.name.pos,
        Cat("an NPC waits in ", Quoted(spec.name.text),
            " while no branch holds; end it with one that has no 'when'"),
        {"undecided", spec.name.text});
  }
}

State BrainCompiler::CompileState(const StateSpec& spec,
                                  const std::vector<ExitId>& brain_exits) {
  CheckKeys(spec);
  const std::string owner = Cat(archetype_.name.text, " ", spec.name.text);
  ExprSite site{.owner = owner, .every_tick = !spec.decide};
  if (spec.decide) site.event = compiler_.events().Kept(Keeper::kState);
  State state{.name = spec.name.text,
              .effects = CompileEffects(spec.effects, site),
              .brain_exits = brain_exits};
  state.repertoire = CompileRepertoire(spec, archetype_, program_.options,
                                       program_.utility, compiler_);
  std::span<const NodeId> lasting;
  if (spec.job) {
    const OptionId job = CompileJob(spec);
    state.repertoire.Add({job}, program_.options, compiler_.builder());
    state.event = program_.options[job].event;
    lasting = program_.options[job].event_facts;
  }
  if (spec.done) state.done = CompileExit(*spec.done, site);
  if (spec.failed) state.failed = CompileExit(*spec.failed, site);
  for (const ExitSpec& exit : spec.decide ? *spec.decide : spec.exits) {
    state.exits.push_back(CompileExit(exit, site, lasting));
  }
  if (spec.decide) state.kind = State::Kind::kDecision;
  if (spec.entry) {
    state.kind = State::Kind::kEntry;
    if (*spec.entry) {
      state.arena =
          diagnostics_.Resolve(*spec.entry, program_.arenas.names(), "arena");
    }
  }
  state.every = every_;
  return state;
}

OptionId BrainCompiler::CompileJob(const StateSpec& spec) {
  const std::string name =
      StateJobName(archetype_.name.text, brain_.name.text, spec.name.text);
  const OptionId id = program_.options.Add({.name = {name, spec.name.pos},
                                            .job = spec.job,
                                            .params = spec.params,
                                            .targets = spec.target,
                                            .max_targets = 1,
                                            .priority = -kHuge},
                                           Option::Kind::kStateJob, compiler_);
  Option& job = program_.options.mutable_option(id);
  // With one target and a `failed`, what comes of a failure is the brain's say.
  if (spec.failed && job.targets && job.targets->is_single()) job.retry = 0;
  job.retry = spec.retry.value_or(job.retry);
  return id;
}

StateId BrainCompiler::Resolve(const Word& state) {
  const uint32_t index =
      state ? diagnostics_.Resolve(state, names_, "state") : kNoIndex;
  return index == kNoIndex ? kNoIndex : ids_[index];
}

ExitId BrainCompiler::CompileExit(const ExitSpec& spec, ExprSite site,
                                  std::span<const NodeId> lasting) {
  EventBinder& events = compiler_.events();
  const NodeId given = *std::exchange(site.event, std::nullopt);
  const NodeId when = events.Pin(compiler_.Condition(spec.when, site), lasting,
                                 events.Kept(Keeper::kState));
  Exit exit{.when = events.BindCondition(when, given),
            .go = Resolve(spec.go),
            .effects = CompileEffects(spec.effects, site),
            .event = events.EventOf(when, given)};
  exit.by_event =
      events.NamesEvent(when) ? exit.when : events.Exists(exit.event);
  const auto id = static_cast<ExitId>(program_.brains.exits.size());
  if (events.NamesEvent(when)) bring_their_own_.insert(id);
  program_.brains.exits.push_back(std::move(exit));
  return id;
}

Effects BrainCompiler::CompileEffects(const EffectsSpec& spec, ExprSite site) {
  site.event = compiler_.events().Kept(Keeper::kState);
  return Effects::Compile(spec, site, compiler_);
}

}  // namespace wits
