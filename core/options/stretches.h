#ifndef WITS_CORE_OPTIONS_STRETCHES_H_
#define WITS_CORE_OPTIONS_STRETCHES_H_

#include <algorithm>
#include <cstddef>
#include <span>

#include "core/facts/roster.h"

namespace wits {

// Calls `use` for each stretch of `rows`, which are sorted. Every bucket reads
// here and there in the same columns; within a stretch those stay in the cache.
template <typename Use>
void ForEachStretch(std::span<const Row> rows, Use use) {
  constexpr size_t kMostRows = 4096;
  const size_t stretches = rows.size() / kMostRows + 1;
  const size_t size = rows.size() / stretches + 1;
  for (size_t first = 0; first < rows.size(); first += size) {
    use(rows.subspan(first, std::min(size, rows.size() - first)));
  }
}

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_STRETCHES_H_
