#ifndef WITS_CORE_FACTS_SETS_H_
#define WITS_CORE_FACTS_SETS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/facts/fact_table.h"
#include "core/facts/spatial_index.h"

namespace wits {

// A set of living entities that each owner has.
struct SetRef {
  enum class Kind : uint8_t {
    kGroup,   // The others of its group.
    kList,    // Those in the entities fact `index`.
    kSearch,  // Those that search `index` finds around it.
    kSingle,  // The owner itself.
  };

  bool operator==(const SetRef&) const = default;

  Kind kind = Kind::kGroup;
  uint32_t index = 0;
};

// Lists the members of sets. Spatial indexes are built when first needed.
class SetFinder {
 public:
  explicit SetFinder(const FactTable& facts);

  // Call whenever entities have come, gone, died or moved.
  void Invalidate() { ++version_; }

  // Appends the members to `rows`, in no particular order. Of more than `most`,
  // it takes those nearest to `self`, then the lowest ids.
  void AppendMembers(SetRef set, Row owner, Row self, size_t most,
                     std::vector<Row>& rows);
  // A hint that the set will soon be asked for. Giving it for a whole batch
  // first lets the waits for memory overlap.
  void Expect(SetRef set, Row owner) const {
    if (set.kind == SetRef::Kind::kList) {
      __builtin_prefetch(facts_.GetEntities(owner, set.index).data());
    } else if (const GroupId group = facts_.roster().group_of(owner);
               set.kind == SetRef::Kind::kGroup && group != kNoIndex) {
      __builtin_prefetch(facts_.roster().groups()[group].members.data());
    }
  }
  size_t Count(SetRef set, Row owner);
  bool Contains(SetRef set, Row owner, Row row) const;

 private:
  // The living entities of some archetypes, or of one group.
  struct Population {
    SpatialIndex index;
    uint64_t version = 0;
  };

  SpatialIndex& SearchIndex(SearchId search);
  SpatialIndex& GroupIndex(GroupId group);
  bool IsOf(std::span<const ArchetypeId> archetypes, Row row) const;
  void KeepNearest(Row self, size_t most, size_t first,
                   std::vector<Row>& rows) const;

  const FactTable& facts_;
  uint64_t version_ = 1;
  // Searches over the same archetypes share the first one's population.
  std::vector<SearchId> first_alike_;
  std::vector<Population> by_search_;
  absl::flat_hash_map<GroupId, Population> by_group_;
  std::vector<Row> counted_;
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_SETS_H_
