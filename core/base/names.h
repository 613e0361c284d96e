#ifndef WITS_CORE_BASE_NAMES_H_
#define WITS_CORE_BASE_NAMES_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/base/words.h"

namespace wits {

// An index that refers to nothing.
inline constexpr uint32_t kNoIndex = UINT32_MAX;

// Only for tables, so unlike those of hash.h it may change.
struct HashOfName {
  using is_transparent = void;
  size_t operator()(std::string_view name) const {
    // This makes both cases of a letter alike, and some signs too.
    const auto step = [](uint64_t hash, uint64_t word) {
      hash = (hash ^ (word | 0x20 * kEachByte)) * 0x9E3779B97F4A7C15;
      return hash ^ hash >> 32;
    };
    uint64_t hash = name.size();
    for (size_t i = 0; i + 8 < name.size(); i += 8) {
      hash = step(hash, WordAt(&name[i]));
    }
    return step(step(hash, LastWord(name)), 0);
  }
};

struct SameName {
  using is_transparent = void;
  bool operator()(std::string_view a, std::string_view b) const {
    return EqualsIgnoringCase(a, b);
  }
};

// A map whose keys ignore letter case. Its order differs from run to run.
template <typename T>
using NameMap = absl::flat_hash_map<std::string, T, HashOfName, SameName>;

// Numbers names from zero, ignoring letter case and keeping the first spelling.
class NameTable {
 public:
  uint32_t Intern(std::string_view name);

  // Returns kNoIndex for an unknown name.
  uint32_t Find(std::string_view name) const {
    return slots_.empty() ? kNoIndex : slots_[SlotOf(name, HashOf(name))].index;
  }
  bool Contains(std::string_view name) const { return Find(name) != kNoIndex; }

  const std::string& operator[](uint32_t index) const { return names_[index]; }
  std::span<const std::string> names() const { return names_; }
  uint32_t size() const { return static_cast<uint32_t>(names_.size()); }

 private:
  struct Slot {
    uint32_t hash = 0;
    uint32_t index = kNoIndex;
  };

  static uint32_t HashOf(std::string_view name) {
    return static_cast<uint32_t>(HashOfName()(name));
  }

  // The name's, or else the free one that it would take.
  size_t SlotOf(std::string_view name, uint32_t hash) const {
    const size_t mask = slots_.size() - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
      const Slot& slot = slots_[at];
      if (slot.index == kNoIndex ||
          (slot.hash == hash && EqualsIgnoringCase(names_[slot.index], name))) {
        return at;
      }
    }
  }

  void Grow();

  std::vector<std::string> names_;
  // A NameMap would hold each name again. The size is a power of two.
  std::vector<Slot> slots_;
};

// The candidate that `name` most likely misspells, or null if none is close.
const std::string* NearestName(std::string_view name,
                               std::span<const std::string> candidates);

// "; did you mean 'x'?" for the nearest name, or nothing if there is none.
std::string DidYouMean(const std::string* nearest);
std::string DidYouMean(std::string_view name,
                       std::span<const std::string> candidates);

}  // namespace wits

#endif  // WITS_CORE_BASE_NAMES_H_
