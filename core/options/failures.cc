#include "core/options/failures.h"

#include <algorithm>
#include <iterator>
#include <string_view>
#include <tuple>
#include <utility>

#include "core/facts/fact_archive.h"

namespace wits {
namespace {

constexpr auto kKey = [](const TargetFailure& failure) {
  return std::tuple(failure.npc, failure.option, failure.target);
};

}  // namespace

void Failures::Note(Row npc, Outcome outcome) {
  const Activity& activity = activities_[npc];
  const Option& option = activities_.options()[activity.option];
  if (!option.targets || option.retry <= 0) return;
  const TargetFailure noted{npc, activity.option, activity.target, 1,
                            clock_.now};
  const auto known = std::ranges::lower_bound(failures_, kKey(noted), {}, kKey);
  if (known == failures_.end() || kKey(*known) != kKey(noted)) {
    if (outcome == Outcome::kFailed) added_.push_back(noted);
  } else {
    known->times = outcome == Outcome::kFailed ? known->times + 1 : 0;
    known->at = clock_.now;
  }
}

void Failures::Refresh() {
  if (!added_.empty()) {
    std::ranges::sort(added_, {}, kKey);
    spare_.clear();
    std::ranges::merge(failures_, added_, std::back_inserter(spare_), {}, kKey,
                       kKey);
    failures_.swap(spare_);
    added_.clear();
  }
  hindrances_.clear();
  std::erase_if(failures_, [&](const TargetFailure& failure) {
    if (failure.times == 0 || roster_.id(failure.npc) == 0 ||
        roster_.id(failure.target) == 0) {
      return true;
    }
    if (!IsRecent(failure)) {
      const Activity& activity = activities_[failure.npc];
      return activity.option != failure.option ||
             activity.target != failure.target;
    }
    // With only one target, there is no other to take first.
    const bool hinders =
        failure.given_up() ||
        !activities_.options()[failure.option].targets->is_single();
    const bool listed = !hindrances_.empty() &&
                        hindrances_.back().npc == failure.npc &&
                        hindrances_.back().option == failure.option;
    if (hinders && !listed) hindrances_.push_back(failure);
    return false;
  });
}

std::span<const TargetFailure> Failures::Of(Row npc, OptionId option) const {
  return std::ranges::equal_range(failures_, std::pair(npc, option), {},
                                  [](const TargetFailure& each) {
                                    return std::pair(each.npc, each.option);
                                  });
}

void Failures::Save(ArchiveWriter& out) const {
  std::vector<TargetFailure> sorted = failures_;
  std::ranges::sort(sorted, {}, [&](const TargetFailure& each) {
    return std::tuple(roster_.id(each.npc), each.option,
                      roster_.id(each.target));
  });
  out.PutCount(sorted.size());
  for (const auto& [npc, option, target, times, at] : sorted) {
    PutRow(roster_, npc, out);
    out.PutText(activities_.options()[option].name);
    PutRow(roster_, target, out);
    out.Put<uint32_t>(times);
    out.Put<double>(at);
  }
}

void Failures::Load(CheckpointReader& in) {
  if (in.format() == 1) return;
  const OptionTable& options = activities_.options();
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const TargetFailure failure{GetRow(roster_, in), options.Find(in.GetText()),
                                GetRow(roster_, in), in.Get<uint32_t>(),
                                in.GetTime()};
    if (failure.option != kNoIndex && options[failure.option].targets)
      failures_.push_back(failure);
  }
  std::ranges::sort(failures_, {}, kKey);
}

}  // namespace wits
