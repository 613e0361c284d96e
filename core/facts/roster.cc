#include "core/facts/roster.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <utility>

#include "core/base/text.h"

namespace wits {
namespace {

size_t GroupBytes(std::string_view name) { return 192 + 2 * name.size(); }

}  // namespace

Roster::Roster(const Schema& schema)
    : schema_(schema),
      hints_(64),
      ids_(kFirstEntityRow),
      archetypes_(kFirstEntityRow, kNoIndex),
      by_archetype_(schema.archetypes().size()),
      group_ids_(kFirstEntityRow, kNoIndex),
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
    group_ids_.push_back(kNoIndex);
    places_.emplace_back();
  }
  const Row row = free_.back();
  free_.pop_back();
  ids_[row] = id;
  rows_.emplace(id, row);
  added_.push_back(row);
  if (hints_.size() < 2 * ids_.size()) {
    hints_.assign(2 * hints_.size(), kNobody);
    for (const auto& [other, its_row] : rows_) hints_[HintOf(other)] = its_row;
  }
  hints_[HintOf(id)] = row;
  return row;
}

Row Roster::FindSlowly(EntityId id) const {
  const auto found = rows_.find(id);
  return found == rows_.end() ? kNobody : found->second;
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
  EntityId some_have = 0;
  EntityId all_have = UINT64_MAX;
  for (Row row = kFirstEntityRow; row < row_count(); ++row) {
    if (ids_[row] == 0) continue;
    rows.push_back(row);
    some_have |= ids_[row];
    all_have &= ids_[row];
  }
  // A radix sort, by the few bytes in which ids differ.
  std::vector<Row> sorted(rows.size());
  for (int shift = 0; shift < 64; shift += 8) {
    const auto byte_of = [shift](EntityId id) { return id >> shift & 0xFF; };
    if (byte_of(some_have ^ all_have) == 0) continue;
    std::array<uint32_t, 256> next{};
    for (const Row row : rows) ++next[byte_of(ids_[row])];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    for (const Row row : rows) sorted[next[byte_of(ids_[row])]++] = row;
    rows.swap(sorted);
  }
  return rows;
}

void Roster::SortById(std::span<Row> rows) const {
  std::ranges::sort(rows, {}, [this](Row row) { return ids_[row]; });
}

void Roster::Join(std::vector<Row>& rows, Row row, uint32_t Place::*index) {
  places_[row].*index = static_cast<uint32_t>(rows.size());
  rows.push_back(row);
}

void Roster::Leave(std::vector<Row>& rows, Row row, uint32_t Place::*index) {
  rows[places_[row].*index] = rows.back();
  places_[rows.back()].*index = places_[row].*index;
  rows.pop_back();
}

void Roster::ForgetArchetype(Row row) {
  const ArchetypeId archetype = std::exchange(archetypes_[row], kNoIndex);
  if (archetype != kNoIndex) {
    Leave(by_archetype_[archetype], row, &Place::in_archetype);
  } else if (const auto name = unknown_archetypes_.extract(row)) {
    name_bytes_ -= name.mapped().size();
  }
}

void Roster::SetArchetype(Row row, std::string_view name) {
  ForgetArchetype(row);
  archetypes_[row] = schema_.archetypes().Find(name);
  if (archetypes_[row] != kNoIndex) {
    Join(by_archetype_[archetypes_[row]], row, &Place::in_archetype);
  } else if (!name.empty()) {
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

GroupId Roster::FindGroup(std::string_view name) const {
  const auto found = groups_by_name_.find(name);
  return found == groups_by_name_.end() ? kNoIndex : found->second;
}

GroupId Roster::InternGroup(std::string_view name) {
  if (const GroupId known = FindGroup(name); known != kNoIndex) return known;
  if (forgotten_groups_.empty()) {
    forgotten_groups_.push_back(static_cast<GroupId>(groups_.size()));
    groups_.emplace_back();
  }
  const GroupId group = forgotten_groups_.back();
  forgotten_groups_.pop_back();
  groups_[group].name = name;
  groups_by_name_.emplace(name, group);
  name_bytes_ += GroupBytes(name);
  ++empty_groups_;
  return group;
}

void Roster::ForgetOldGroups(uint64_t tick) {
  constexpr size_t kEmptyGroupsKept = 4096;
  for (const GroupId group : emptied_) groups_[group].emptied_in = tick;
  emptied_.clear();
  if (empty_groups_ <= 2 * kEmptyGroupsKept) return;
  std::vector<std::tuple<uint64_t, std::string, GroupId>> by_age;
  for (const auto& [name, id] : groups_by_name_) {
    // One that has only just emptied may still have a signal on its way.
    const Group& group = groups_[id];
    if (group.members.empty() && group.emptied_in != tick)
      by_age.emplace_back(group.emptied_in, ToLower(name), id);
  }
  std::ranges::sort(by_age);
  for (const auto& [emptied_in, name, id] : by_age) {
    if (empty_groups_ == kEmptyGroupsKept) break;
    groups_by_name_.erase(name);
    name_bytes_ -= GroupBytes(name);
    groups_[id] = {};
    forgotten_groups_.push_back(id);
    --empty_groups_;
  }
}

void Roster::SetGroup(Row row, std::string_view name) {
  const GroupId group = name.empty() ? kNoIndex : InternGroup(name);
  const GroupId old = group_of(row);
  if (group == old) return;
  // A transfer is no loss, so the entity takes its count along.
  if (old != kNoIndex && counted(row)) --groups_[old].spawned;
  LeaveGroup(row);
  if (group == kNoIndex) return;
  group_ids_[row] = group;
  if (groups_[group].members.empty()) --empty_groups_;
  Join(groups_[group].members, row, &Place::in_group);
  if (counted(row)) ++groups_[group].spawned;
}

std::string_view Roster::group_name(Row row) const {
  if (group_of(row) == kNoIndex) return {};
  return groups_[group_of(row)].name;
}

void Roster::LeaveGroup(Row row) {
  const GroupId group = std::exchange(group_ids_[row], kNoIndex);
  if (group == kNoIndex) return;
  Leave(groups_[group].members, row, &Place::in_group);
  if (!groups_[group].members.empty()) return;
  emptied_.push_back(group);
  ++empty_groups_;
}

void Roster::CountAsSpawned(Row row) {
  if (std::exchange(places_[row].counted, true)) return;
  if (group_of(row) != kNoIndex) ++groups_[group_of(row)].spawned;
}

}  // namespace wits
