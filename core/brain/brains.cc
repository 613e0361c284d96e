#include "core/brain/brains.h"

#include <algorithm>
#include <ranges>
#include <string_view>
#include <utility>

#include "core/base/exact_math.h"

namespace wits {

Brains::Brains(const BrainProgram& program, Batch& batch)
    : program_(program),
      batch_(batch),
      facts_(batch.scene().facts),
      clock_(batch.scene().clock),
      staying_(program.states.size()),
      arriving_(program.states.size()),
      leaving_(program.exits.size()) {}

void Brains::UpdateStateTimes() {
  float* const times = facts_.computed_column(kStateTime);
  for (Row row = kFirstEntityRow; row < minds_.size(); ++row) {
    const Mind& mind = minds_[row];
    times[row] = mind.state == kNoIndex ? 0 : Narrow(clock_.now - mind.entered);
  }
}

std::span<const Row> Brains::Move(std::span<const Row> npcs,
                                  std::span<const Outcome> outcomes,
                                  std::vector<Say>& says) {
  entered_.clear();
  exits_taken_.clear();
  for (const Row row : npcs) {
    const Mind& mind = minds_[row];
    if (mind.state == kNoIndex) {
      arriving_.Add(program_.by_archetype[facts_.roster().archetype(row)].start,
                    row);
    } else {
      (mind.suspended ? arriving_ : staying_).Add(mind.state, row);
    }
  }
  // Every NPC chooses before any exit writes a fact that another might read.
  staying_.Drain([&](StateId id, const std::vector<Row>& rows) {
    ChooseExits(program_.states[id], rows, outcomes);
  });
  TakeExits(says);
  arriving_.Drain([&](StateId id, const std::vector<Row>& rows) {
    Arrive(id, rows, says);
  });
  return entered_;
}

void Brains::MarkExits(std::span<const ExitId> exits, ExitLanes& taken) {
  // From the last, so that the first that holds is the one that stays.
  for (const ExitId exit : std::views::reverse(exits)) {
    const float* const holds = batch_.Evaluate(program_.exits[exit].when);
    const size_t count = batch_.size();
    for (size_t lane = 0; lane < count; ++lane) {
      taken[lane] = holds[lane] > 0 ? exit : taken[lane];
    }
  }
}

void Brains::ChooseExits(const State& state, std::span<const Row> rows,
                         std::span<const Outcome> outcomes) {
  batch_.ForEach(rows, {}, [&](size_t first) {
    const std::span<const Row> lanes = rows.subspan(first, batch_.size());
    ExitLanes taken;
    std::fill_n(taken.begin(), lanes.size(), kNoIndex);
    MarkExits(state.exits, taken);
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
      const Outcome outcome = outcomes[lanes[lane]];
      bool& failed = minds_[lanes[lane]].failed;
      if (outcome == Outcome::kNone && !failed) continue;
      if ((failed || outcome == Outcome::kFailed) && state.failed != kNoIndex) {
        taken[lane] = state.failed;
      }
      if (outcome == Outcome::kDone && state.done != kNoIndex)
        taken[lane] = state.done;
      failed = false;
    }
    MarkExits(state.brain_exits, taken);
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
      if (taken[lane] != kNoIndex) leaving_.Add(taken[lane], lanes[lane]);
    }
  });
}

void Brains::TakeExits(std::vector<Say>& says) {
  leaving_.Drain([&](ExitId id, const std::vector<Row>& rows) {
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
    ExitLanes taken;
    std::fill_n(taken.begin(), batch_.size(), kNoIndex);
    MarkExits(state.exits, taken);
    for (size_t lane = 0; lane < batch_.size(); ++lane) {
      const ExitId branch = taken[lane];
      if (branch == kNoIndex) {
        entered_.push_back(batch_.self(lane));
      } else {
        leaving_.Add(branch, batch_.self(lane));
      }
    }
  });
  for (const Row row : std::span(entered_).subspan(first_waiting))
    Rest(row, id);
  TakeExits(says);
}

void Brains::Rest(Row row, StateId state) {
  minds_[row] = {.state = state, .entered = clock_.now};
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
  out.Put<double>(mind.entered);
}

void Brains::Load(Row row, ArchiveReader& in) {
  if (!in.Get<bool>()) return;
  const std::string_view name = in.GetText();
  Mind mind{.suspended = in.Get<bool>(),
            .failed = in.Get<bool>(),
            .entered = in.GetTime()};
  if (!IsNpc(row)) return;
  const NameMap<StateId>& states =
      program_.by_archetype[facts_.roster().archetype(row)].states;
  if (const auto found = states.find(name); found != states.end()) {
    mind.state = found->second;
    minds_[row] = mind;
  }
}

}  // namespace wits
