#include "core/facts/sets.h"

#include <algorithm>
#include <utility>

namespace wits {

SetFinder::SetFinder(const FactTable& facts, const Limits& limits)
    : facts_(facts),
      work_(limits),
      by_search_(facts.schema().searches().size()) {
  const std::span<const Search> searches = facts.schema().searches();
  for (const Search& search : searches) {
    first_alike_.push_back(static_cast<SearchId>(
        std::ranges::find(searches, search.archetypes, &Search::archetypes) -
        searches.begin()));
  }
}

void SetFinder::AppendMembers(SetRef set, Row owner, Row self, size_t most,
                              std::vector<Row>& rows, const Filter& filter) {
  if (owner == kNobody || !work_.Spend(1)) return;
  const size_t first = rows.size();
  AppendAll(set, owner, self, most, rows, filter);
  work_.Spend(rows.size() - first);
  if (rows.size() - first > most) KeepNearest(self, most, first, rows);
}

// Or only the nearest `most`, where an index knows them.
inline void SetFinder::AppendAll(SetRef set, Row owner, Row self, size_t most,
                                 std::vector<Row>& rows, const Filter& filter) {
  const Roster& roster = facts_.roster();
  const size_t first = rows.size();
  switch (set.kind) {
    case SetRef::Kind::kSingle:
      if (facts_.IsAlive(owner) && filter.Passes(owner)) rows.push_back(owner);
      return;
    case SetRef::Kind::kGroup: {
      const GroupId group = roster.group_of(owner);
      if (group == kNoIndex) return;
      const std::vector<Row>& members = roster.groups()[group].members;
      if (members.size() - 1 > most || !filter.marks.empty()) {
        return GroupIndex(group, filter)
            .Find({.from = PositionOf(facts_, self),
                   .except = owner,
                   .most = most},
                  rows);
      }
      rows.resize(first + members.size());
      const float* const alive = facts_.column(kAlive);
      Row* next = rows.data() + first;
      for (const Row row : members) {
        *next = row;
        next += int{row != owner} & int{alive[row] > 0};
      }
      return rows.resize(next - rows.data());
    }
    case SetRef::Kind::kList:
      for (const EntityId id : facts_.GetEntities(owner, set.index)) {
        const Row row = roster.Find(id);
        if (facts_.IsAlive(row) && filter.Passes(row)) rows.push_back(row);
      }
      break;
    case SetRef::Kind::kKnown:
      for (const auto& entry : facts_.relations().Of(set.index, owner)) {
        if (facts_.IsAlive(entry.about) && filter.Passes(entry.about))
          rows.push_back(entry.about);
      }
      break;
    case SetRef::Kind::kSearch: {
      const Search& search = facts_.schema().searches()[set.index];
      SearchIndex(set.index, filter)
          .Find({.from = PositionOf(facts_, owner),
                 .within = search.within,
                 .except = search.self ? kNobody : owner,
                 .most = owner == self ? most : SIZE_MAX},
                rows);
      break;
    }
  }
}

size_t SetFinder::Count(SetRef set, Row owner) {
  if (set.kind != SetRef::Kind::kSearch || owner == kNobody) {
    counted_.clear();
    AppendMembers(set, owner, owner, SIZE_MAX, counted_);
    return counted_.size();
  }
  const Search& search = facts_.schema().searches()[set.index];
  const size_t count =
      SearchIndex(set.index).Count(PositionOf(facts_, owner), search.within);
  const bool counts_owner =
      count > 0 && facts_.IsAlive(owner) && IsOf(search.archetypes, owner);
  return counts_owner && !search.self ? count - 1 : count;
}

bool SetFinder::Contains(SetRef set, Row owner, Row row) const {
  if (owner == kNobody || !facts_.IsAlive(row)) return false;
  const Roster& roster = facts_.roster();
  switch (set.kind) {
    case SetRef::Kind::kSingle:
      return row == owner;
    case SetRef::Kind::kGroup:
      return row != owner && roster.group_of(row) != kNoIndex &&
             roster.group_of(row) == roster.group_of(owner);
    case SetRef::Kind::kList:
      return facts_.Lists(owner, set.index, roster.id(row));
    case SetRef::Kind::kKnown:
      return facts_.relations().Find(set.index, owner, row) != nullptr;
    case SetRef::Kind::kSearch: {
      const Search& search = facts_.schema().searches()[set.index];
      return (search.self || row != owner) && IsOf(search.archetypes, row) &&
             Distance(PositionOf(facts_, owner), PositionOf(facts_, row)) <=
                 search.within;
    }
  }
  return false;
}

Row SetFinder::Next(FactId list, Row owner, Row row) {
  const std::span<const EntityId> ids = facts_.GetEntities(owner, list);
  if (!work_.Spend(ids.size())) return kNobody;
  const Roster& roster = facts_.roster();
  const auto found = std::ranges::find(ids, roster.id(row));
  const size_t first =
      found == ids.end() || row == kNobody ? 0 : found - ids.begin() + 1;
  for (size_t i = first; i < first + ids.size(); ++i) {
    const Row next = roster.Find(ids[i % ids.size()]);
    if (facts_.IsAlive(next)) return next;
  }
  return kNobody;
}

void SetFinder::CountBytes(Population& population) {
  const size_t bytes = sizeof population + population.index.bytes();
  work_.Allocate(bytes - population.bytes);
  bytes_ += bytes - std::exchange(population.bytes, bytes);
}

bool SetFinder::IsOf(std::span<const ArchetypeId> archetypes, Row row) const {
  return archetypes.empty() ||
         std::ranges::binary_search(archetypes, facts_.roster().archetype(row));
}

SpatialIndex& SetFinder::SearchIndex(SearchId search, const Filter& filter) {
  const SearchId alike = first_alike_[search];
  Population& population = filter.marks.empty()
                               ? by_search_[alike]
                               : by_filtered_search_[{alike, filter.key}];
  if (IsStale(population, filter)) {
    population.index.Clear();
    const Search& wanted = facts_.schema().searches()[search];
    if (wanted.archetypes.empty()) population.index.AddAllLiving(facts_);
    for (const ArchetypeId archetype : wanted.archetypes) {
      population.index.AddLiving(facts_, facts_.roster().RowsOf(archetype));
    }
    population.index.KeepMarked(filter.marks);
    CountBytes(population);
  }
  return population.index;
}

SpatialIndex& SetFinder::GroupIndex(GroupId group, const Filter& filter) {
  Population& population =
      by_group_[{group, filter.marks.empty() ? kNoIndex : filter.key}];
  if (IsStale(population, filter)) {
    population.index.Clear();
    population.index.AddLiving(facts_, facts_.roster().groups()[group].members);
    population.index.KeepMarked(filter.marks);
    CountBytes(population);
  }
  return population.index;
}

void SetFinder::KeepNearest(Row self, size_t most, size_t first,
                            std::vector<Row>& rows) const {
  if (rows.size() - first <= most) return;
  const Position from = PositionOf(facts_, self);
  const std::span<Row> members = std::span(rows).subspan(first);
  std::ranges::nth_element(
      members, members.begin() + static_cast<ptrdiff_t>(most), {},
      [&](Row row) {
        return std::pair(Distance(from, PositionOf(facts_, row)),
                         facts_.roster().id(row));
      });
  rows.resize(first + most);
}

}  // namespace wits
