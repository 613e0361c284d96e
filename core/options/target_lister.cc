#include "core/options/target_lister.h"

#include <algorithm>
#include <utility>

namespace wits {

// It looks further only while too few meet the condition.
void TargetLister::AppendWhere(const Targets& targets, size_t lane, size_t most,
                               const SetFinder::Filter& filter,
                               std::vector<Row>& rows) {
  constexpr size_t kWidening = 4;
  const Row owner = batch_.RowsOf(targets.aim.entity)[lane];
  const Row self = batch_.self(lane);
  for (size_t tried = 2 * most;; tried *= kWidening) {
    tested_.clear();
    sets_.AppendMembers(targets.set, owner, self, tried, tested_, filter);
    const bool are_all = tested_.size() < tried;
    batch_.KeepWhere(targets.where, lane, tested_);
    if (are_all || tested_.size() >= most) break;
  }
  sets_.KeepNearest(self, most, 0, tested_);
  rows.insert(rows.end(), tested_.begin(), tested_.end());
}

// The nearest stay listed, as one may be given up in this very tick.
void TargetLister::Widen(const Targets& targets, size_t lane,
                         std::span<const Row> passed_over, size_t first,
                         std::vector<Row>& rows) {
  const Row self = batch_.self(lane);
  const Activity& activity = activities_[self];
  const bool holds =
      activity.running() &&
      activities_.options()[activity.option].pool == targets.pool;
  const Row own = holds ? Places::RowOf(activity.target) : kNobody;
  const SetFinder::Filter with_room{targets.pool, RoomFor(targets)};
  const auto is_passed_over = [&](Row row) {
    return std::ranges::binary_search(passed_over, row);
  };
  if (std::ranges::all_of(std::span(rows).subspan(first), [&](Row row) {
        return (row == own || with_room.Passes(row)) && !is_passed_over(row);
      })) {
    return;
  }

  usable_.clear();
  AppendNearest(targets, lane, targets.most + passed_over.size(), with_room,
                usable_);
  std::erase_if(usable_, is_passed_over);
  sets_.KeepNearest(self, targets.most, 0, usable_);
  rows.insert(rows.end(), usable_.begin(), usable_.end());

  usable_.assign(passed_over.begin(), passed_over.end());
  usable_.push_back(own);
  const Row owner = batch_.RowsOf(targets.aim.entity)[lane];
  std::erase_if(usable_, [&](Row row) {
    return !sets_.Contains(targets.set, owner, row);
  });
  batch_.KeepWhere(targets.where, lane, usable_);
  rows.insert(rows.end(), usable_.begin(), usable_.end());

  const auto listed = rows.begin() + static_cast<ptrdiff_t>(first);
  std::sort(listed, rows.end());
  rows.erase(std::unique(listed, rows.end()), rows.end());
}

std::span<const uint32_t> TargetLister::RoomFor(const Targets& targets) {
  if (targets.claim == 0) return {};
  auto& [version, room] = occupancy_[targets.pool];
  if (std::exchange(version, version_) == version_) return room;
  room.assign(batch_.scene().facts.roster().row_count(), targets.claim);
  for (Row row = kFirstEntityRow; row < room.size(); ++row) {
    const Activity& activity = activities_[row];
    const Row target = Places::RowOf(activity.target);
    if (activity.running() && room[target] > 0 &&
        activities_.options()[activity.option].pool == targets.pool) {
      --room[target];
    }
  }
  return room;
}

}  // namespace wits
