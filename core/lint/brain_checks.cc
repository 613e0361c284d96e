#include <map>
#include <optional>
#include <span>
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
    if (!open_brain_exits_)
      open_brain_exits_ = CheckExits(spec_.exits, state.brain_exits);
    for (size_t i = 0; i < spec_.exits.size(); ++i)
      add(state.brain_exits[i], (*open_brain_exits_)[i]);
    const StateSpec& spec = *place.spec;
    CheckEffects(review_, spec.effects, state.effects);
    for (const auto& [written, exit] :
         {std::pair(&spec.done, state.done),
          std::pair(&spec.failed, state.failed)}) {
      if (exit == kNoIndex) continue;
      CheckEffects(review_, (*written)->effects, program_.exits[exit].effects);
      add(exit, true);
    }
    const std::vector<bool> open =
        CheckExits(spec.decide ? *spec.decide : spec.exits, state.exits);
    for (size_t i = 0; i < open.size(); ++i) add(state.exits[i], open[i]);
  }

  // Returns which can be taken, of exits that are tried in that order.
  std::vector<bool> CheckExits(std::span<const ExitSpec> specs,
                               std::span<const ExitId> exits) {
    std::vector<bool> open;
    std::vector<Claim> passed;
    bool closed = false;
    for (size_t i = 0; i < specs.size(); ++i) {
      const Exit& exit = program_.exits[exits[i]];
      CheckEffects(review_, specs[i].effects, exit.effects);
      open.push_back(CanTake(specs[i], exit.when, passed, closed));
      passed.push_back({exit.when, false});
      closed |= !specs[i].when;
    }
    return open;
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
  std::optional<std::vector<bool>> open_brain_exits_;  // Alike in all states.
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
