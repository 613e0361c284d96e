#include "core/options/target_history.h"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "core/facts/fact_archive.h"

namespace wits {
namespace {

constexpr auto kKey = [](const TargetRecord& record) {
  return std::tie(record.npc, record.option, record.target, record.place);
};

}  // namespace

void TargetHistory::Note(Row npc, Outcome outcome) {
  const Activity& activity = activities_[npc];
  const Option& option = activities_.options()[activity.option];
  const bool done = outcome == Outcome::kDone;
  if (!option.targets || activity.target == kNobody ||
      (option.retry <= 0 && option.revisit <= 0))
    return;
  const std::span<const TargetRecord> near =
      Near(Of(npc, activity.option), activity.target);
  const auto known = std::ranges::find_if(near, [&](const TargetRecord& each) {
    return IsAbout(each, activity.target);
  });
  if (known == near.end()) {
    if ((done ? option.revisit : option.retry) <= 0) return;
    added_.push_back({npc, activity.option, Places::RowOf(activity.target)});
    if (Places::IsPlace(activity.target))
      added_.back().place = places_[activity.target].at;
  }
  TargetRecord& record =
      known == near.end() ? added_.back() : records_[&*known - records_.data()];
  record.failures = done || option.retry <= 0 ? 0 : record.failures + 1;
  (done ? record.done_at : record.failed_at) = clock_.now;
}

void TargetHistory::Refresh() {
  if (!added_.empty()) {
    std::ranges::sort(added_, {}, kKey);
    spare_.clear();
    std::ranges::merge(records_, added_, std::back_inserter(spare_), {}, kKey,
                       kKey);
    records_.swap(spare_);
    added_.clear();
  }
  hindrances_.clear();
  size_t kept = 0;
  for (TargetRecord& record : records_) {
    if (roster_.id(record.npc) == 0 ||
        (record.target != kNobody && roster_.id(record.target) == 0))
      continue;
    if (IsPending(RetryAt(record))) {
      // With only one target, there is no other to take first.
      const bool hinders =
          record.given_up() ||
          !activities_.options()[record.option].targets->is_single();
      const bool listed = !hindrances_.empty() &&
                          hindrances_.back().npc == record.npc &&
                          hindrances_.back().option == record.option;
      if (hinders && !listed) hindrances_.push_back(record);
    } else if (const Activity& activity = activities_[record.npc];
               activity.option != record.option ||
               !IsAbout(record, activity.target)) {
      record.failures = 0;
    }
    if (record.failures > 0 || IsPending(RevisitAt(record)))
      records_[kept++] = record;
  }
  records_.resize(kept);
}

std::span<const TargetRecord> TargetHistory::Of(Row npc,
                                                OptionId option) const {
  return std::ranges::equal_range(records_, std::pair(npc, option), {},
                                  [](const TargetRecord& each) {
                                    return std::pair(each.npc, each.option);
                                  });
}

std::span<const TargetRecord> TargetHistory::Near(
    std::span<const TargetRecord> records, Target target) {
  return std::ranges::equal_range(records, Places::RowOf(target), {},
                                  &TargetRecord::target);
}

bool TargetHistory::IsAbout(const TargetRecord& record, Target target) const {
  if (!Places::IsPlace(target)) return target == record.target;
  return record.target == kNobody &&
         AreOnePlace(record.place, places_[target].at,
                     activities_.options()[record.option].targets->near);
}

TargetHistory::Bars TargetHistory::BarsTo(
    Target target, std::span<const TargetRecord> records) const {
  Bars bars;
  for (const TargetRecord& record : Near(records, target)) {
    if (!IsAbout(record, target)) continue;
    bars.retry_at = std::max(bars.retry_at, RetryAt(record));
    bars.revisit_at = std::max(bars.revisit_at, RevisitAt(record));
    bars.given_up |= record.given_up() && IsPending(RetryAt(record));
  }
  return bars;
}

void TargetHistory::Save(ArchiveWriter& out) const {
  std::vector<std::pair<EntityId, const TargetRecord*>> sorted;
  sorted.reserve(records_.size());
  for (const TargetRecord& each : records_)
    sorted.emplace_back(roster_.id(each.npc), &each);
  const auto rest_of = [&](const TargetRecord* each) {
    return std::tuple(each->option, roster_.id(each->target), each->place);
  };
  // Merging gains from the rows that are in the order of their ids.
  std::ranges::stable_sort(sorted, [&](const auto& a, const auto& b) {
    return a.first != b.first ? a.first < b.first
                              : rest_of(a.second) < rest_of(b.second);
  });
  out.PutCount(sorted.size());
  for (const auto& [npc, record] : sorted) {
    out.PutId(npc);
    out.PutName(activities_.options()[record->option].name);
    PutRow(roster_, record->target, out);
    if (record->target == kNobody) out.PutPosition(record->place);
    out.Put<uint32_t, double, double>(record->failures, record->failed_at,
                                      record->done_at);
  }
}

void TargetHistory::Load(CheckpointReader& in) {
  if (in.format() == 1) return;
  const OptionTable& options = activities_.options();
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    TargetRecord record{GetRow(roster_, in), options.Find(in.GetName()),
                        GetRow(roster_, in)};
    if (record.target == kWorldRow) {
      record.target = kNobody;
      record.place = in.GetPosition();
    }
    record.failures = in.Get<uint32_t>();
    record.failed_at = in.GetTime();
    record.done_at = in.GetTime();
    if (record.option != kNoIndex && options[record.option].targets)
      records_.push_back(record);
  }
  std::ranges::sort(records_, {}, kKey);
}

}  // namespace wits
