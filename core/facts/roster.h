#ifndef WITS_CORE_FACTS_ROSTER_H_
#define WITS_CORE_FACTS_ROSTER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "core/base/names.h"
#include "core/facts/schema.h"
#include "wits/messages.h"

namespace wits {

// An entity's place in every column. Rows depend on the order of arrival, so no
// decision may depend on them: ties go by id.
using Row = uint32_t;
using GroupId = uint32_t;  // kNoIndex for none.

inline constexpr Row kNobody = 0;  // All its facts are unknown.
inline constexpr Row kWorldRow = 1;
inline constexpr Row kFirstEntityRow = 2;

// Who is in a session: ids, rows, archetypes and groups.
class Roster {
 public:
  struct Group {
    std::string name;          // Empty once it is forgotten.
    std::vector<Row> members;  // In no particular order.
    uint32_t spawned = 0;      // All that have been alive, removed ones too.
    uint64_t emptied_in = 0;   // The tick in which it lost its last member.
  };

  explicit Roster(const Schema& schema);

  // Rows removed in one tick are only reused from the next, so that whoever
  // holds one finds it empty first.
  void BeginTick();
  Row Add(EntityId id);
  void Remove(Row row);
  std::span<const Row> added() const { return added_; }      // In this tick.
  std::span<const Row> removed() const { return removed_; }  // In this tick.
  // Those removed in earlier ticks, and not yet reused.
  std::span<const Row> free() const { return free_; }

  // Returns kNobody for an unknown id.
  Row Find(EntityId id) const {
    const Row hint = hints_[HintOf(id)];
    return ids_[hint] == id && id != 0 ? hint : FindSlowly(id);
  }
  // Zero for a row that holds no entity.
  EntityId id(Row row) const { return ids_[row]; }
  Row row_count() const { return static_cast<Row>(ids_.size()); }
  size_t entity_count() const { return rows_.size(); }
  std::vector<Row> RowsById() const;
  void SortById(std::span<Row> rows) const;

  // An archetype that the pack lacks keeps its name, as a reload may add it.
  void SetArchetype(Row row, std::string_view name);
  ArchetypeId archetype(Row row) const { return archetypes_[row]; }
  std::string_view archetype_name(Row row) const;
  // In no particular order.
  std::span<const Row> RowsOf(ArchetypeId archetype) const {
    return by_archetype_[archetype];
  }

  GroupId InternGroup(std::string_view name);
  // Returns kNoIndex for an unknown name.
  GroupId FindGroup(std::string_view name) const;
  // An empty name leaves the group.
  void SetGroup(Row row, std::string_view name);
  GroupId group_of(Row row) const { return group_ids_[row]; }
  std::span<const GroupId> group_ids() const { return group_ids_; }  // By row.
  std::string_view group_name(Row row) const;
  std::span<const Group> groups() const { return groups_; }
  void RestoreGroup(GroupId group, uint32_t spawned, uint64_t emptied_in) {
    groups_[group].spawned = spawned;
    groups_[group].emptied_in = emptied_in;
  }
  // Call at the end of each tick. An empty group keeps its body count, until it
  // is one of the oldest of very many.
  void ForgetOldGroups(uint64_t tick);

  // Adds the entity to its group's body count, once in its life.
  void CountAsSpawned(Row row);
  bool counted(Row row) const { return places_[row].counted; }

  size_t bytes() const { return 64 * ids_.size() + name_bytes_; }

 private:
  struct Place {
    uint32_t in_group = 0;  // Where among its members.
    uint32_t in_archetype = 0;
    bool counted = false;
  };

  size_t HintOf(EntityId id) const {
    return (id ^ id >> 20 ^ id >> 40) & (hints_.size() - 1);
  }
  Row FindSlowly(EntityId id) const;
  // `index` keeps the row's place in `rows`.
  void Join(std::vector<Row>& rows, Row row, uint32_t Place::*index);
  void Leave(std::vector<Row>& rows, Row row, uint32_t Place::*index);
  void LeaveGroup(Row row);
  void ForgetArchetype(Row row);

  const Schema& schema_;
  absl::flat_hash_map<EntityId, Row> rows_;
  // The row that an id may well have. Games number their entities densely, so
  // this misses the cache far less than the map. Its size is a power of two.
  std::vector<Row> hints_;
  std::vector<EntityId> ids_;
  std::vector<ArchetypeId> archetypes_;
  absl::flat_hash_map<Row, std::string> unknown_archetypes_;
  std::vector<std::vector<Row>> by_archetype_;
  std::vector<GroupId> group_ids_;
  std::vector<Place> places_;
  NameMap<GroupId> groups_by_name_;
  std::vector<Group> groups_;
  std::vector<GroupId> forgotten_groups_;
  std::vector<GroupId> emptied_;  // In this tick.
  size_t empty_groups_ = 0;
  std::vector<Row> free_;
  std::vector<Row> added_;
  std::vector<Row> removed_;
  size_t name_bytes_ = 0;
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_ROSTER_H_
