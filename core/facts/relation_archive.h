#ifndef WITS_CORE_FACTS_RELATION_ARCHIVE_H_
#define WITS_CORE_FACTS_RELATION_ARCHIVE_H_

#include <span>

#include "absl/status/status.h"

#include "core/base/archive.h"
#include "core/facts/fact_table.h"
#include "core/facts/limits.h"

namespace wits {

// Saves every relation by name. `entities` are the rows of all of them, by id.
void SaveRelations(const FactTable& facts, std::span<const Row> entities,
                   ArchiveWriter& out);

// After the entities. A table that was shared goes to each member if it no
// longer is, and tables that are now shared merge, the newest entry winning.
absl::Status LoadRelations(CheckpointReader& in, const Limits& limits,
                           FactTable& facts);

}  // namespace wits

#endif  // WITS_CORE_FACTS_RELATION_ARCHIVE_H_
