#ifndef WITS_CORE_FACTS_FACT_TABLE_H_
#define WITS_CORE_FACTS_FACT_TABLE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"

#include "core/base/names.h"
#include "core/facts/group_counter.h"
#include "core/facts/relations.h"
#include "core/facts/roster.h"
#include "core/facts/schema.h"
#include "core/facts/symbols.h"
#include "wits/messages.h"

namespace wits {

// Columns may be read and written this far past their last row.
inline constexpr size_t kColumnPadding = 16;

// A row or a symbol, from the float that holds it. Unknown gives zero.
inline uint32_t ToIndex(float value) {
  return value > 0 ? static_cast<uint32_t>(value) : 0;
}

// What became of a value that was offered to a fact.
enum class Written : uint8_t {
  kAsGiven,
  kClamped,
  kWrongType,  // Ignored, as are those below.
  kNotFinite,
  kWrongSymbol,
};

// The facts of one session, a column each. World facts are at kWorldRow.
class FactTable {
 public:
  // The facts of one row that the pack does not declare.
  using LooseFacts = absl::flat_hash_map<KeyId, Value>;

  // One fact of every row.
  struct Cells {
    void Set(Row row, float value) const {
      values[row] = value;
      written[row] = kWritten;
    }

    float* values;
    uint8_t* written;
  };

  // The latest value of a fact, which the pack as it is cannot take.
  struct Aside {
    Value value;
    bool sent = false;  // By the game, to this pack or one before.
  };

  // `schema` must outlive the table.
  explicit FactTable(const Schema& schema);
  FactTable(const FactTable&) = delete;
  FactTable& operator=(const FactTable&) = delete;

  const Schema& schema() const { return schema_; }
  const Roster& roster() const { return roster_; }
  Roster& mutable_roster() { return roster_; }
  const Symbols& symbols() const { return symbols_; }
  Symbols& mutable_symbols() { return symbols_; }
  const Relations& relations() const { return relations_; }
  Relations& mutable_relations() { return relations_; }

  void BeginTick();
  Row Add(EntityId id, std::string_view archetype);
  void Remove(Row row);
  // Facts that were never written take the new archetype's defaults.
  void ChangeArchetype(Row row, std::string_view archetype);
  // An empty name leaves the group.
  void SetGroup(Row row, std::string_view name);
  // Rows that were added or changed archetype in this tick.
  std::span<const Row> recast() const { return recast_; }

  // Brings entity facts and group counts up to date with the entities that
  // were added, removed or changed since the last call.
  void Refresh();

  const float* column(FactId fact) const {
    return columns_[fact].values.data();
  }
  // For what the engine computes each tick, which is never saved.
  float* computed_column(FactId fact) { return columns_[fact].values.data(); }
  float Get(Row row, FactId fact) const { return columns_[fact].values[row]; }
  bool IsAlive(Row row) const { return Get(row, kAlive) > 0; }
  // The id that an entity fact holds, even if no entity has it now.
  EntityId GetEntity(Row row, FactId fact) const {
    return columns_[fact].ids[row];
  }
  // In the order sent, and without repeats.
  std::span<const EntityId> GetEntities(Row row, FactId fact) const {
    const IdList& list = columns_[fact].lists[row];
    return {list.data(),
            list.size() > kLongList ? list.size() / 2 : list.size()};
  }
  bool Lists(Row row, FactId fact, EntityId id) const;
  Position GetPosition(Row row, FactId fact) const {
    return {Get(row, fact), Get(row, schema_.AxisOf(fact, 1)),
            Get(row, schema_.AxisOf(fact, 2))};
  }
  // A known symbol, as it was written if the fact keeps its spelling.
  std::string_view GetText(Row row, FactId fact) const;
  // Null if the fact is unknown.
  Value GetValue(Row row, FactId fact) const;
  // Between a value of any type but a set and the floats that hold it, of which
  // only a position uses more than the first. Decode gives null for what is
  // unknown or nobody, and Encode nothing for what `info` does not allow.
  Value Decode(FactType type, const Position& floats) const;
  std::optional<Position> Encode(const FactInfo& info, const Value& value);
  // False while the fact has its default.
  bool IsWritten(Row row, FactId fact) const {
    return (columns_[fact].written[row] & kWritten) != 0;
  }

