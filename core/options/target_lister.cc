#include "core/options/target_lister.h"

#include <algorithm>
#include <utility>

namespace wits {

// The nearest stay listed, as one may be given up in this very tick.
void TargetLister::Widen(const Targets& targets, Row owner, Row self,
                         std::span<const Row> failed, size_t first,
                         std::vector<Row>& rows) {
  const Activity& activity = activities_[self];
  const bool holds =
      activity.running() &&
      activities_.options()[activity.option].pool == targets.pool;
  const Row own = holds ? activity.target : kNobody;
  const SetFinder::Filter with_room{targets.pool, RoomFor(targets)};
  const auto has_failed = [&](Row row) {
    return std::ranges::binary_search(failed, row);
  };
  if (std::ranges::all_of(std::span(rows).subspan(first), [&](Row row) {
        return (row == own || with_room.Passes(row)) && !has_failed(row);
      })) {
    return;
  }
  SetFinder& sets = scene_.sets;
  usable_.clear();
  sets.AppendMembers(targets.set, owner, self, targets.most + failed.size(),
                     usable_, with_room);
  std::erase_if(usable_, has_failed);
  sets.KeepNearest(self, targets.most, 0, usable_);
  rows.insert(rows.end(), usable_.begin(), usable_.end());
  for (const std::span<const Row> known : {failed, {&own, 1}}) {
    for (const Row row : known) {
      if (sets.Contains(targets.set, owner, row)) rows.push_back(row);
    }
  }
  const auto listed = rows.begin() + static_cast<ptrdiff_t>(first);
  std::sort(listed, rows.end());
  rows.erase(std::unique(listed, rows.end()), rows.end());
}

std::span<const uint32_t> TargetLister::RoomFor(const Targets& targets) {
  if (targets.claim == 0) return {};
  auto& [tick, room] = occupancy_[targets.pool];
  if (std::exchange(tick, scene_.clock.tick) == scene_.clock.tick) return room;
  room.assign(scene_.facts.roster().row_count(), targets.claim);
  for (Row row = kFirstEntityRow; row < room.size(); ++row) {
    const Activity& activity = activities_[row];
    if (activity.running() && room[activity.target] > 0 &&
        activities_.options()[activity.option].pool == targets.pool) {
      --room[activity.target];
    }
  }
  return room;
}

}  // namespace wits
