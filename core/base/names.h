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

namespace wits {

// An index that refers to nothing.
inline constexpr uint32_t kNoIndex = UINT32_MAX;

struct HashOfName {
  using is_transparent = void;
  size_t operator()(std::string_view name) const {
    return HashIgnoringCase(name);
  }
};

struct SameName {
  using is_transparent = void;
  bool operator()(std::string_view a, std::string_view b) const {
    return a == b || EqualsIgnoringCase(a, b);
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
    const auto found = indexes_.find(name);
    return found == indexes_.end() ? kNoIndex : found->second;
  }
  bool Contains(std::string_view name) const { return Find(name) != kNoIndex; }

  const std::string& operator[](uint32_t index) const { return names_[index]; }
  std::span<const std::string> names() const { return names_; }
  uint32_t size() const { return static_cast<uint32_t>(names_.size()); }

 private:
  std::vector<std::string> names_;
  NameMap<uint32_t> indexes_;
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
