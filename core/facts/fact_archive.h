#ifndef WITS_CORE_FACTS_FACT_ARCHIVE_H_
#define WITS_CORE_FACTS_FACT_ARCHIVE_H_

#include <algorithm>
#include <cstdint>
#include <span>

#include "absl/status/status.h"

#include "core/base/archive.h"
#include "core/facts/fact_table.h"
#include "core/facts/limits.h"

namespace wits {

// Saves entities, groups and every fact that was written, all by name. Equal
// sessions give equal bytes. `entities` are the rows of all of them, by id.
void SaveFacts(const FactTable& facts, std::span<const Row> entities,
               ArchiveWriter& out);

// Fills an empty table, whose schema may differ from the one that saved. A
// value that no longer fits its fact is set aside; one whose fact is gone is
// kept loose.
absl::Status LoadFacts(CheckpointReader& in, const Limits& limits,
                       FactTable& facts);

// Stands before an id that 32 bits cannot hold.
inline constexpr uint32_t kLongId = UINT32_MAX;

// A row is saved as its entity's id, and the world's as zero. Reading an id
// that the session lacks fails `in`.
inline void PutRow(const Roster& roster, Row row, ArchiveWriter& out) {
  const EntityId id = roster.id(row);
  out.Put<uint32_t>(static_cast<uint32_t>(std::min<EntityId>(id, kLongId)));
  if (id >= kLongId) out.Put<uint64_t>(id);
}
Row GetRow(const Roster& roster, CheckpointReader& in);

}  // namespace wits

#endif  // WITS_CORE_FACTS_FACT_ARCHIVE_H_
