#ifndef WITS_SERVER_STUDIO_RECENT_H_
#define WITS_SERVER_STUDIO_RECENT_H_

#include <algorithm>
#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <utility>

namespace wits::studio {

// Keeps the few values that were last used. Thread safe.
template <typename Key, typename Value, size_t kMost>
class Recent {
 public:
  // Null if it is not kept.
  std::shared_ptr<Value> Get(const Key& key) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(kept_, key, &Kept::first);
    if (found == kept_.end()) return nullptr;
    kept_.splice(kept_.begin(), kept_, found);
    return found->second;
  }

  void Put(const Key& key, std::shared_ptr<Value> value) {
    const std::lock_guard lock(mutex_);
    kept_.remove_if([&](const Kept& each) { return each.first == key; });
    kept_.emplace_front(key, std::move(value));
    if (kept_.size() > kMost) kept_.pop_back();
  }

 private:
  using Kept = std::pair<Key, std::shared_ptr<Value>>;

  std::mutex mutex_;
  std::list<Kept> kept_;  // The last used first.
};

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_RECENT_H_
