#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "core/lint/checks.h"

namespace wits {
namespace {

// A state as written, which several archetypes may share.
struct WrittenState {
  const Word* name = nullptr;
  bool reached = false;
  bool named = false;  // By an exit.
};
using WrittenStates =
    std::map<std::tuple<std::string_view, int, int>, WrittenState>;

// Walks the brain of one archetype.
class BrainWalk {
 public:
  BrainWalk(const Review& review, const BrainSpec& spec,
            const ArchetypeSpec& archetype, const BrainProgram::Brain& brain)
      : review_(review), program_(review.pack.npcs().brains), spec_(spec) {
    for (const auto* states : {&spec.states, &archetype.states}) {
      for (const StateSpec& state : *states) {
        places_[brain.states.at(state.name.text)].spec = &state;
      }
    }
    for (auto& [id, place] : places_) ListWays(program_.states[id], id, place);
    for (std::vector<StateId> waiting = {brain.start}; !waiting.empty();) {
      Place& place = places_.at(waiting.back());
      waiting.pop_back();
      if (std::exchange(place.reached, true)) continue;
      waiting.insert(waiting.end(), place.ways.begin(), place.ways.end());
    }
  }

  void AddTo(WrittenStates& written) const {
    for (const auto& [id, place] : places_) {
      const Word& name = place.spec->name;
      WrittenState& state =
          written[{name.pos.file, name.pos.line, name.pos.column}];
      state = {&name, state.reached || place.reached,
               state.named || place.named};
    }
  }

 private:
  struct Place {
    const StateSpec* spec = nullptr;
    std::vector<StateId> ways;  // Where an NPC can go from here.
    bool reached = false;
    bool named = false;
  };

  void ListWays(const State& state, StateId id, Place& place) {
    const auto add = [&](ExitId exit, bool open) {
      const StateId to = program_.exits[exit].go;
      places_.at(to).named |= to != id;
      if (open) place.ways.push_back(to);
    };
    for (size_t i = 0; i < spec_.exits.size(); ++i) {
      const ExitSpec& exit = spec_.exits[i];
      const ExitId compiled = state.brain_exits[i];
      const auto [open, added] = open_exits_.try_emplace(compiled);
      if (added) {
        open->second =
            CheckCondition(review_, exit.when, program_.exits[compiled].when);
      }
      add(compiled, open->second);
    }
    for (const ExitId exit : {state.done, state.failed}) {
      if (exit != kNoIndex) add(exit, true);
    }
    const StateSpec& spec = *place.spec;
    const std::vector<ExitSpec>& exits =
        spec.decide ? *spec.decide : spec.exits;
    std::vector<Claim> passed;
    bool closed = false;
    for (size_t i = 0; i < exits.size(); ++i) {
      const NodeId when = program_.exits[state.exits[i]].when;
      add(state.exits[i], CanTake(exits[i], when, passed, closed));
      passed.push_back({when, false});
      closed |= !exits[i].when;
    }
  }

  // `passed` says that no earlier exit held; `closed` that one always does.
  bool CanTake(const ExitSpec& exit, NodeId when,
               const std::vector<Claim>& passed, bool closed) {
    if (!CheckCondition(review_, exit.when, when)) return false;
    if (!closed) {
      if (!review_.budget.Spend(passed.size())) return true;
      std::vector<Claim> claims = passed;
      claims.push_back({when});
      if (review_.prover.CanHold(std::move(claims))) return true;
    }
    review_.Warn(exit.go.pos, {"way-never-taken", exit.go.text}, "this way to ",
                 Quoted(exit.go.text),
                 " is never taken: one before it always comes first");
    return false;
  }

  const Review& review_;
  const BrainProgram& program_;
  const BrainSpec& spec_;
  std::map<StateId, Place> places_;
  std::map<ExitId, bool> open_exits_;  // Of the brain's own.
};

}  // namespace

void CheckBrains(const Review& review) {
  const NpcSpec& npcs = review.specs.npcs;
  NameTable names;
  for (const BrainSpec& brain : npcs.brains) names.Intern(brain.name.text);
  std::vector<bool> used(names.size());
  WrittenStates written;
  for (size_t i = 0; i < npcs.archetypes.size(); ++i) {
    const ArchetypeSpec& archetype = npcs.archetypes[i];
    if (!archetype.brain) continue;
    const uint32_t brain = names.Find(archetype.brain.text);
    used[brain] = true;
    BrainWalk(review, npcs.brains[brain], archetype,
              review.pack.npcs().brains.by_archetype[i])
        .AddTo(written);
  }
  for (const auto& [where, state] : written) {
    if (state.reached) continue;
    review.Warn(
        state.name->pos,
        {state.named ? "state-never-entered" : "state-never-named",
         state.name->text},
        "state ", Quoted(state.name->text), " is unreachable: ",
        state.named ? "no way to it is ever taken" : "nothing leads to it");
  }
  for (size_t i = 0; i < used.size(); ++i) {
    if (used[i]) continue;
    const Word& name = npcs.brains[i].name;
    review.Warn(name.pos, {"unused-brain", name.text}, "brain ",
                Quoted(name.text), " never runs: no archetype has it");
  }
}

}  // namespace wits
