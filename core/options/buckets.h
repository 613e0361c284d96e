#ifndef WITS_CORE_OPTIONS_BUCKETS_H_
#define WITS_CORE_OPTIONS_BUCKETS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/facts/roster.h"

namespace wits {

// Rows sorted into numbered buckets, so that each bucket can be one batch.
class Buckets {
 public:
  explicit Buckets(size_t count) : rows_(count) {}

  void Add(uint32_t bucket, Row row) { rows_[bucket].push_back(row); }

  // Calls `use(bucket, rows)` in order for each that has rows, and empties it.
  // `use` may change `rows`, and add to later buckets.
  template <typename Use>
  void Drain(Use use) {
    for (uint32_t bucket = 0; bucket < rows_.size(); ++bucket) {
      if (rows_[bucket].empty()) continue;
      use(bucket, rows_[bucket]);
      rows_[bucket].clear();
    }
  }

 private:
  std::vector<std::vector<Row>> rows_;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_BUCKETS_H_
