#include "core/facts/roster.h"

#include <algorithm>

namespace wits {

Roster::Roster(const Schema& schema)
    : schema_(schema),
      ids_(kFirstEntityRow),
      archetypes_(kFirstEntityRow, kNoIndex),
      places_(kFirstEntityRow) {}

void Roster::BeginTick() {
  free_.insert(free_.end(), removed_.begin(), removed_.end());
  removed_.clear();
  added_.clear();
}

Row Roster::Add(EntityId id) {
  if (free_.empty()) {
    free_.push_back(row_count());
    ids_.push_back(0);
    archetypes_.push_back(kNoIndex);
    places_.emplace_back();
  }
  const Row row = free_.back();
  free_.pop_back();
  ids_[row] = id;
  rows_.emplace(id, row);
  added_.push_back(row);
  return row;
}

void Roster::Remove(Row row) {
  LeaveGroup(row);
  ForgetArchetype(row);
  places_[row] = {};
  rows_.erase(ids_[row]);
  ids_[row] = 0;
  removed_.push_back(row);
}

std::vector<Row> Roster::RowsById() const {
  std::vector<Row> rows;
  rows.reserve(entity_count());
  for (Row row = kFirstEntityRow; row < row_count(); ++row) {
    if (ids_[row] != 0) rows.push_back(row);
  }
  SortById(rows);
  return rows;
}

void Roster::SortById(std::span<Row> rows) const {
  std::ranges::sort(rows, {}, [this](Row row) { return ids_[row]; });
}

void Roster::ForgetArchetype(Row row) {
  archetypes_[row] = kNoIndex;
  if (const auto name = unknown_archetypes_.extract(row)) {
    name_bytes_ -= name.mapped().size();
  }
}

void Roster::SetArchetype(Row row, std::string_view name) {
  ForgetArchetype(row);
  archetypes_[row] = schema_.archetypes().Find(name);
  if (archetypes_[row] == kNoIndex && !name.empty()) {
    unknown_archetypes_.emplace(row, name);
    name_bytes_ += name.size();
  }
}

std::string_view Roster::archetype_name(Row row) const {
  if (archetypes_[row] != kNoIndex) {
    return schema_.archetypes()[archetypes_[row]];
  }
  const auto found = unknown_archetypes_.find(row);
  if (found == unknown_archetypes_.end()) return {};
  return found->second;
}

GroupId Roster::InternGroup(std::string_view name) {
  const GroupId group = group_names_.Intern(name);
  if (group == groups_.size()) {
    groups_.emplace_back();
    name_bytes_ += 128 + 2 * name.size();
  }
  return group;
}

void Roster::SetGroup(Row row, std::string_view name) {
  const GroupId group = name.empty() ? kNoIndex : InternGroup(name);
  Place& place = places_[row];
  if (group == place.group) return;
  // A transfer is no loss, so the entity takes its count along.
  if (place.group != kNoIndex && place.counted) --groups_[place.group].spawned;
  LeaveGroup(row);
  if (group == kNoIndex) return;
  place.group = group;
  place.index = static_cast<uint32_t>(groups_[group].members.size());
  groups_[group].members.push_back(row);
  if (place.counted) ++groups_[group].spawned;
}

std::string_view Roster::group_name(Row row) const {
  if (group_of(row) == kNoIndex) return {};
  return group_names_[group_of(row)];
}

void Roster::LeaveGroup(Row row) {
  Place& place = places_[row];
  if (place.group == kNoIndex) return;
  std::vector<Row>& members = groups_[place.group].members;
  members[place.index] = members.back();
  places_[members.back()].index = place.index;
  members.pop_back();
  place.group = kNoIndex;
}

void Roster::CountAsSpawned(Row row) {
  Place& place = places_[row];
  if (place.counted) return;
  place.counted = true;
  if (place.group != kNoIndex) ++groups_[place.group].spawned;
}

}  // namespace wits
