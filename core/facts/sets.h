#ifndef WITS_CORE_FACTS_SETS_H_
#define WITS_CORE_FACTS_SETS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/facts/fact_table.h"
#include "core/facts/spatial_index.h"
#include "core/facts/work.h"

namespace wits {

// A set of living entities that each owner has.
struct SetRef {
  enum class Kind : uint8_t {
    kGroup,   // The others of its group.
    kList,    // Those in the entities fact `index`.
    kSearch,  // Those that search `index` finds around it.
    kSingle,  // The owner itself.
    kKnown,   // Those that it holds an entry of relation `index` for.
  };

  bool operator==(const SetRef&) const = default;

  Kind kind = Kind::kGroup;
  uint32_t index = 0;
};

// Lists the members of sets. Spatial indexes are built when first needed.
class SetFinder {
 public:
  // Lets through the rows whose mark is not zero, or all if there are no marks.
  struct Filter {
    bool Passes(Row row) const { return marks.empty() || marks[row] != 0; }

    uint32_t key;  // Until invalidated, filters with one key must be alike.
    std::span<const uint32_t> marks;
  };

  // `facts` must outlive the finder.
  explicit SetFinder(const FactTable& facts, const Limits& limits = {});

  // What listing members is charged to. Once it has run out, sets are empty.
  Work& work() { return work_; }

  // Call whenever entities have come, gone, died or moved.
  void Invalidate() {
    ++version_;
    InvalidateFiltered();
  }
  // Call whenever the marks of a filter have changed.
  void InvalidateFiltered() { ++filtered_version_; }

  // Appends the members to `rows`, in no particular order. Of more than `most`,
  // it takes those nearest to `self`, then the lowest ids.
  void AppendMembers(SetRef set, Row owner, Row self, size_t most,
                     std::vector<Row>& rows, const Filter& filter = {});
  // Of `rows` from `first` on, keeps the `most` that are nearest to `self`.
  void KeepNearest(Row self, size_t most, size_t first,
                   std::vector<Row>& rows) const;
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
  // The living member of a list that comes after `row`, going round.
  Row Next(FactId list, Row owner, Row row);

  size_t bytes() const { return bytes_; }

 private:
  // The living entities of some archetypes, or of one group.
  struct Population {
    SpatialIndex index;
    uint64_t version = 0;
    size_t bytes = 0;
  };

  void AppendAll(SetRef set, Row owner, Row self, size_t most,
                 std::vector<Row>& rows, const Filter& filter);
  // Also notes that it is about to be brought up to date.
  bool IsStale(Population& population, const Filter& filter) const {
    const uint64_t version =
        filter.marks.empty() ? version_ : filtered_version_;
    return std::exchange(population.version, version) != version;
  }
  void CountBytes(Population& population);
  SpatialIndex& SearchIndex(SearchId search, const Filter& filter = {});
  SpatialIndex& GroupIndex(GroupId group, const Filter& filter);
  bool IsOf(std::span<const ArchetypeId> archetypes, Row row) const;

  const FactTable& facts_;
  Work work_;
  size_t bytes_ = 0;
  uint64_t version_ = 1;
  uint64_t filtered_version_ = 1;
  // Searches over the same archetypes share the first one's population.
  std::vector<SearchId> first_alike_;
  std::vector<Population> by_search_;
  // These two are also by the key of a filter, or kNoIndex.
  using Populations =
      absl::flat_hash_map<std::pair<uint32_t, uint32_t>, Population>;
  Populations by_filtered_search_;
  Populations by_group_;
  std::vector<Row> counted_;
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_SETS_H_
