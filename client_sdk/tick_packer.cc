#include "client_sdk/tick_packer.h"

#include <algorithm>
#include <bit>
#include <ranges>
#include <utility>

#include "core/facts/normal_form.h"

namespace wits::sdk {
namespace {

// Columns kept for their capacity. A fact whose kind keeps changing makes many.
constexpr size_t kMaxSpareColumns = 256;

// A new entity needs its archetype first, so each SetGroup that precedes its
// entity's first AddEntity is moved into that message.
void DeferEarlyGroups(std::vector<EntityUpdate>& updates) {
  bool may_be_early = false;
  for (size_t i = 0; i < updates.size(); ++i) {
    may_be_early |= updates[i].group.has_value() &&
                    (i == 0 || updates[i - 1].id != updates[i].id ||
                     updates[i - 1].archetype.empty());
  }
  if (!may_be_early) return;
  absl::flat_hash_map<EntityId, size_t> added;
  for (size_t i = 0; i < updates.size(); ++i) {
    if (!updates[i].archetype.empty()) added.try_emplace(updates[i].id, i);
  }
  size_t kept = 0;
  for (size_t i = 0; i < updates.size(); ++i) {
    const auto found = added.find(updates[i].id);
    if (found == added.end() || found->second <= i) {
      if (kept != i) updates[kept] = std::move(updates[i]);
      ++kept;
    } else if (updates[i].group) {
      updates[found->second].group = std::move(updates[i].group);
    }
  }
  updates.resize(kept);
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
  names_.insert(names_.end(), log.names.begin(), log.names.end());
  open_.resize(names_.size());
  log.DropWhatWasRemoved();
  tick_.removed.clear();
  for (const auto& removal : log.removals) tick_.removed.push_back(removal.id);
  DeferEarlyGroups(log.entities);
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
  Normalize(tick_);
  return tick_;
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
  hints_.resize(std::max(hints_.size(), std::bit_ceil(4 * tick_.ids.size())));
  tick_.ids.clear();
  rows_.clear();
  uint32_t row = 0;
  for (FactWrite& write : log.writes) {
    if (write.kind == ValueKind::kSymbol) Spell(write, log);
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

// Once a fact has a column of text, its symbols join that. Otherwise a mix of
// listed and unlisted ones would make a column for each.
void TickPacker::Spell(FactWrite& write, TickLog& log) const {
  if (open_[write.key].kind != ValueKind::kValue) return;
  log.values.emplace_back(names_[write.payload]);
  write.kind = ValueKind::kValue;
  write.payload = static_cast<uint32_t>(log.values.size() - 1);
}

uint32_t TickPacker::RowOf(EntityId id) {
  std::vector<EntityId>& ids = tick_.ids;
  const auto next = static_cast<uint32_t>(ids.size());
  const size_t mask = hints_.size() - 1;
  uint32_t& hint = hints_[id & mask];
  if (hint >= next || ((ids[hint] ^ id) & mask) != 0) hint = next;
  const uint32_t row = hint == next || ids[hint] == id
                           ? hint
                           : rows_.try_emplace(id, next).first->second;
  if (row == next) ids.push_back(id);
  return row;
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
