#ifndef WITS_CORE_EXPR_LANE_STORE_H_
#define WITS_CORE_EXPR_LANE_STORE_H_

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include "core/expr/lane_set.h"

namespace wits {

// Room for one batch's results. They lie end to end, so that a batch of a few
// lanes touches little memory.
template <typename T>
class LaneStore {
 public:
  // For at most kBatchSize values, rounded up to whole vectors.
  T* Take(size_t count) {
    const size_t size = (count + kVector - 1) / kVector * kVector;
    if (used_ + size > kBlockSize) NextBlock();
    used_ += size;
    return block_ + (used_ - size);
  }

  // Keeps the memory.
  void Clear() {
    next_block_ = 0;
    used_ = kBlockSize;
  }

 private:
  static constexpr size_t kVector = 16;
  static constexpr size_t kBlockSize = 8 * kBatchSize;
  struct alignas(kVector * sizeof(T)) Block : std::array<T, kBlockSize> {};

  void NextBlock() {
    if (next_block_ == blocks_.size()) {
      blocks_.push_back(std::make_unique<Block>());
    }
    block_ = blocks_[next_block_++]->data();
    used_ = 0;
  }

  std::vector<std::unique_ptr<Block>> blocks_;
  size_t next_block_ = 0;
  T* block_ = nullptr;
  size_t used_ = kBlockSize;  // Of `block_`.
};

}  // namespace wits

#endif  // WITS_CORE_EXPR_LANE_STORE_H_
