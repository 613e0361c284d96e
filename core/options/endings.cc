#include "core/options/endings.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace wits {

using Cause = Ending::Cause;
using Part = Activity::Part;

void Endings::Add(const Ending& ending) {
  index_of_.resize(roster_.row_count(), kNoIndex);
  if (std::exchange(index_of_[ending.row], 0) == kNoIndex)
    pending_.push_back(ending);
}

void Endings::Interrupt(Row row) {
  const Part part = activities_[row].part;
  if (part == Part::kNone) return activities_.End(row);
  Add({.row = row,
       .option = part == Part::kPartner ? Outcome::kFailed : Outcome::kNone,
       .cause = Cause::kOthers});
}

void Endings::SortById(std::vector<Ending>& endings) const {
  std::ranges::sort(endings, std::greater(), [&](const Ending& each) {
    // Of those that were removed, the order cannot matter.
    return roster_.id(each.row);
  });
}

void Endings::Conclude() {
  ended_.clear();
  advanced_.clear();
  if (pending_.empty()) return;
  SortById(pending_);
  for (const Ending& ending : pending_) {
    index_of_[ending.row] = kNoIndex;
    FinishStep(ending);
  }
  pending_.clear();
  if (!joint_actions_.actions().empty()) SpreadThroughJointActions();
  for (const Ending& ending : ended_) FinishOption(ending);
}

void Endings::FinishStep(Ending ending) {
  const Row row = ending.row;
  ending.was_partner = activities_[row].part == Part::kPartner;
  if (ending.step == Outcome::kDone) {
    ending.in_step = false;
    effects_.Run(activities_.StepOf(row).on.done, row,
                 activities_.SubjectOf(row));
    if (ending.option == Outcome::kNone) {
      ending.option = activities_.StartStep(row, activities_[row].step + 1);
      if (ending.option == Outcome::kNone) return advanced_.push_back(row);
      if (ending.option == Outcome::kFailed) ending.cause = Cause::kLostTarget;
    }
  }
  ended_.push_back(ending);
}

// A partner's own end stands, but not the loss of a target: that may be just
// what its leader has achieved.
void Endings::EndPartners(Row leader, Outcome outcome) {
  for (const auto& [row, role] : joint_actions_.ActionOf(leader).partners) {
    if (index_of_[row] == kNoIndex) {
      ended_.push_back({.row = row,
                        .option = outcome,
                        .cause = Cause::kOthers,
                        .was_partner = true});
    } else if (Ending& own = ended_[index_of_[row]];
               own.cause == Cause::kLostTarget && outcome != Outcome::kNone) {
      own.option = outcome;
    }
  }
}

void Endings::SpreadThroughJointActions() {
  const size_t own = ended_.size();
  for (uint32_t i = 0; i < own; ++i) index_of_[ended_[i].row] = i;
  for (size_t i = 0; i < own; ++i) {
    const Row row = ended_[i].row;
    if (activities_[row].part != Part::kLeader) continue;
    EndPartners(row, ended_[i].option);
    joint_actions_.Leave(row, /*loss=*/false);
  }
  for (size_t i = 0; i < ended_.size(); ++i) {
    const Ending ending = ended_[i];
    if (!ending.was_partner) continue;
    const Row leader = joint_actions_.LeaderOf(ending.row);
    if (joint_actions_.Leave(ending.row, ending.option != Outcome::kDone))
      continue;
    ended_.push_back({.row = leader, .option = Outcome::kFailed});
    EndPartners(leader, Outcome::kFailed);
    joint_actions_.Leave(leader, /*loss=*/false);
  }
  for (size_t i = 0; i < own; ++i) index_of_[ended_[i].row] = kNoIndex;
  // One that has only just come to a new step has not begun it.
  for (Ending& ending : std::span(ended_).subspan(own)) {
    ending.in_step = !std::ranges::binary_search(
        advanced_, roster_.id(ending.row), std::greater(),
        [&](Row row) { return roster_.id(row); });
  }
  SortById(ended_);
}

void Endings::FinishOption(const Ending& ending) {
  const Row row = ending.row;
  if (ending.option != Outcome::kNone && ending.cause != Cause::kOutOfPlay) {
    if (ending.option == Outcome::kFailed && ending.in_step)
      effects_.Run(activities_.StepOf(row).on.failed, row,
                   activities_.SubjectOf(row));
    const Activity& activity = activities_[row];
    effects_.Run(
        activities_.options()[activity.option].on.at_end(ending.option), row,
        activity.target);
    if (ending.option == Outcome::kDone || ending.cause == Cause::kOwn)
      history_.Note(row, ending.option);
  }
  activities_.End(row);
}

}  // namespace wits
