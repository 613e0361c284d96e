#ifndef WITS_CORE_RULES_PREFETCH_H_
#define WITS_CORE_RULES_PREFETCH_H_

#include <cstddef>

namespace wits {

// Starts to bring `object` into the cache. With thousands of rules, a query
// spends most of its time waiting for memory, so it helps to wait for several
// things at once.
template <typename T>
void Prefetch(const T& object) {
  constexpr size_t kCacheLine = 64;
  const auto* bytes = reinterpret_cast<const char*>(&object);
  for (size_t i = 0; i < sizeof(T); i += kCacheLine) {
    __builtin_prefetch(bytes + i);
  }
}

}  // namespace wits

#endif  // WITS_CORE_RULES_PREFETCH_H_
