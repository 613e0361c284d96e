#include "core/facts/relations.h"

#include <utility>

namespace wits {

bool Relations::SpeaksForTable(RelationId relation, Row holder,
                               const float* alive) const {
  const size_t index = IndexOf(relation, holder);
  if (index % 2 == 0) return true;
  const auto precedence = [&](Row row) {
    return std::pair(!(alive[row] > 0), roster_.id(row));
  };
  return std::ranges::none_of(
      roster_.groups()[index / 2].members,
      [&](Row row) { return precedence(row) < precedence(holder); });
}

void Relations::Write(RelationId relation, Row holder, const Entry& entry) {
  std::vector<Table>& tables = tables_[relation];
  const size_t index = IndexOf(relation, holder);
  if (index >= tables.size()) {
    bytes_ += (index + 1 - tables.size()) * sizeof(Table);
    tables.resize(index + 1);
  }
  Table& table = tables[index];
  const auto at =
      std::ranges::lower_bound(table, entry.about, {}, &Entry::about);
  if (at != table.end() && at->about == entry.about) {
    *at = entry;
    return;
  }
  bytes_ -= table.capacity() * sizeof(Entry);
  table.insert(at, entry);
  bytes_ += table.capacity() * sizeof(Entry);
}

void Relations::Trim(RelationId relation, Row holder) {
  const size_t keep = schema_.relation(relation).keep;
  if (Of(relation, holder).size() <= keep) return;
  Table& table = tables_[relation][IndexOf(relation, holder)];
  std::ranges::nth_element(table, table.begin() + static_cast<ptrdiff_t>(keep),
                           {}, [&](const Entry& each) {
                             return std::pair(~each.written_in,
                                              roster_.id(each.about));
                           });
  table.resize(keep);
  std::ranges::sort(table, {}, &Entry::about);
}

void Relations::Erase(RelationId relation, Row holder, Row about) {
  if (Find(relation, holder, about) == nullptr) return;
  std::erase_if(tables_[relation][IndexOf(relation, holder)],
                [&](const Entry& each) { return each.about == about; });
}

void Relations::Adjust(RelationId relation, Row holder, Row about,
                       float number) {
  Table& table = tables_[relation][IndexOf(relation, holder)];
  std::ranges::lower_bound(table, about, {}, &Entry::about)->value[0] = number;
}

bool Relations::HasHolder(RelationId relation, size_t index) const {
  if (index % 2 == 1) return !roster_.groups()[index / 2].members.empty();
  const auto row = static_cast<Row>(index / 2);
  return roster_.id(row) != 0 && IndexOf(relation, row) == index;
}

void Relations::Sweep(const Clock& clock) {
  for (RelationId relation = 0; relation < tables_.size(); ++relation) {
    const RelationInfo& info = schema_.relation(relation);
    const bool any_removed = !roster_.removed().empty();
    if (!any_removed && !info.shared && info.forget == kNever) continue;
    for (size_t index = 0; index < tables_[relation].size(); ++index) {
      Table& table = tables_[relation][index];
      if (table.capacity() == 0) continue;
      if (!HasHolder(relation, index)) {
        bytes_ -= std::exchange(table, Table()).capacity() * sizeof(Entry);
        continue;
      }
      std::erase_if(table, [&](const Entry& each) {
        return roster_.id(each.about) == 0 ||
               clock.Reached(each.written_at + info.forget);
      });
      if (!any_removed || info.value.type != FactType::kEntity) continue;
      for (Entry& each : table) {
        if (roster_.id(static_cast<Row>(each.value[0])) == 0) each.value[0] = 0;
      }
    }
  }
}

void Relations::MarkSymbols(std::vector<bool>& used) const {
  for (RelationId relation = 0; relation < tables_.size(); ++relation) {
    if (schema_.relation(relation).value.type != FactType::kSymbol) continue;
    for (const Table& table : tables_[relation]) {
      for (const Entry& each : table)
        used[static_cast<SymbolId>(each.value[0])] = true;
    }
  }
}

}  // namespace wits
