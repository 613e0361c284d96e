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
    std::vector<Row> members;  // In no particular order.
    uint32_t spawned = 0;      // All that have been alive, removed ones too.
  };

  explicit Roster(const Schema& schema);

  // Rows removed in one tick are only reused from the next, so that whoever
  // holds one finds it empty first.
  void BeginTick();
  Row Add(EntityId id);
  void Remove(Row row);
  std::span<const Row> added() const { return added_; }      // In this tick.
  std::span<const Row> removed() const { return removed_; }  // In this tick.

  // Returns kNobody for an unknown id.
  Row Find(EntityId id) const {
    const auto found = rows_.find(id);
    return found == rows_.end() ? kNobody : found->second;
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

  GroupId InternGroup(std::string_view name);
  // An empty name leaves the group.
  void SetGroup(Row row, std::string_view name);
  GroupId group_of(Row row) const { return places_[row].group; }
  std::string_view group_name(Row row) const;
  const NameTable& group_names() const { return group_names_; }
  std::span<const Group> groups() const { return groups_; }
  void SetSpawned(GroupId group, uint32_t count) {
    groups_[group].spawned = count;
  }

  // Adds the entity to its group's body count, once in its life.
  void CountAsSpawned(Row row);
  bool counted(Row row) const { return places_[row].counted; }

  size_t bytes() const { return 64 * ids_.size() + name_bytes_; }

 private:
  struct Place {
    GroupId group = kNoIndex;
    uint32_t index = 0;  // In the group's members.
    bool counted = false;
  };

  void LeaveGroup(Row row);
  void ForgetArchetype(Row row);

  const Schema& schema_;
  absl::flat_hash_map<EntityId, Row> rows_;
  std::vector<EntityId> ids_;
  std::vector<ArchetypeId> archetypes_;
  absl::flat_hash_map<Row, std::string> unknown_archetypes_;
  std::vector<Place> places_;
  NameTable group_names_;
  std::vector<Group> groups_;
  std::vector<Row> free_;
  std::vector<Row> added_;
  std::vector<Row> removed_;
  size_t name_bytes_ = 0;
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_ROSTER_H_
