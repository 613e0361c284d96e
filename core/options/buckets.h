#ifndef WITS_CORE_OPTIONS_BUCKETS_H_
#define WITS_CORE_OPTIONS_BUCKETS_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/facts/roster.h"

namespace wits {

// Rows sorted into numbered buckets, so that each bucket can be one batch.
class Buckets {
 public:
  explicit Buckets(size_t count)
      : rows_(count), cursors_(count), filled_(count / kWordBits + 1) {}

  void Add(uint32_t bucket, Row row) {
    Cursor& cursor = cursors_[bucket];
    if (cursor.next == cursor.end) [[unlikely]] {
      MakeRoom(bucket);
    }
    *cursor.next++ = row;
  }

  // Calls `use(bucket, rows)` in order for each that has rows, and empties it.
  // `use` may change `rows`, and add to later buckets.
  template <typename Use>
  void Drain(Use use) {
    for (uint32_t word = 0; word < filled_.size(); ++word) {
      while (filled_[word] != 0) {
        const uint32_t bucket =
            word * kWordBits + std::countr_zero(filled_[word]);
        filled_[word] &= filled_[word] - 1;
        Row* const end = std::exchange(cursors_[bucket], {}).next;
        use(bucket, std::span(rows_[bucket].data(), end));
      }
    }
  }

 private:
  static constexpr uint32_t kWordBits = 64;

  // Both are null while the bucket is empty.
  struct Cursor {
    Row* next = nullptr;
    Row* end = nullptr;
  };

  [[gnu::noinline]] void MakeRoom(uint32_t bucket) {
    std::vector<Row>& rows = rows_[bucket];
    const size_t used = cursors_[bucket].next == nullptr ? 0 : rows.size();
    if (used == rows.size()) rows.resize(2 * used + 16);
    cursors_[bucket] = {rows.data() + used, rows.data() + rows.size()};
    filled_[bucket / kWordBits] |= uint64_t{1} << bucket % kWordBits;
  }

  std::vector<std::vector<Row>> rows_;
  std::vector<Cursor> cursors_;
  std::vector<uint64_t> filled_;  // A bit for each bucket.
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_BUCKETS_H_
