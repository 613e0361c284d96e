#ifndef WITS_CORE_OPTIONS_RUNNING_BATCHES_H_
#define WITS_CORE_OPTIONS_RUNNING_BATCHES_H_

#include <algorithm>
#include <array>
#include <span>

#include "core/expr/batch.h"
#include "core/options/activities.h"
#include "core/options/buckets.h"

namespace wits {

// Empties `by_option`, and calls `use(option, targets)` for each batch of NPCs
// that run the same one. Their lanes have what the option means by `target`.
template <typename Use>
void ForEachRunningBatch(Buckets& by_option, const Activities& activities,
                         Batch& batch, Use use) {
  std::array<Target, kBatchSize> targets;
  by_option.Drain([&](OptionId id, std::span<const Row> rows) {
    const Option& option = activities.options()[id];
    for (size_t first = 0; first < rows.size(); first += kBatchSize) {
      const size_t count = std::min(kBatchSize, rows.size() - first);
      for (size_t lane = 0; lane < count; ++lane) {
        const Row row = rows[first + lane];
        targets[lane] = option.has_plan ? activities.SubjectOf(row)
                                        : activities[row].target;
      }
      batch.Reset({&rows[first], count}, {targets.data(), count});
      use(option, std::span<const Target>(targets.data(), count));
    }
  });
}

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_RUNNING_BATCHES_H_
