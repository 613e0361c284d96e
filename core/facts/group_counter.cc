#include "core/facts/group_counter.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace wits {

void GroupCounter::Touch(Row row) {
  if (const GroupId group = roster_.group_of(row); group != kNoIndex) {
    groups_.push_back(group);
  } else {
    loners_.push_back(row);
  }
}

void GroupCounter::TouchBirthsAndDeaths(const float* alive) {
  constexpr Row kStretch = 128;
  const Row rows = roster_.row_count();
  was_alive_.resize(rows);
  for (Row first = kFirstEntityRow; first < rows; first += kStretch) {
    const Row end = std::min(first + kStretch, rows);
    const size_t bytes = (end - first) * sizeof(float);
    if (std::memcmp(alive + first, &was_alive_[first], bytes) == 0) continue;
    for (Row row = first; row < end; ++row) {
      if (std::exchange(was_alive_[row], alive[row]) != alive[row]) Touch(row);
    }
  }
}

void GroupCounter::Count(const Columns& columns) {
  const auto [alive, group_alive, group_spawned] = columns;
  TouchBirthsAndDeaths(alive);
  for (const Row row : loners_) {
    if (roster_.group_of(row) != kNoIndex) continue;
    if (alive[row] > 0) roster_.CountAsSpawned(row);
    group_alive[row] = alive[row];
    group_spawned[row] = roster_.counted(row) ? 1 : 0;
  }
  std::ranges::sort(groups_);
  groups_.erase(std::unique(groups_.begin(), groups_.end()), groups_.end());
  for (const GroupId id : groups_) {
    const Roster::Group& group = roster_.groups()[id];
    float living = 0;
    for (const Row row : group.members) {
      if (!(alive[row] > 0)) continue;
      roster_.CountAsSpawned(row);
      ++living;
    }
    for (const Row row : group.members) {
      group_alive[row] = living;
      group_spawned[row] = static_cast<float>(group.spawned);
    }
  }
  loners_.clear();
  groups_.clear();
}

}  // namespace wits
