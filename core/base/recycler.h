#ifndef WITS_CORE_BASE_RECYCLER_H_
#define WITS_CORE_BASE_RECYCLER_H_

#include <cstddef>
#include <utility>
#include <vector>

namespace wits {

// Whether a buffer is far larger than this tick needed. A match's first tick
// gives an order to everyone, and few later ones do.
inline bool IsOversized(size_t capacity, size_t needed) {
  return capacity > 16 * needed + 1024;
}

// Keeps one tick's answers for the next to fill in, so that their text needs no
// new memory.
template <typename T>
class Recycler {
 public:
  // Empties `items`.
  void Reclaim(std::vector<T>& items) {
    if (IsOversized(spare_.capacity(), items.size())) spare_ = std::vector<T>();
    for (T& item : items) spare_.push_back(std::move(item));
    const bool oversized = IsOversized(items.capacity(), items.size());
    items.clear();
    if (oversized) items.shrink_to_fit();
  }

  // Adds an item to `items`. It may hold anything.
  T& Append(std::vector<T>& items) {
    if (spare_.empty()) return items.emplace_back();
    items.push_back(std::move(spare_.back()));
    spare_.pop_back();
    return items.back();
  }

 private:
  std::vector<T> spare_;
};

}  // namespace wits

#endif  // WITS_CORE_BASE_RECYCLER_H_
