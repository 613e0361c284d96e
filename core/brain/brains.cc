#include "core/brain/brains.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "core/expr/time_kernels.h"
#include "core/options/stretches.h"

namespace wits {

Brains::Brains(const BrainProgram& program, Batch& batch)
    : program_(program),
      batch_(batch),
      facts_(batch.scene().facts),
      clock_(batch.scene().clock),
      staying_(program.states.size()),
      arriving_(program.states.size()),
      leaving_(program.exits.size()) {}

void Brains::Resize(size_t rows) {
  minds_.resize(rows);
  entered_at_.resize(rows + kColumnPadding, kUnknown);
}

void Brains::UpdateStateTimes() {
  Ages(&entered_at_[kFirstEntityRow], clock_.now,
       minds_.size() - kFirstEntityRow,
       facts_.computed_column(kStateTime) + kFirstEntityRow);
}

inline void Brains::Sort(Row row) {
  const Mind& mind = minds_[row];
  if (mind.state == kNoIndex) {
    arriving_.Add(program_.by_archetype[facts_.roster().archetype(row)].start,
                  row);
  } else if (mind.suspended) {
    arriving_.Add(mind.state, row);
  } else {
    if (mind.failed) failed_.push_back(row);
    staying_.Add(mind.state, row);
  }
}

std::span<const Row> Brains::Move(std::span<const Row> npcs,
                                  std::span<const Outcome> outcomes,
                                  std::vector<Say>& says) {
  entered_.clear();
  exits_taken_.clear();
  failed_.clear();
  // Every NPC chooses before any exit writes a fact that another might read.
  ForEachStretch(npcs, [&](std::span<const Row> stretch) {
    for (const Row row : stretch) Sort(row);
    staying_.Drain([&](StateId id, std::span<const Row> rows) {
      ChooseExits(program_.states[id], rows, outcomes);
    });
  });
  for (const Row row : failed_) minds_[row].failed = false;
  TakeExits(says);
  arriving_.Drain(
      [&](StateId id, std::span<const Row> rows) { Arrive(id, rows, says); });
  return entered_;
}

void Brains::ChooseExits(const State& state, std::span<const Row> rows,
                         std::span<const Outcome> outcomes) {
  batch_.ForEach(rows, {}, [&](size_t) {
    const LaneSet staying = TryExits(state.brain_exits, batch_.lanes());
    TryExits(state.exits, TryOutcomes(state, outcomes, staying));
  });
}

LaneSet Brains::TryExits(std::span<const ExitId> exits, LaneSet lanes) {
  for (const ExitId exit : exits) {
    const LaneSet leaving = batch_.Where(program_.exits[exit].when, lanes);
    for (const size_t lane : leaving) leaving_.Add(exit, batch_.self(lane));
    lanes = lanes - leaving;
  }
  return lanes;
}

LaneSet Brains::TryOutcomes(const State& state,
                            std::span<const Outcome> outcomes, LaneSet lanes) {
  if (state.done == kNoIndex && state.failed == kNoIndex) return lanes;
  for (const size_t lane : LaneSet(lanes)) {
    const Row row = batch_.self(lane);
    const bool failed = outcomes[row] == Outcome::kFailed || minds_[row].failed;
    ExitId exit = failed ? state.failed : kNoIndex;
    if (outcomes[row] == Outcome::kDone && state.done != kNoIndex) {
      exit = state.done;
    }
    if (exit == kNoIndex) continue;
    leaving_.Add(exit, row);
    lanes.erase(lane);
  }
  return lanes;
}

void Brains::TakeExits(std::vector<Say>& says) {
  leaving_.Drain([&](ExitId id, std::span<const Row> rows) {
    const Exit& exit = program_.exits[id];
    Apply(exit.effects, rows, says);
    for (const Row row : rows) {
      arriving_.Add(exit.go, row);
      if (row == watched_) exits_taken_.push_back(id);
    }
  });
}

void Brains::Arrive(StateId id, std::span<const Row> rows,
                    std::vector<Say>& says) {
  const State& state = program_.states[id];
  Apply(state.effects, rows, says);
  if (state.kind != State::Kind::kDecision) {
    for (const Row row : rows) Rest(row, id);
    entered_.insert(entered_.end(), rows.begin(), rows.end());
    return;
  }
  // With no branch to take an NPC waits here, and they serve as its exits.
  const size_t first_waiting = entered_.size();
  batch_.ForEach(rows, {}, [&](size_t) {
    for (const size_t lane : TryExits(state.exits, batch_.lanes())) {
      entered_.push_back(batch_.self(lane));
    }
  });
  for (const Row row : std::span(entered_).subspan(first_waiting))
    Rest(row, id);
  TakeExits(says);
}

void Brains::Rest(Row row, StateId state) {
  minds_[row] = {.state = state};
  entered_at_[row] = clock_.now;
  facts_.computed_column(kStateTime)[row] = 0;
}

void Brains::Apply(const Effects& effects, std::span<const Row> rows,
                   std::vector<Say>& says) {
  for (const Effects::Assignment& assignment : effects.set)
    Assign(assignment, rows);
  for (const Row row : rows) {
    if (!effects.say.empty()) says.push_back({row, effects.say});
    if (!effects.signal.empty())
      batch_.scene().events.Signal(row, effects.signal);
  }
}

void Brains::Assign(const Effects::Assignment& assignment,
                    std::span<const Row> rows) {
  const FactInfo& info = facts_.schema().fact(assignment.fact);
  values_.resize(rows.size());
  batch_.ForEach(rows, {}, [&](size_t first) {
    std::copy_n(batch_.Evaluate(assignment.value), batch_.size(),
                &values_[first]);
  });
  // An unknown value restores the default.
  const auto write = [&](Row row, size_t i) {
    facts_.Write(row, assignment.fact, batch_.ToValue(values_[i], info.type));
  };
  if (info.scope == Scope::kWorld) {
    const auto lowest = std::ranges::min_element(
        rows, {}, [&](Row row) { return facts_.roster().id(row); });
    return write(kWorldRow, lowest - rows.begin());
  }
  for (size_t i = 0; i < rows.size(); ++i) write(rows[i], i);
}

void Brains::Save(Row row, ArchiveWriter& out) const {
  const Mind& mind = minds_[row];
  out.Put<bool>(mind.state != kNoIndex);
  if (mind.state == kNoIndex) return;
  out.PutText(program_.states[mind.state].name);
  out.Put<bool>(mind.suspended);
  out.Put<bool>(mind.failed);
  out.Put<double>(entered_at_[row]);
}

void Brains::Load(Row row, CheckpointReader& in) {
  if (!in.Get<bool>()) return;
  const std::string_view name = in.GetText();
  Mind mind{.suspended = in.Get<bool>(), .failed = in.Get<bool>()};
  const Seconds entered_at = in.GetTime();
  if (!IsNpc(row)) return;
  const NameMap<StateId>& states =
      program_.by_archetype[facts_.roster().archetype(row)].states;
  if (const auto found = states.find(name); found != states.end()) {
    mind.state = found->second;
    minds_[row] = mind;
    entered_at_[row] = entered_at;
  }
}

}  // namespace wits
