#include "core/brain/proposer.h"

#include "core/options/stretches.h"

namespace wits {

Proposer::Proposer(const Inputs& inputs, VaryingTurns& turns,
                   Candidates& candidates, Batch& batch, Proposals& proposals)
    : program_(inputs.program),
      brains_(inputs.brains),
      activities_(inputs.activities),
      joint_actions_(inputs.joint_actions),
      history_(inputs.history),
      turns_(turns),
      candidates_(candidates),
      batch_(batch),
      roster_(batch.scene().facts.roster()),
      proposals_(proposals),
      weigher_(activities_, history_, candidates, proposals),
      by_state_(2 * program_.brains.states.size()) {}

void Proposer::Propose(std::span<const Row> npcs, ChoiceRecord* record) {
  candidates_.Invalidate();
  record_ = record;
  on_record_ = record == nullptr ? kNobody : record->row;
  weighed_.assign(roster_.row_count(), 0);
  for (const TargetRecord& failure : history_.hindrances()) {
    const StateId state = brains_.state_of(failure.npc);
    if (state != kNoIndex &&
        program_.brains.states[state].repertoire.Offers(failure.option)) {
      weighed_[failure.npc] = 1;
    }
  }
  weighed_[on_record_] = 1;
  ForEachStretch(npcs,
                 [this](std::span<const Row> rows) { ProposeStretch(rows); });
}

inline void Proposer::Hold(Row row) {
  const Activity& activity = activities_[row];
  const Option& option = program_.options[activity.option];
  proposals_.Hold(row, activity.option, option, activity.target,
                  activity.part == Activity::Part::kPartner
                      ? joint_actions_.ActionOf(row).priority
                      : option.priority);
}

void Proposer::ProposeStretch(std::span<const Row> npcs) {
  for (const Row row : npcs) {
    const Activity& activity = activities_[row];
    if (activity.running() && (program_.options[activity.option].runs_to_end ||
                               activity.part != Activity::Part::kNone)) {
      Hold(row);
    } else {
      proposals_.Open(row);
    }
    by_state_.Add(2 * brains_.state_of(row) + weighed_[row], row);
  }
  by_state_.Drain([&](uint32_t bucket, std::span<Row> rows) {
    const State& state = program_.brains.states[bucket / 2];
    if (state.every.may_be_positive()) rows = WhoseTurnItIs(state, rows);
    ProposeRepertoire(state.repertoire, rows, /*weighed=*/bucket % 2 == 1);
  });
}

void Proposer::ProposeRepertoire(const Repertoire& repertoire,
                                 std::span<Row> npcs, bool weighed) {
  Weigher::Witness witness{record_, record_ != nullptr && !record_->waits};
  const Offering* last = nullptr;
  for (const Offering& offering : repertoire.offerings) {
    const bool is_job = offering.kind == Option::Kind::kStateJob;
    if (last == nullptr ? !is_job
                        : is_job || offering.priority != last->priority) {
      npcs = OpenTo(offering.priority, npcs);
      if (npcs.empty()) return;
      witness.is_open =
          witness.is_open && proposals_.IsOpenTo(on_record_, offering.priority);
    }
    last = &offering;
    const Chooser& chooser = program_.chooser(offering.kind);
    if (weighed || offering.weighed) {
      weigher_.Propose(offering, chooser, npcs, witness);
    } else {
      candidates_.ForEach(offering, npcs, [&](Batch& batch) {
        chooser.Propose(offering.members, activities_, batch, proposals_);
      });
    }
  }
}

// The others go on with what they are running. What is there for one tick only
// cannot wait for a turn.
std::span<Row> Proposer::WhoseTurnItIs(const State& state,
                                       std::span<Row> npcs) {
  const FixedTurns fixed(batch_.scene().clock,
                         state.every.varies() ? 1 : state.every.fixed);
  size_t kept = 0;
  batch_.ForEach(npcs, {}, [&](size_t first) {
    // Both are worked out before `npcs`, which the batch reads, is changed.
    const LaneSet prompted = batch_.Where(state.repertoire.prompted);
    if (state.every.varies()) batch_.Evaluate(state.every.node);
    for (size_t lane = 0; lane < batch_.size(); ++lane) {
      const Row row = npcs[first + lane];
      if (!activities_[row].running() || prompted.contains(lane) ||
          (state.every.varies()
               ? turns_.Take(row, batch_.InLane(state.every, lane))
               : fixed.IsTurnOf(roster_.id(row)))) {
        npcs[kept++] = row;
        continue;
      }
      if (proposals_.best(row).standing != Proposal::Standing::kHeld) Hold(row);
      if (row != on_record_) continue;
      record_->waits = true;
      npcs[kept++] = row;
    }
  });
  return npcs.first(kept);
}

std::span<Row> Proposer::OpenTo(float priority, std::span<Row> npcs) const {
  size_t kept = 0;
  for (const Row row : npcs) {
    npcs[kept] = row;
    kept += int{proposals_.IsOpenTo(row, priority)} | int{row == on_record_};
  }
  return npcs.first(kept);
}

}  // namespace wits
