#ifndef WITS_CORE_FACTS_FACT_ARCHIVE_H_
#define WITS_CORE_FACTS_FACT_ARCHIVE_H_

#include "absl/status/status.h"

#include "core/base/archive.h"
#include "core/facts/fact_table.h"
#include "core/facts/limits.h"

namespace wits {

// Saves entities, groups and every fact that was written, all by name. Equal
// sessions give equal bytes.
void SaveFacts(const FactTable& facts, ArchiveWriter& out);

// Fills an empty table, whose schema may differ from the one that saved. A
// value that no longer fits its fact is dropped; one whose fact is gone is kept
// loose.
absl::Status LoadFacts(ArchiveReader& in, const Limits& limits,
                       FactTable& facts);

// A row is saved as its entity's id, and the world's as zero. Reading an id
// that the session lacks fails `in`.
void PutRow(const Roster& roster, Row row, ArchiveWriter& out);
Row GetRow(const Roster& roster, ArchiveReader& in);

}  // namespace wits

#endif  // WITS_CORE_FACTS_FACT_ARCHIVE_H_
