#include "core/brain/weigher.h"

#include <algorithm>
#include <cstdint>

namespace wits {

using Fate = Weighing::Fate;

void Weigher::Propose(const Repertoire& repertoire, std::span<const Row> npcs,
                      ChoiceRecord* record) {
  record_ = record;
  for (const Repertoire::Tier& tier : repertoire.tiers) {
    ListOpen(tier.priority, npcs);
    if (open_.empty()) return;
    for (const auto& group : tier.tactics.groups) {
      for (const TacticSet::Member& member : group.members) {
        ProposeOption(member.option, [&](Batch& batch) {
          program_.tactics.Weigh(member, activities_, batch, weighings_);
        });
      }
    }
    for (const auto& group : tier.behaviors.groups) {
      for (const BehaviorSet::Member& member : group.members) {
        ProposeOption(member.option, [&](Batch& batch) {
          program_.utility.Weigh(member, activities_, batch, weighings_);
        });
      }
    }
  }
  if (repertoire.job == kNoIndex) return;
  ListOpen(-kHuge, npcs);
  ProposeOption(repertoire.job, [&](Batch& batch) {
    for (size_t lane = 0; lane < batch.size(); ++lane) {
      weighings_.push_back({.row = batch.self(lane),
                            .proposal = {.option = repertoire.job,
                                         .target = batch.target(lane)}});
    }
  });
}

// The NPC on record is listed even if it is not, to show how its options stand.
void Weigher::ListOpen(float priority, std::span<const Row> npcs) {
  open_.clear();
  for (const Row row : npcs) {
    const bool open = proposals_.IsOpenTo(row, priority);
    const bool on_record = record_ != nullptr && row == record_->row;
    if (on_record) record_is_open_ = open && !record_->waits;
    if (open || on_record) open_.push_back(row);
  }
}

void Weigher::ProposeOption(OptionId id,
                            absl::FunctionRef<void(Batch&)> weigh) {
  // A few NPCs at a time, as each may have many targets.
  for (size_t first = 0; first < open_.size(); first += kBatchSize) {
    const size_t count = std::min(kBatchSize, open_.size() - first);
    weighings_.clear();
    candidates_.ForEachOf(id, failures_, {&open_[first], count}, weigh);
    for (auto begin = weighings_.begin(); begin != weighings_.end();) {
      const auto end = std::find_if(begin, weighings_.end(), [&](auto& each) {
        return each.row != begin->row;
      });
      PutOffFailed({begin, end});
      Offer({begin, end});
      begin = end;
    }
  }
}

// A failed target keeps its score against other options only as far as that
// leaves it behind the rest of its own.
void Weigher::PutOffFailed(std::span<Weighing> weighings) {
  const auto offered = [](const Weighing& each) {
    return each.fate == Fate::kOffered;
  };
  if (std::ranges::none_of(weighings, offered)) return;
  const std::span<const TargetFailure> failures =
      failures_.Of(weighings[0].row, weighings[0].proposal.option);
  if (failures.empty()) return;
  failed_.clear();
  float lowest = kHuge;
  bool others = false;
  for (Weighing& weighing : weighings) {
    if (!offered(weighing)) continue;
    const Row target = weighing.proposal.target;
    const auto failure =
        std::ranges::lower_bound(failures, target, {}, &TargetFailure::target);
    if (failure == failures.end() || failure->target != target ||
        !failures_.IsRecent(*failure) ||
        weighing.proposal.standing == Proposal::Standing::kHeld) {
      lowest = std::min(lowest, weighing.proposal.value);
      others = true;
      continue;
    }
    weighing.until = failures_.EndOf(*failure);
    if (failure->given_up()) {
      weighing.fate = Fate::kGivenUp;
    } else {
      failed_.push_back(&weighing);
    }
  }
  std::ranges::sort(failed_, {}, &Weighing::until);
  uint16_t setback = 0;
  for (size_t i = 0; i < failed_.size(); ++i) {
    Proposal& proposal = failed_[i]->proposal;
    // Ticks that take no time leave two failures equally old.
    const bool later =
        i == 0 ? others : failed_[i]->until > failed_[i - 1]->until;
    if (later && setback < UINT16_MAX) ++setback;
    if (setback > 0) {
      failed_[i]->fate = Fate::kPutOff;
      proposal.setback = setback;
      proposal.value = std::min(lowest, proposal.value);
    }
    lowest = std::min(lowest, proposal.value);
  }
}

void Weigher::Offer(std::span<Weighing> weighings) {
  const Row row = weighings[0].row;
  const Option& option = program_.options[weighings[0].proposal.option];
  const bool on_record = record_ != nullptr && row == record_->row;
  for (Weighing& weighing : weighings) {
    if (weighing.fate < Fate::kOffered) continue;
    if (on_record && !record_is_open_) {
      weighing.fate = Fate::kNotAsked;
    } else {
      proposals_.Offer(row, option, weighing.proposal);
    }
  }
  if (on_record) {
    record_->weighings.insert(record_->weighings.end(), weighings.begin(),
                              weighings.end());
  }
}

}  // namespace wits
