#ifndef WITS_CORE_FACTS_SCHEMA_H_
#define WITS_CORE_FACTS_SCHEMA_H_

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/clock.h"
#include "core/base/names.h"

namespace wits {

using FactId = uint32_t;       // A column.
using KeyId = uint32_t;        // A name that facts and contexts go by.
using SymbolId = uint32_t;     // Zero is the empty symbol.
using ArchetypeId = uint32_t;  // kNoIndex for one that the pack lacks.
using SearchId = uint32_t;
using RelationId = uint32_t;

// Every value is a float: a bool is 0 or 1, a symbol its id and an entity its
// row. A position is three. NaN is "unknown".
inline constexpr float kUnknown = std::numeric_limits<float>::quiet_NaN();
inline constexpr float kHuge = std::numeric_limits<float>::max();

enum class FactType : uint8_t {
  kNumber,
  kBool,
  kSymbol,
  kEntity,
  kEntities,
  kPosition
};

// "a number", "an entity".
std::string_view Describe(FactType type);

enum class Scope : uint8_t { kEntity, kWorld };

// Each fact has one writer, so that snapshots and deltas agree.
enum class Writer : uint8_t {
  kGame,
  kConstant,    // An archetype's `set`.
  kMemory,      // Effects and contexts, and perhaps `per_second` too.
  kRemembered,  // `per_second` alone.
  kDerived,
  kSearch,
};

struct FactInfo {
  std::string name;  // Empty for a column that only the engine knows.
  Scope scope = Scope::kEntity;
  FactType type = FactType::kNumber;
  Writer writer = Writer::kGame;
  float low = -kHuge;
  float high = kHuge;
  float initial = 0;
  std::vector<SymbolId> symbols;  // The allowed ones; empty allows any.
  SearchId search = kNoIndex;
  // Something heeds the letter case in which this symbol was written.
  bool keeps_spelling = false;
  // A position's own column holds its x. This one holds y, and the next z.
  FactId y_column = kNoIndex;
};

// What one entity holds about another.
struct RelationInfo {
  FactInfo value;
  Seconds forget = kNever;
  uint32_t keep = 0;
  bool shared = false;  // A group holds one table.
};

// Which entities are near another.
struct Search {
  bool operator==(const Search&) const = default;

  std::vector<ArchetypeId> archetypes;  // Sorted; empty means all.
  float within = kHuge;
  bool self = false;
};

// Columns that every schema starts with.
enum BuiltInFact : FactId {
  kAlive,
  kPaused,
  kX,
  kY,
  kZ,
  kZone,
  kGroupAlive,
  kGroupSpawned,
  kStateTime,
  kBuiltInFactCount,
};

// The names and columns of one pack. It grows while the pack compiles and is
// immutable afterwards.
class Schema {
 public:
  // `archetypes` are all that the pack defines, and `bases` the one that each
  // extends, or kNoIndex. They form no cycle.
  explicit Schema(NameTable archetypes = {},
                  std::span<const ArchetypeId> bases = {});

  // A named fact must not be in its scope yet.
  FactId AddFact(FactInfo info);
  FactInfo& mutable_fact(FactId fact) { return facts_[fact]; }
  const FactInfo& fact(FactId fact) const { return facts_[fact]; }
  FactId fact_count() const { return static_cast<FactId>(facts_.size()); }

  // Gives a fact that type, and the columns that go with it.
  void MakePosition(FactId fact);
  // The column of a position's x, y or z.
  FactId AxisOf(FactId position, size_t axis) const {
    return axis == 0
               ? position
               : facts_[position].y_column + static_cast<FactId>(axis - 1);
  }

  // These return kNoIndex if there is no such fact.
  FactId Find(Scope scope, std::string_view name) const {
    return Find(scope, keys_.Find(name));
  }
  FactId Find(Scope scope, KeyId key) const {
    if (key >= uses_.size()) return kNoIndex;
    return scope == Scope::kWorld ? uses_[key].world : uses_[key].entity;
  }
  std::vector<std::string> FactNames(Scope scope) const;

  // Notes that dialogue reads or writes `name`, which need not be a fact.
  KeyId AddScriptKey(std::string_view name);
  bool IsScriptKey(KeyId key) const {
    return key < uses_.size() && uses_[key].script;
  }
  const NameTable& keys() const { return keys_; }

  SymbolId AddSymbol(std::string_view text) { return symbols_.Intern(text); }
  const NameTable& symbols() const { return symbols_; }

  SearchId AddSearch(Search search);
  std::span<const Search> searches() const { return searches_; }

  // Its name must be new.
  RelationId AddRelation(RelationInfo info);
  RelationInfo& mutable_relation(RelationId id) { return relations_[id]; }
  const RelationInfo& relation(RelationId id) const { return relations_[id]; }
  const NameTable& relation_names() const { return relation_names_; }

  // Beside x, the axis that lies on the ground: 1 for y, or 2 for z.
  size_t ground_axis() const { return ground_axis_; }
  void set_ground_axis(size_t axis) { ground_axis_ = axis; }

  const NameTable& archetypes() const { return archetypes_; }
  // These and all that extend them, however far removed. Sorted.
  std::vector<ArchetypeId> WithHeirs(std::vector<ArchetypeId> archetypes) const;
  void SetDefault(ArchetypeId archetype, FactId fact, float value);
  float Default(ArchetypeId archetype, FactId fact) const {
    const std::vector<float>& defaults = defaults_[fact];
    return archetype < defaults.size() ? defaults[archetype]
                                       : facts_[fact].initial;
  }

 private:
  struct KeyUses {
    FactId entity = kNoIndex;
    FactId world = kNoIndex;
    bool script = false;
  };

  KeyId InternKey(std::string_view name);

  NameTable archetypes_;
  std::vector<std::vector<ArchetypeId>> heirs_;  // By archetype.
  NameTable keys_;
  NameTable symbols_;
  std::vector<KeyUses> uses_;
  std::vector<FactInfo> facts_;
  // By fact, then by archetype; empty where no archetype sets the fact.
  std::vector<std::vector<float>> defaults_;
  std::vector<Search> searches_;
  NameTable relation_names_;
  std::vector<RelationInfo> relations_;
  size_t ground_axis_ = 1;
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_SCHEMA_H_
