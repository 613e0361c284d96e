#include "client_sdk/tick_packer.h"

#include <algorithm>
#include <bit>
#include <ranges>
#include <utility>

namespace wits::sdk {
namespace {

using Removal = TickLog::Removal;
using LastRemovals = absl::flat_hash_map<EntityId, const Removal*>;

// Columns kept for their capacity. A fact whose kind keeps changing makes many.
constexpr size_t kMaxSpareColumns = 256;

// Erases the items that came before their entity's last removal.
template <typename T>
void DropEarlier(std::vector<T>& items, size_t Removal::*length,
                 const LastRemovals& removals) {
  std::erase_if(items, [&](const T& item) {
    // Zero is no entity, but the world in a context and a mistake elsewhere.
    const auto found = item.id == 0 ? removals.end() : removals.find(item.id);
    return found != removals.end() &&
           static_cast<size_t>(&item - items.data()) < found->second->*length;
  });
}

// Folds each SetGroup that follows its entity's AddEntity into that message.
void MergeGroups(std::vector<EntityUpdate>& updates) {
  size_t kept = 0;
  for (EntityUpdate& update : updates) {
    if (kept > 0 && updates[kept - 1].id == update.id && update.group &&
        !updates[kept - 1].group) {
      updates[kept - 1].group = std::move(update.group);
    } else {
      if (&update != &updates[kept]) updates[kept] = std::move(update);
      ++kept;
    }
  }
  updates.resize(kept);
}

bool ListsEveryRowInOrder(const FactColumn& column, size_t rows) {
  return std::ranges::equal(column.rows, std::views::iota(size_t{0}, rows));
}

}  // namespace

const Tick& TickPacker::Pack(TickLog& log) {
  RecycleColumns();
  open_.resize(open_.size() + log.names.size());
  DropWhatWasRemoved(log);
  MergeGroups(log.entities);
  PackWrites(log);
  tick_.time = log.time;
  tick_.names.swap(log.names);
  tick_.world.swap(log.world);
  tick_.entities.swap(log.entities);
  tick_.events.swap(log.events);
  tick_.reports.swap(log.reports);
  tick_.contexts.swap(log.contexts);
  tick_.spawns.swap(log.spawns);
  log.Clear();
  return tick_;
}

// The engine applies removals first, so anything left in would describe a new
// entity with the same id.
void TickPacker::DropWhatWasRemoved(TickLog& log) {
  tick_.removed.clear();
  if (log.removals.empty()) return;
  LastRemovals last;
  for (const Removal& removal : log.removals) {
    tick_.removed.push_back(removal.id);
    last[removal.id] = &removal;
  }
  DropEarlier(log.writes, &Removal::writes, last);
  DropEarlier(log.entities, &Removal::entities, last);
  DropEarlier(log.events, &Removal::events, last);
  DropEarlier(log.reports, &Removal::reports, last);
  DropEarlier(log.contexts, &Removal::contexts, last);
  DropEarlier(log.spawns, &Removal::spawns, last);
}

void TickPacker::RecycleColumns() {
  // In reverse, so that a fact tends to get its own column back.
  for (; !tick_.columns.empty(); tick_.columns.pop_back()) {
    FactColumn& column = tick_.columns.back();
    open_[column.key] = {};
    if (spare_columns_.size() == kMaxSpareColumns) continue;
    column.rows.clear();
    column.numbers.clear();
    column.flags.clear();
    column.symbols.clear();
    column.entities.clear();
    column.values.clear();
    spare_columns_.push_back(std::move(column));
  }
}

void TickPacker::PackWrites(TickLog& log) {
  const size_t expected_rows = tick_.ids.size();
  tick_.ids.clear();
  rows_.clear();
  rows_.reserve(expected_rows);
  uint32_t row = 0;
  for (const FactWrite& write : log.writes) {
    // Games mostly set one entity's facts together.
    if (tick_.ids.empty() || tick_.ids[row] != write.id) row = RowOf(write.id);
    FactColumn& column = ColumnFor(write);
    column.rows.push_back(row);
    switch (write.kind) {
      case ValueKind::kNumber:
        column.numbers.push_back(std::bit_cast<float>(write.payload));
        break;
      case ValueKind::kFlag:
        column.flags.push_back(static_cast<uint8_t>(write.payload));
        break;
      case ValueKind::kSymbol:
        column.symbols.push_back(write.payload);
        break;
      case ValueKind::kEntity:
        column.entities.push_back(log.targets[write.payload]);
        break;
      case ValueKind::kValue:
        column.values.push_back(std::move(log.values[write.payload]));
        break;
    }
  }
  for (FactColumn& column : tick_.columns) {
    if (ListsEveryRowInOrder(column, tick_.ids.size())) column.rows.clear();
  }
}

uint32_t TickPacker::RowOf(EntityId id) {
  const auto [found, is_new] = rows_.try_emplace(id, tick_.ids.size());
  if (is_new) tick_.ids.push_back(id);
  return found->second;
}

// Columns apply in order, so starting another when the kind changes lets the
// last write win.
FactColumn& TickPacker::ColumnFor(const FactWrite& write) {
  OpenColumn& open = open_[write.key];
  if (open.index == OpenColumn::kNone || open.kind != write.kind) {
    open = {static_cast<uint32_t>(tick_.columns.size()), write.kind};
    FactColumn& column = tick_.columns.emplace_back();
    if (!spare_columns_.empty()) {
      column = std::move(spare_columns_.back());
      spare_columns_.pop_back();
    }
    column.key = write.key;
  }
  return tick_.columns[open.index];
}

}  // namespace wits::sdk
