#include "core/brain/proposer.h"

#include "core/brain/turns.h"
#include "core/options/stretches.h"

namespace wits {

Proposer::Proposer(const NpcProgram& program, const Brains& brains,
                   const Activities& activities, Batch& batch,
                   Proposals& proposals)
    : program_(program),
      brains_(brains),
      activities_(activities),
      clock_(batch.scene().clock),
      roster_(batch.scene().facts.roster()),
      proposals_(proposals),
      candidates_(batch),
      by_state_(program.brains.states.size()) {}

void Proposer::Propose(std::span<const Row> npcs) {
  proposals_.BeginTick();
  ForEachStretch(npcs,
                 [this](std::span<const Row> rows) { ProposeStretch(rows); });
}

bool Proposer::Waits(Row row) const {
  const Seconds every = program_.brains.states[brains_.state_of(row)].every;
  return every > 0 && activities_[row].running() &&
         !Turns(clock_, every).IsTurnOf(roster_.id(row));
}

inline void Proposer::Hold(Row row) {
  const Activity& activity = activities_[row];
  proposals_.Hold(row, activity.option, program_.options[activity.option],
                  activity.target);
}

void Proposer::ProposeStretch(std::span<const Row> npcs) {
  for (const Row row : npcs) {
    const OptionId running = activities_[row].option;
    if (running != kNoIndex &&
        program_.options[running].kind == Option::Kind::kTactic) {
      Hold(row);
    } else {
      proposals_.Open(row);
    }
    by_state_.Add(brains_.state_of(row), row);
  }
  by_state_.Drain([&](StateId id, std::span<Row> rows) {
    const State& state = program_.brains.states[id];
    if (state.every > 0) rows = WhoseTurnItIs(state.every, rows);
    ProposeRepertoire(state.repertoire, rows);
  });
}

void Proposer::ProposeRepertoire(const Repertoire& repertoire,
                                 std::span<Row> npcs) {
  for (const auto& [priority, tactics, behaviors] : repertoire.tiers) {
    npcs = OpenTo(priority, npcs);
    if (npcs.empty()) return;
    program_.tactics.Propose(tactics, npcs, activities_, candidates_,
                             proposals_);
    program_.utility.Propose(behaviors, npcs, activities_, candidates_,
                             proposals_);
  }
  if (repertoire.job == kNoIndex) return;
  if (!repertoire.tiers.empty()) npcs = OpenTo(-kHuge, npcs);
  const Option& job = program_.options[repertoire.job];
  candidates_.ForEach(job.targets, kTrueNode, npcs, [&](Batch& batch) {
    for (size_t lane = 0; lane < batch.size(); ++lane) {
      proposals_.Offer(
          batch.self(lane), job,
          {.option = repertoire.job, .target = batch.target(lane)});
    }
  });
}

// The others go on with what they are running.
std::span<Row> Proposer::WhoseTurnItIs(Seconds every, std::span<Row> npcs) {
  const Turns turns(clock_, every);
  size_t kept = 0;
  for (const Row row : npcs) {
    if (!activities_[row].running() || turns.IsTurnOf(roster_.id(row))) {
      npcs[kept++] = row;
    } else if (proposals_.best(row).standing != Proposal::Standing::kHeld) {
      Hold(row);
    }
  }
  return npcs.first(kept);
}

std::span<Row> Proposer::OpenTo(float priority, std::span<Row> npcs) const {
  size_t kept = 0;
  for (const Row row : npcs) {
    npcs[kept] = row;
    kept += proposals_.IsOpenTo(row, priority) ? 1 : 0;
  }
  return npcs.first(kept);
}

}  // namespace wits
