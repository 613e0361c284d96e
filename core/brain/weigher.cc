#include "core/brain/weigher.h"

#include <algorithm>
#include <utility>

namespace wits {

using Fate = Weighing::Fate;

void Weigher::Propose(const Offering& offering, const Chooser& chooser,
                      std::span<const Row> npcs, Witness witness) {
  witness_ = witness;
  for (const Listing& member : offering.members) {
    // A few NPCs at a time, as each may have many targets.
    for (size_t first = 0; first < npcs.size(); first += kBatchSize) {
      ProposeOption(
          member, offering.worthwhile, chooser,
          npcs.subspan(first, std::min(kBatchSize, npcs.size() - first)));
    }
  }
}

void Weigher::ProposeOption(const Listing& member, NodeId worthwhile,
                            const Chooser& chooser, std::span<const Row> npcs) {
  const auto weigh = [&](Batch& batch) {
    chooser.Weigh(member, activities_, batch, weighings_);
  };
  const std::optional<Targets>& targets =
      activities_.options()[member.option].targets;
  if (targets && !targets->ring.empty())
    npcs = KeepPlaces(member.option, npcs, weigh);
  weighings_.clear();
  candidates_.ForEachOf(
      member.option, worthwhile, history_, npcs,
      witness_.record == nullptr ? kNobody : witness_.record->row, weigh);
  for (auto begin = weighings_.begin(); begin != weighings_.end();) {
    const auto end = std::find_if(begin, weighings_.end(), [&](auto& each) {
      return each.row != begin->row;
    });
    HeedHistory({begin, end});
    Offer({begin, end});
    begin = end;
  }
}

// A running option is offered no other place while its own will do.
std::span<const Row> Weigher::KeepPlaces(OptionId option,
                                         std::span<const Row> npcs,
                                         Candidates::Use weigh) {
  holders_.clear();
  seekers_.clear();
  for (const Row row : npcs)
    (activities_[row].option == option ? holders_ : seekers_).push_back(row);
  weighings_.clear();
  candidates_.ForEachRunning(holders_, weigh);
  for (Weighing& weighing : weighings_) {
    if (weighing.fate != Fate::kOffered) seekers_.push_back(weighing.row);
    Offer({&weighing, 1});
  }
  return seekers_;
}

void Weigher::HeedHistory(std::span<Weighing> weighings) {
  const std::span<const TargetRecord> records =
      history_.Of(weighings[0].row, weighings[0].proposal.option);
  if (records.empty()) return;
  failed_.clear();
  float lowest = kHuge;
  bool others = false;
  for (Weighing& weighing : weighings) {
    if (weighing.fate != Fate::kOffered) continue;
    const TargetHistory::Bars bars =
        weighing.proposal.standing == Proposal::Standing::kHeld
            ? TargetHistory::Bars()
            : history_.BarsTo(weighing.proposal.target, records);
    if (history_.IsPending(bars.revisit_at)) {
      weighing.fate = Fate::kDoneLately;
      weighing.until = bars.revisit_at;
    } else if (!history_.IsPending(bars.retry_at)) {
      lowest = std::min(lowest, weighing.proposal.value);
      others = true;
    } else {
      weighing.until = bars.retry_at;
      if (bars.given_up) {
        weighing.fate = Fate::kGivenUp;
      } else {
        failed_.push_back(&weighing);
      }
    }
  }
  PutOffFailed(lowest, others);
}

// A failed target keeps its score against other options only as far as that
// leaves it behind the rest of its own, whose worst value is `lowest`.
void Weigher::PutOffFailed(float lowest, bool others) {
  std::ranges::sort(failed_, {}, [](const Weighing* each) {
    return std::pair(each->until, -each->proposal.value);
  });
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
  const Option& option = activities_.options()[weighings[0].proposal.option];
  ChoiceRecord* const record =
      witness_.record != nullptr && row == witness_.record->row
          ? witness_.record
          : nullptr;
  for (Weighing& weighing : weighings) {
    if (weighing.fate < Fate::kOffered) continue;
    if (record != nullptr && !witness_.is_open) {
      weighing.fate = Fate::kNotAsked;
    } else {
      proposals_.Offer(row, option, weighing.proposal);
    }
  }
  if (record != nullptr)
    record->weighings.insert(record->weighings.end(), weighings.begin(),
                             weighings.end());
}

}  // namespace wits
