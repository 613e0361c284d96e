#include "core/brain/proposer.h"

#include "core/brain/turns.h"
#include "core/options/stretches.h"

namespace wits {

Proposer::Proposer(const NpcProgram& program, const Brains& brains,
                   const Activities& activities, const Failures& failures,
                   Batch& batch, Proposals& proposals)
    : program_(program),
      brains_(brains),
      activities_(activities),
      failures_(failures),
      batch_(batch),
      clock_(batch.scene().clock),
      roster_(batch.scene().facts.roster()),
      proposals_(proposals),
      candidates_(activities, batch),
      weigher_(program, activities, failures, candidates_, proposals),
      by_state_(2 * program.brains.states.size()) {}

void Proposer::Propose(std::span<const Row> npcs, ChoiceRecord* record) {
  proposals_.BeginTick();
  record_ = record;
  weighed_.assign(roster_.row_count(), 0);
  for (const TargetFailure& failure : failures_.hindrances()) {
    const StateId state = brains_.state_of(failure.npc);
    if (state != kNoIndex &&
        program_.brains.states[state].repertoire.Offers(failure.option)) {
      weighed_[failure.npc] = 1;
    }
  }
  if (record != nullptr) weighed_[record->row] = 1;
  ForEachStretch(npcs,
                 [this](std::span<const Row> rows) { ProposeStretch(rows); });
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
    by_state_.Add(2 * brains_.state_of(row) + weighed_[row], row);
  }
  by_state_.Drain([&](uint32_t bucket, std::span<Row> rows) {
    const State& state = program_.brains.states[bucket / 2];
    if (state.every > 0) rows = WhoseTurnItIs(state, rows);
    if (bucket % 2 == 0) return ProposeRepertoire(state.repertoire, rows);
    weigher_.Propose(state.repertoire, rows, record_);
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

// The others go on with what they are running. What is there for one tick only
// cannot wait for a turn.
std::span<Row> Proposer::WhoseTurnItIs(const State& state,
                                       std::span<Row> npcs) {
  const Turns turns(clock_, state.every);
  size_t kept = 0;
  batch_.ForEach(npcs, {}, [&](size_t first) {
    const LaneSet prompted = batch_.Where(state.repertoire.prompted);
    for (size_t lane = 0; lane < batch_.size(); ++lane) {
      const Row row = npcs[first + lane];
      if (!activities_[row].running() || turns.IsTurnOf(roster_.id(row)) ||
          prompted.contains(lane)) {
        npcs[kept++] = row;
        continue;
      }
      if (proposals_.best(row).standing != Proposal::Standing::kHeld) Hold(row);
      if (record_ == nullptr || row != record_->row) continue;
      record_->waits = true;
      npcs[kept++] = row;  // The weigher offers it nothing.
    }
  });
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
