#ifndef WITS_CORE_FACTS_TICK_APPLIER_H_
#define WITS_CORE_FACTS_TICK_APPLIER_H_

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"

#include "core/base/archive.h"
#include "core/base/notices.h"
#include "core/facts/fact_table.h"
#include "core/facts/limits.h"
#include "core/facts/tick.h"
#include "core/facts/work.h"

namespace wits {

// A PassedLimit if `facts` is past a limit.
// `other_bytes` is what the rest of the session uses.
absl::Status CheckLimits(const FactTable& facts, const Limits& limits,
                         size_t other_bytes = 0);

// Writes a tick's removals, entities and facts into a table. Both forms of tick
// give the same table and the same notices.
class TickApplier {
 public:
  // The arguments must outlive the applier.
  TickApplier(FactTable& facts, Notices& notices, const Limits& limits)
      : facts_(facts), notices_(notices), limits_(limits) {}

  // Extends the names that columns refer to by number.
  absl::Status AddNames(std::span<const std::string> names);

  // A bad entity or fact is a notice. An error means a malformed column or a
  // passed limit; the table is then half written.
  absl::Status Apply(const Tick& tick);

  size_t bytes() const { return name_bytes_; }

  // Which undeclared keys have had their one notice.
  void Save(ArchiveWriter& out) const;
  // After the facts. Those that the pack no longer has are losses.
  void Load(CheckpointReader& in);

 private:
  using KeySet = absl::flat_hash_set<KeyId>;

  absl::Status ApplyEntity(const EntityUpdate& update);
  Row Admit(const EntityUpdate& update);
  absl::Status ApplyFacts(Row row, std::span<const NamedValue> values);

  void FindRows(std::span<const EntityId> ids);
  absl::Status CheckColumn(const FactColumn& column) const;
  void ApplyColumn(const FactColumn& column);
  void ApplySymbols(const FactColumn& column, KeyId key, FactId fact);
  template <typename T, typename Use>
  void ForEach(const FactColumn& column, const std::vector<T>& values, Use use);

  void ApplyFact(Row row, KeyId key, const Value& value);
  void ApplyLoose(Row row, KeyId key, const Value& value);
  void Complain(Row row, FactId fact, const Value& value, Written written);
  void NoticeUnknownEntities();
  void NoticeUndeclaredKeys();

  FactTable& facts_;
  Notices& notices_;
  const Limits& limits_;

  std::vector<std::string> names_;
  std::vector<SymbolId> pack_symbols_;  // By name; kNoIndex if it is none.
  size_t name_bytes_ = 0;
  std::vector<Row> rows_;  // Of the tick's `ids`.
  std::vector<EntityId> unknown_ids_;
  KeySet noticed_;
  KeySet orphaned_;  // Loaded with values, though this pack has no such fact.
  std::map<KeyId, EntityId>
      undeclared_;  // In this tick, and the lowest sender.
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_TICK_APPLIER_H_