  // Checks `value` against the fact's type and range, though not its writer.
  // Null restores the default.
  Written Write(Row row, FactId fact, const Value& value);
  // Stores a number, bool or symbol that is known to fit.
  void Set(Row row, FactId fact, float value) { cells(fact).Set(row, value); }
  // For many of those. Valid until an entity is added.
  Cells cells(FactId fact) {
    return {columns_[fact].values.data(), columns_[fact].written.data()};
  }
  void SetPosition(Row row, FactId fact, const Position& position);
  void SetEntity(Row row, FactId fact, EntityId id);
  void Reset(Row row, FactId fact);

  // Holds on to a value until the fact is next written, so that it is not lost
  // if an edit of the pack is undone.
  void SetAside(Row row, FactId fact, Aside aside);
  bool HasAside(Row row, FactId fact) const {
    return (columns_[fact].written[row] & kHasAside) != 0;
  }
  // Calls `use(row, fact, aside)` for each, in no particular order.
  template <typename Use>
  void ForEachAside(Use use) const {
    for (const auto& [row, asides] : asides_) {
      for (const auto& [fact, aside] : asides) {
        if (HasAside(row, fact)) use(row, fact, aside);
      }
    }
  }

  // Keys are the schema's, then those that only this session knows.
  KeyId InternKey(std::string_view name);
  KeyId FindKey(std::string_view name) const;
  std::string_view KeyName(KeyId key) const;
  size_t own_key_count() const { return own_keys_.size(); }

  // Null erases the fact.
  void WriteLoose(Row row, KeyId key, const Value& value);
  const LooseFacts& loose(Row row) const { return loose_[row]; }
  // A fact by name, declared or not. Null if there is none.
  Value Lookup(Row row, KeyId key) const;

  // Collects symbols that no fact holds, when enough have piled up.
  void SweepSymbols();

  // An estimate of the memory in use.
  size_t bytes() const;

 private:
  // The bits of `written`. Any write clears the second, at no cost.
  static constexpr uint8_t kWritten = 1;
  static constexpr uint8_t kHasAside = 2;

  // A longer list is followed by a sorted copy of itself, to search in.
  static constexpr size_t kLongList = 32;

  // Most lists are short, and are then read without a second wait for memory.
  static constexpr size_t kShortList = 4;
  using IdList = absl::InlinedVector<EntityId, kShortList>;

  struct Column {
    std::vector<float> values;
    std::vector<uint8_t> written;
    std::vector<EntityId> ids;           // Of an entity fact.
    std::vector<IdList> lists;           // Of an entities fact.
    std::vector<std::string> spellings;  // If the fact keeps them.
    bool dangles = false;                // Some id may belong to no entity.
  };

  void Resize(FactId fact, size_t rows);
  void ResetColumn(Row row, FactId fact);
  bool Allows(const FactInfo& info, std::string_view symbol) const;
  Written WriteNumber(Row row, FactId fact, double number);
  Written WriteSymbol(Row row, FactId fact, std::string_view text);
  void SetEntities(Row row, FactId fact, std::span<const EntityId> ids);
  void Link(Column& column, Row row);
  void Relink(Column& column);

  const Schema& schema_;
  Roster roster_;
  GroupCounter group_counter_{roster_};
  Symbols symbols_;
  Relations relations_{schema_, roster_};
  NameTable own_keys_;
  std::vector<Column> columns_;
  std::vector<FactId> entity_facts_;
  std::vector<LooseFacts> loose_;
  absl::flat_hash_map<Row, absl::flat_hash_map<FactId, Aside>> asides_;
  std::vector<Row> recast_;
  std::vector<bool> linked_;  // By row: some entity fact has held it.
  size_t capacity_ = 0;       // Rows that the entity columns have room for.
  size_t row_bytes_ = 0;
  size_t value_bytes_ = 0;  // Of lists, loose facts, asides and own keys.
  // Since the last Refresh.
  bool added_any_ = false;
  bool removed_linked_ = false;
};

inline Scope ScopeOf(Row row) {
  return row == kWorldRow ? Scope::kWorld : Scope::kEntity;
}

}  // namespace wits

#endif  // WITS_CORE_FACTS_FACT_TABLE_H_
