#include "core/brain/brains.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <string_view>

#include "core/base/losses.h"
#include "core/expr/time_kernels.h"
#include "core/options/stretches.h"

namespace wits {

Brains::Brains(const BrainProgram& program, Batch& batch, EffectRunner& effects)
    : program_(program),
      batch_(batch),
      facts_(batch.scene().facts),
      events_(batch.scene().events),
      clock_(batch.scene().clock),
      effects_(effects),
      staying_(program.states.size()),
      arriving_(program.states.size()),
      leaving_(program.exits.size()) {}

void Brains::Resize(size_t rows) {
  minds_.resize(rows);
  entered_at_.resize(rows + kColumnPadding, kUnknown);
  exit_events_.resize(rows);
}

void Brains::UpdateStateTimes() {
  Ages(&entered_at_[kFirstEntityRow], clock_.now,
       minds_.size() - kFirstEntityRow,
       facts_.computed_column(kStateTime) + kFirstEntityRow);
}

inline void Brains::Sort(Row row) {
  const Mind& mind = minds_[row];
  if (mind.state != kNoIndex && !mind.suspended) {
    if (mind.failed) failed_.push_back(row);
    return staying_.Add(mind.state, row);
  }
  StateId state = mind.state;
  if (state == kNoIndex) {
    state = program_.by_archetype[facts_.roster().archetype(row)].start;
    events_.Keep(row, Keeper::kState, kNoEvent);
  }
  departures_.push_back({row, state});
  exit_events_[row] = kNoEvent;
  newcomers_.push_back(row);
}

std::span<const Row> Brains::Move(std::span<const Row> npcs,
                                  std::span<const Outcome> outcomes) {
  entered_.clear();
  failed_.clear();
  newcomers_.clear();
  // Every NPC chooses before any exit writes a fact that another might read.
  ForEachStretch(npcs, [&](std::span<const Row> stretch) {
    for (const Row row : stretch) Sort(row);
    staying_.Drain([&](StateId id, std::span<const Row> rows) {
      batch_.ForEach(rows, {}, [&](size_t) { ChooseExits(id, outcomes); });
    });
  });
  for (const Row row : failed_) minds_[row].failed = false;
  Depart();
  HeedFirstEvents();
  return entered_;
}

inline ExitId Brains::OutcomeExit(const State& state, Row row,
                                  Outcome outcome) const {
  if (outcome == Outcome::kDone && state.done != kNoIndex) return state.done;
  return outcome == Outcome::kFailed || minds_[row].failed ? state.failed
                                                           : kNoIndex;
}

void Brains::ChooseExits(StateId id, std::span<const Outcome> outcomes) {
  const State& state = program_.states[id];
  const auto outcome_exit = [&](Row row) {
    return OutcomeExit(state, row, outcomes[row]);
  };
  const size_t first = departures_.size();
  const LaneSet staying = TryBrainExits(id, batch_.lanes());
  LaneSet ended;
  if (state.done != kNoIndex || state.failed != kNoIndex) {
    for (const size_t lane : staying) {
      if (outcome_exit(batch_.self(lane)) != kNoIndex) ended.insert(lane);
    }
  }
  // An event will not be there in the next tick, so it comes before a report.
  const LaneSet reporting =
      ended.empty() ? ended : TryExits(state.exits, ended, &Exit::by_event);
  for (Departure& departure : std::span(departures_).subspan(first)) {
    departure.overruled = outcome_exit(departure.row);
  }
  for (const size_t lane : reporting) {
    const Row row = batch_.self(lane);
    const ExitId exit = outcome_exit(row);
    departures_.push_back({row, program_.exits[exit].go, exit});
    exit_events_[row] = kNoEvent;
  }
  TryExits(state.exits, staying - ended, &Exit::when);
}

// A newcomer has tried no exit, and its events would be gone by the time it
// did.
void Brains::HeedFirstEvents() {
  for (const Row row : newcomers_) {
    if (exit_events_[row] == kNoEvent) staying_.Add(minds_[row].state, row);
  }
  staying_.Drain([&](StateId id, std::span<const Row> rows) {
    const State& state = program_.states[id];
    batch_.ForEach(rows, {}, [&](size_t) {
      LaneSet stirred;
      for (const auto* exits : {&state.brain_exits, &state.exits}) {
        for (const ExitId exit : *exits)
          stirred = stirred | batch_.Where(program_.exits[exit].by_event);
      }
      TryExits(state.exits, TryBrainExits(id, stirred), &Exit::by_event);
    });
  });
  Depart();
}

LaneSet Brains::TryBrainExits(StateId id, LaneSet lanes) {
  LaneSet staying;
  for (const ExitId exit_id : program_.states[id].brain_exits) {
    const Exit& exit = program_.exits[exit_id];
    LaneSet leaving = batch_.Where(exit.when, lanes);
    if (leaving.empty()) continue;
    lanes = lanes - leaving;
    for (const size_t lane : LaneSet(leaving)) {
      if (!LeadsTo(exit, id, lane)) continue;
      Note(batch_.self(lane), exit_id, ExitUse::Kind::kStayed);
      leaving.erase(lane);
      staying.insert(lane);
    }
    Leave(exit_id, leaving);
  }
  return lanes | staying;
}

// Also by way of decisions, unless there is an event for them to deal with.
bool Brains::LeadsTo(const Exit& exit, StateId state, size_t lane) {
  const auto holds = [&](NodeId condition) {
    return batch_.Evaluate(condition)[lane] > 0;
  };
  StateId at = exit.go;
  while (at != state) {
    const State& next = program_.states[at];
    if (next.kind != State::Kind::kDecision || holds(exit.by_event))
      return false;
    const auto branch = std::ranges::find_if(
        next.exits, [&](ExitId id) { return holds(program_.exits[id].when); });
    if (branch == next.exits.end()) return false;
    at = program_.exits[*branch].go;
  }
  return true;
}

LaneSet Brains::TryExits(std::span<const ExitId> exits, LaneSet lanes,
                         NodeId Exit::*condition) {
  for (const ExitId exit : exits) {
    const LaneSet leaving =
        batch_.Where(program_.exits[exit].*condition, lanes);
    Leave(exit, leaving);
    lanes = lanes - leaving;
  }
  return lanes;
}

inline void Brains::Leave(ExitId id, const LaneSet& lanes) {
  if (lanes.empty()) return;
  const Exit& exit = program_.exits[id];
  const EventRef* const events =
      batch_.Evaluate(exit.keeps_event ? exit.event : kNoEventNode);
  for (const size_t lane : lanes) {
    departures_.push_back({batch_.self(lane), exit.go, id});
    exit_events_[batch_.self(lane)] = events[lane];
  }
}

// Those who may write more than their own go first, one at a time, so that each
// sees what the last wrote. The lowest id has the last word.
void Brains::Depart() {
  const auto reaches_others = [&](const Departure& departure) {
    const auto [row, go, exit, overruled] = departure;
    return program_.states[go].reaches_others ||
           (exit != kNoIndex && program_.exits[exit].effects.reaches_others) ||
           (overruled != kNoIndex &&
            program_.exits[overruled].effects.reaches_others);
  };
  writers_.clear();
  std::ranges::copy_if(departures_, std::back_inserter(writers_),
                       reaches_others);
  if (!writers_.empty()) std::erase_if(departures_, reaches_others);
  std::ranges::sort(writers_, std::greater(), [&](const Departure& departure) {
    return facts_.roster().id(departure.row);
  });
  for (const Departure& writer : writers_) Travel({&writer, 1});
  Travel(departures_);
  departures_.clear();
}

void Brains::Travel(std::span<const Departure> departures) {
  for (const auto& [row, go, exit, overruled] : departures) {
    if (overruled == kNoIndex) continue;
    leaving_.Add(overruled, row);
    Note(row, overruled, ExitUse::Kind::kOverruled);
  }
  leaving_.Drain([&](ExitId id, std::span<const Row> rows) {
    effects_.Run(program_.exits[id].effects, rows);
  });
  for (const auto& [row, go, exit, overruled] : departures) {
    if (exit == kNoIndex) {
      arriving_.Add(go, row);
    } else {
      leaving_.Add(exit, row);
    }
  }
  TakeExits(/*of_decision=*/false);
  arriving_.Drain(
      [&](StateId id, std::span<const Row> rows) { Arrive(id, rows); });
}

// The event by which an exit is taken is kept for all that follows from it. One
// taken by none still sees the old state's in its effects.
void Brains::TakeExits(bool of_decision) {
  leaving_.Drain([&](ExitId id, std::span<const Row> rows) {
    const Exit& exit = program_.exits[id];
    for (const Row row : rows) {
      if (exit_events_[row] >= kChange) continue;
      events_.Keep(row, Keeper::kState,
                   exit.keeps_event ? exit_events_[row] : kNoEvent);
    }
    effects_.Run(exit.effects, rows);
    for (const Row row : rows) {
      if (exit_events_[row] >= kChange && !of_decision &&
          exit.go != minds_[row].state) {
        events_.Keep(row, Keeper::kState, kNoEvent);
      }
      arriving_.Add(exit.go, row);
      Note(row, id, ExitUse::Kind::kTaken);
    }
  });
}

void Brains::Arrive(StateId id, std::span<const Row> rows) {
  const State& state = program_.states[id];
  effects_.Run(state.effects, rows);
  if (state.kind != State::Kind::kDecision && state.event == kNoEventNode) {
    for (const Row row : rows) Rest(row, id, kNoEvent);
    return;
  }
  batch_.ForEach(rows, {}, [&](size_t) {
    // With no branch to take an NPC waits here, and they serve as its exits.
    const LaneSet resting =
        state.kind == State::Kind::kDecision ? Decide(state) : batch_.lanes();
    if (resting.empty()) return;
    const EventRef* const events = batch_.Evaluate(state.event);
    for (const size_t lane : resting) Rest(batch_.self(lane), id, events[lane]);
  });
  TakeExits(/*of_decision=*/true);
}

LaneSet Brains::Decide(const State& state) {
  LaneSet lanes = batch_.lanes();
  for (const ExitId id : state.exits) {
    const Exit& branch = program_.exits[id];
    const LaneSet leaving = batch_.Where(branch.when, lanes);
    for (const size_t lane : leaving) {
      const Row row = batch_.self(lane);
      leaving_.Add(id, row);
      if (branch.event == kNoEventNode) continue;
      const EventRef event = batch_.Evaluate(branch.event)[lane];
      if (event < kChange) exit_events_[row] = event;
    }
    lanes = lanes - leaving;
  }
  return lanes;
}

void Brains::Rest(Row row, StateId state, EventRef event) {
  minds_[row] = {.state = state};
  entered_at_[row] = clock_.now;
  facts_.computed_column(kStateTime)[row] = 0;
  events_.Keep(row, Keeper::kState, event);
  entered_.push_back(row);
}

void Brains::Save(Row row, ArchiveWriter& out) const {
  const Mind& mind = minds_[row];
  out.Put<bool>(mind.state != kNoIndex);
  if (mind.state == kNoIndex) return;
  out.PutName(program_.states[mind.state].name);
  out.Put<bool, bool, double>(mind.suspended, mind.failed, entered_at_[row]);
  events_.kept().Save(row, Keeper::kState, out);
}

void Brains::Load(Row row, CheckpointReader& in) {
  if (!in.Get<bool>()) return;
  const std::string_view name = in.GetName();
  Mind mind{.suspended = in.Get<bool>(), .failed = in.Get<bool>()};
  const Seconds entered_at = in.GetTime();
  events_.kept().Load(row, Keeper::kState, in);
  if (IsNpc(row)) {
    const NameMap<StateId>& states =
        program_.by_archetype[facts_.roster().archetype(row)].states;
    if (const auto found = states.find(name); found != states.end())
      mind.state = found->second;
  }
  if (mind.state != kNoIndex) {
    minds_[row] = mind;
    entered_at_[row] = entered_at;
  } else if (!name.empty()) {
    in.losses().Add("state", name);
  }
}

}  // namespace wits
