#include "core/facts/fact_table.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <string>
#include <utility>

#include "absl/container/flat_hash_set.h"

#include "core/base/exact_math.h"
#include "core/facts/values.h"

namespace wits {
namespace {

// Reserving first keeps the vector from doubling on top of our own growth.
template <typename T>
void Grow(std::vector<T>& items, size_t size, const T& item = {}) {
  items.reserve(size);
  items.resize(size, item);
}

// Gives the empty `list` each of `ids` once, in order, and if those are more
// than `longest_plain`, a sorted copy after them.
template <typename List>
void AssignLong(std::span<const EntityId> ids, size_t longest_plain,
                List& list) {
  list.reserve(2 * ids.size());
  list.assign(ids.begin(), ids.end());
  list.insert(list.end(), ids.begin(), ids.end());
  const std::span<EntityId> sorted = std::span(list).last(ids.size());
  std::ranges::sort(sorted);
  if (std::ranges::adjacent_find(sorted) != sorted.end()) {
    absl::flat_hash_set<EntityId> seen;
    std::vector<EntityId> distinct;
    std::ranges::copy_if(ids, std::back_inserter(distinct),
                         [&](EntityId id) { return seen.insert(id).second; });
    return AssignLong(distinct, longest_plain, list);
  }
  if (ids.size() <= longest_plain) list.resize(ids.size());
}

}  // namespace

FactTable::FactTable(const Schema& schema)
    : schema_(schema),
      roster_(schema),
      symbols_(schema.symbols()),
      columns_(schema.fact_count()),
      loose_(kFirstEntityRow),
      linked_(kFirstEntityRow),
      capacity_(kFirstEntityRow) {
  for (FactId fact = 0; fact < schema.fact_count(); ++fact) {
    const FactInfo& info = schema.fact(fact);
    Resize(fact, kFirstEntityRow);
    if (info.scope == Scope::kWorld) {
      ResetColumn(kWorldRow, fact);
      continue;
    }
    entity_facts_.push_back(fact);
    row_bytes_ += sizeof(float) + 1;
    if (info.keeps_spelling) row_bytes_ += 2 * sizeof(std::string);
    if (info.type == FactType::kEntity) row_bytes_ += sizeof(EntityId);
    if (info.type == FactType::kEntities) row_bytes_ += sizeof(IdList);
  }
  // The world searches from the origin.
  for (const FactId axis : {kX, kY, kZ}) columns_[axis].values[kWorldRow] = 0;
}

void FactTable::Resize(FactId fact, size_t rows) {
  Column& column = columns_[fact];
  const FactType type = schema_.fact(fact).type;
  Grow(column.values, rows + kColumnPadding, kUnknown);
  Grow(column.written, rows + kColumnPadding);
  if (type == FactType::kEntity) Grow(column.ids, rows);
  if (type == FactType::kEntities) Grow(column.lists, rows);
  if (schema_.fact(fact).keeps_spelling) Grow(column.spellings, rows);
}

void FactTable::BeginTick() {
  roster_.BeginTick();
  recast_.clear();
}

Row FactTable::Add(EntityId id, std::string_view archetype) {
  const Row row = roster_.Add(id);
  if (row >= capacity_) {
    capacity_ += capacity_ / 8 + 64;
    for (const FactId fact : entity_facts_) Resize(fact, capacity_);
    loose_.reserve(capacity_);
    loose_.resize(capacity_);
    linked_.resize(capacity_);
  }
  ChangeArchetype(row, archetype);
  added_any_ = true;
  return row;
}

void FactTable::Remove(Row row) {
  group_counter_.Touch(row);
  roster_.Remove(row);
  for (const FactId fact : entity_facts_) ResetColumn(row, fact);
  columns_[kAlive].values[row] = 0;
  for (const auto& [key, value] : loose_[row]) {
    value_bytes_ -= StoredBytes(value);
  }
  loose_[row] = LooseFacts();
  if (const auto asides = asides_.extract(row)) {
    for (const auto& [fact, aside] : asides.mapped())
      value_bytes_ -= StoredBytes(aside.value);
  }
  removed_linked_ |= linked_[row];
  linked_[row] = false;
}

void FactTable::ChangeArchetype(Row row, std::string_view archetype) {
  roster_.SetArchetype(row, archetype);
  for (const FactId fact : entity_facts_) {
    if (IsWritten(row, fact)) continue;
    const uint8_t marks = columns_[fact].written[row];
    ResetColumn(row, fact);
    columns_[fact].written[row] = marks;
  }
  recast_.push_back(row);
  group_counter_.Touch(row);
}

void FactTable::SetGroup(Row row, std::string_view name) {
  if (SameName()(name, roster_.group_name(row))) return;
  group_counter_.Touch(row);
  roster_.SetGroup(row, name);
  group_counter_.Touch(row);
}

void FactTable::Refresh() {
  if (added_any_ || removed_linked_) {
    for (Column& column : columns_) {
      if (removed_linked_ || column.dangles) Relink(column);
    }
    added_any_ = removed_linked_ = false;
  }
  group_counter_.Count({column(kAlive), computed_column(kGroupAlive),
                        computed_column(kGroupSpawned)});
}

inline void FactTable::Link(Column& column, Row row) {
  if (roster_.id(ToIndex(column.values[row])) == column.ids[row]) return;
  const Row found = roster_.Find(column.ids[row]);
  column.values[row] = static_cast<float>(found);
  column.dangles |= found == kNobody;
  linked_[found] = true;
}

void FactTable::Relink(Column& column) {
  column.dangles = false;
  const size_t rows = std::min<size_t>(column.ids.size(), roster_.row_count());
  for (Row row = kWorldRow; row < rows; ++row) {
    if (column.ids[row] != 0) Link(column, row);
  }
}

std::string_view FactTable::GetText(Row row, FactId fact) const {
  const std::string_view text = symbols_.Text(ToIndex(Get(row, fact)));
  const std::vector<std::string>& spellings = columns_[fact].spellings;
  // The pack's own writes leave an old spelling behind.
  const bool is_spelt = !spellings.empty() && IsWritten(row, fact) &&
                        EqualsIgnoringCase(spellings[row], text);
  return is_spelt ? spellings[row] : text;
}

Value FactTable::GetValue(Row row, FactId fact) const {
  const float value = Get(row, fact);
  if (std::isnan(value)) return {};
  switch (schema_.fact(fact).type) {
    case FactType::kNumber:
      return double{value};
    case FactType::kBool:
      return value > 0;
    case FactType::kSymbol:
      return std::string(GetText(row, fact));
    case FactType::kEntity:
      return EntityValue(GetEntity(row, fact));
    case FactType::kEntities: {
      const std::span<const EntityId> ids = GetEntities(row, fact);
      return std::vector(ids.begin(), ids.end());
    }
    case FactType::kPosition:
      return Decode(FactType::kPosition, GetPosition(row, fact));
  }
  return {};
}

bool FactTable::Lists(Row row, FactId fact, EntityId id) const {
  const std::span<const EntityId> list = columns_[fact].lists[row];
  if (list.size() <= kLongList)
    return std::ranges::find(list, id) != list.end();
  return std::ranges::binary_search(list.last(list.size() / 2), id);
}

Value FactTable::Decode(FactType type, const Position& floats) const {
  const float first = floats[0];
  if (std::isnan(first)) return {};
  if (type == FactType::kNumber) return Widen(Narrow(first));
  if (type == FactType::kBool) return first > 0;
  if (type == FactType::kSymbol)
    return std::string(symbols_.Text(ToIndex(first)));
  if (type == FactType::kPosition) return IsKnown(floats) ? floats : Value();
  const EntityId id = roster_.id(ToIndex(first));
  return id == 0 ? Value() : EntityValue(id);
}

std::optional<Position> FactTable::Encode(const FactInfo& info,
                                          const Value& value) {
  const auto* number = std::get_if<double>(&value);
  const auto* flag = std::get_if<bool>(&value);
  const auto* text = std::get_if<std::string>(&value);
  if (info.type == FactType::kPosition) return ToPosition(value);
  if (info.type == FactType::kNumber && number != nullptr &&
      std::isfinite(*number))
    return Position{std::clamp(Narrow(*number), info.low, info.high)};
  if (info.type == FactType::kBool && flag != nullptr)
    return Position{*flag ? 1.0F : 0.0F};
  if (info.type == FactType::kSymbol && text != nullptr && Allows(info, *text))
    return Position{static_cast<float>(symbols_.Intern(*text))};
  if (info.type != FactType::kEntity) return std::nullopt;
  if (std::holds_alternative<std::monostate>(value)) return Position{kNobody};
  const std::optional<EntityId> id = ToEntityId(value);
  if (!id) return std::nullopt;
  return Position{static_cast<float>(roster_.Find(*id))};
}

Written FactTable::Write(Row row, FactId fact, const Value& value) {
  if (std::holds_alternative<std::monostate>(value)) {
    Reset(row, fact);
    return Written::kAsGiven;
  }
  switch (schema_.fact(fact).type) {
    case FactType::kNumber:
      if (const auto* number = std::get_if<double>(&value)) {
        return WriteNumber(row, fact, *number);
      }
      break;
    case FactType::kBool:
      if (const auto* flag = std::get_if<bool>(&value)) {
        Set(row, fact, *flag ? 1 : 0);
        return Written::kAsGiven;
      }
      break;
    case FactType::kSymbol:
      if (const auto* text = std::get_if<std::string>(&value)) {
        return WriteSymbol(row, fact, *text);
      }
      break;
    case FactType::kEntity:
      if (const std::optional<EntityId> id = ToEntityId(value)) {
        SetEntity(row, fact, *id);
        return Written::kAsGiven;
      }
      break;
    case FactType::kEntities:
      if (const auto* ids = std::get_if<std::vector<EntityId>>(&value)) {
        SetEntities(row, fact, *ids);
        return Written::kAsGiven;
      }
      break;
    case FactType::kPosition:
      if (const std::optional<Position> position = ToPosition(value)) {
        SetPosition(row, fact, *position);
        return Written::kAsGiven;
      }
      if (std::holds_alternative<Position>(value)) return Written::kNotFinite;
      break;
  }
  return Written::kWrongType;
}

Written FactTable::WriteNumber(Row row, FactId fact, double number) {
  if (!std::isfinite(number) || std::abs(number) >= 0x1.ffffffp127) {
    return Written::kNotFinite;
  }
  const FactInfo& info = schema_.fact(fact);
  const float given = Narrow(number);
  const float kept = std::clamp(given, info.low, info.high);
  Set(row, fact, kept);
  return kept == given ? Written::kAsGiven : Written::kClamped;
}

bool FactTable::Allows(const FactInfo& info, std::string_view symbol) const {
  return info.symbols.empty() || symbol.empty() ||
         std::ranges::count(info.symbols, schema_.symbols().Find(symbol)) > 0;
}

Written FactTable::WriteSymbol(Row row, FactId fact, std::string_view text) {
  if (!Allows(schema_.fact(fact), text)) return Written::kWrongSymbol;
  const SymbolId symbol = symbols_.Intern(text);
  Set(row, fact, static_cast<float>(symbol));
  if (schema_.fact(fact).keeps_spelling) {
    // The game's own symbols keep theirs anyway.
    columns_[fact].spellings[row] =
        symbol < schema_.symbols().size() ? text : "";
  }
  return Written::kAsGiven;
}

void FactTable::SetPosition(Row row, FactId fact, const Position& position) {
  for (size_t axis = 0; axis < position.size(); ++axis)
    Set(row, schema_.AxisOf(fact, axis), position[axis]);
}

void FactTable::SetEntity(Row row, FactId fact, EntityId id) {
  Column& column = columns_[fact];
  column.written[row] = kWritten;
  column.ids[row] = id;
  if (id == 0) {
    column.values[row] = kNobody;
  } else {
    Link(column, row);
  }
}

void FactTable::SetEntities(Row row, FactId fact,
                            std::span<const EntityId> ids) {
  IdList& list = columns_[fact].lists[row];
  const auto bytes_outside = [&] {
    return list.capacity() > kShortList ? list.capacity() * sizeof(EntityId)
                                        : 0;
  };
  value_bytes_ -= bytes_outside();
  list.resize(0);
  // It keeps some spare memory, as it may well grow again.
  if (list.capacity() > kLongList + 2 * ids.size()) list.shrink_to_fit();
  if (ids.size() <= kLongList) {
    list.reserve(ids.size());
    for (const EntityId id : ids) {
      if (std::ranges::find(list, id) == list.end()) list.push_back(id);
    }
  } else {
    AssignLong(ids, kLongList, list);
  }
  value_bytes_ += bytes_outside();
  Set(row, fact, 0);
}

void FactTable::Reset(Row row, FactId fact) {
  ResetColumn(row, fact);
  if (schema_.fact(fact).type != FactType::kPosition) return;
  for (const size_t axis : {1, 2}) ResetColumn(row, schema_.AxisOf(fact, axis));
}

void FactTable::ResetColumn(Row row, FactId fact) {
  Column& column = columns_[fact];
  if (!column.ids.empty()) column.ids[row] = 0;
  if (!column.lists.empty()) SetEntities(row, fact, {});
  column.values[row] = schema_.Default(roster_.archetype(row), fact);
  column.written[row] = 0;
}

void FactTable::SetAside(Row row, FactId fact, Aside aside) {
  const auto [entry, added] = asides_[row].try_emplace(fact);
  if (!added) value_bytes_ -= StoredBytes(entry->second.value);
  value_bytes_ += StoredBytes(aside.value);
  entry->second = std::move(aside);
  columns_[fact].written[row] |= kHasAside;
}

KeyId FactTable::InternKey(std::string_view name) {
  if (const KeyId key = FindKey(name); key != kNoIndex) return key;
  value_bytes_ += 64 + 2 * name.size();
  return schema_.keys().size() + own_keys_.Intern(name);
}

KeyId FactTable::FindKey(std::string_view name) const {
  if (const KeyId key = schema_.keys().Find(name); key != kNoIndex) return key;
  const uint32_t own = own_keys_.Find(name);
  return own == kNoIndex ? kNoIndex : schema_.keys().size() + own;
}

std::string_view FactTable::KeyName(KeyId key) const {
  const NameTable& known = schema_.keys();
  return key < known.size() ? known[key] : own_keys_[key - known.size()];
}

void FactTable::WriteLoose(Row row, KeyId key, const Value& value) {
  const auto [entry, added] = loose_[row].try_emplace(key);
  if (!added) value_bytes_ -= StoredBytes(entry->second);
  if (std::holds_alternative<std::monostate>(value)) {
    loose_[row].erase(entry);
    return;
  }
  entry->second = value;
  value_bytes_ += StoredBytes(value);
}

Value FactTable::Lookup(Row row, KeyId key) const {
  if (const FactId fact = schema_.Find(ScopeOf(row), key); fact != kNoIndex) {
    return GetValue(row, fact);
  }
  const auto found = loose_[row].find(key);
  return found == loose_[row].end() ? Value() : found->second;
}

void FactTable::SweepSymbols() {
  if (!symbols_.NeedsSweep()) return;
  std::vector<bool> used(symbols_.size());
  for (FactId fact = 0; fact < columns_.size(); ++fact) {
    if (schema_.fact(fact).type != FactType::kSymbol) continue;
    for (const float value : columns_[fact].values) used[ToIndex(value)] = true;
  }
  relations_.MarkSymbols(used);
  symbols_.Sweep(std::move(used));
}

size_t FactTable::bytes() const {
  return capacity_ * (row_bytes_ + sizeof(LooseFacts)) + value_bytes_ +
         roster_.bytes() + symbols_.bytes() + relations_.bytes();
}

}  // namespace wits
