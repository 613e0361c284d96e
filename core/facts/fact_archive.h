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

// The part of that for one fact: how many of `rows` have it written, and then
// each of those, with its value.
void SaveFact(const FactTable& facts, FactId fact, std::span<const Row> rows,
              ArchiveWriter& out);

// Fills an empty table, whose schema may differ from the one that saved. A
// value that no longer fits its fact is set aside; one whose fact is gone is
// kept loose.
absl::Status LoadFacts(CheckpointReader& in, const Limits& limits,
                       FactTable& facts);

// A row is saved as its entity's id, and the world's as zero. Reading an id
// that the session lacks fails `in`.
inline void PutRow(const Roster& roster, Row row, ArchiveWriter& out) {
  out.PutId(roster.id(row));
}
Row GetRow(const Roster& roster, CheckpointReader& in);

}  // namespace wits

#endif  // WITS_CORE_FACTS_FACT_ARCHIVE_H_
