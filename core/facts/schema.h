#ifndef WITS_CORE_FACTS_SCHEMA_H_
#define WITS_CORE_FACTS_SCHEMA_H_

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/names.h"

namespace wits {

using FactId = uint32_t;       // A column.
using KeyId = uint32_t;        // A name that facts and contexts go by.
using SymbolId = uint32_t;     // Zero is the empty symbol.
using ArchetypeId = uint32_t;  // kNoIndex for one that the pack lacks.
using SearchId = uint32_t;

// Every value is a float: a bool is 0 or 1, a symbol its id and an entity its
// row. NaN is "unknown".
inline constexpr float kUnknown = std::numeric_limits<float>::quiet_NaN();
inline constexpr float kHuge = std::numeric_limits<float>::max();

enum class FactType : uint8_t { kNumber, kBool, kSymbol, kEntity, kEntities };

// "a number", "an entity".
std::string_view Describe(FactType type);

enum class Scope : uint8_t { kEntity, kWorld };

// Each fact has one writer, so that snapshots and deltas agree.
enum class Writer : uint8_t {
  kGame,
  kConstant,    // An archetype's `set`.
  kMemory,      // Brains and contexts, and perhaps `per_second` too.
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
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_SCHEMA_H_
