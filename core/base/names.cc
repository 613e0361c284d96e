#include "core/base/names.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>
#include <vector>

namespace wits {
namespace {

constexpr size_t kLongestSuggestion = 127;

// Insertions, deletions, replacements and swaps of neighbours. Gives up with
// some larger number once the answer must be above `limit`.
size_t EditDistance(std::string_view a, std::string_view b, size_t limit) {
  if (std::max(a.size(), b.size()) > kLongestSuggestion ||
      a.size() > b.size() + limit || b.size() > a.size() + limit) {
    return limit + 1;
  }
  std::array<std::array<uint8_t, kLongestSuggestion + 1>, 3> rows;
  std::iota(rows[0].begin(), rows[0].end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i - 1) % 3];
    uint8_t least = row[0] = static_cast<uint8_t>(i);
    for (size_t j = 1; j <= b.size(); ++j) {
      const char x = ToLower(a[i - 1]);
      const char y = ToLower(b[j - 1]);
      int cost = std::min(
          {above[j] + 1, row[j - 1] + 1, above[j - 1] + (x == y ? 0 : 1)});
      if (i > 1 && j > 1 && x == ToLower(b[j - 2]) && y == ToLower(a[i - 2])) {
        cost = std::min(cost, rows[(i - 2) % 3][j - 2] + 1);
      }
      row[j] = static_cast<uint8_t>(cost);
      least = std::min(least, row[j]);
    }
    if (least > limit) return least;
  }
  return rows[a.size() % 3][b.size()];
}

}  // namespace

uint32_t NameTable::Intern(std::string_view name) {
  if (2 * names_.size() >= slots_.size()) Grow();
  const uint32_t hash = HashOf(name);
  Slot& slot = slots_[SlotOf(name, hash)];
  if (slot.index == kNoIndex) {
    slot = {hash, size()};
    names_.emplace_back(name);
  }
  return slot.index;
}

void NameTable::Grow() {
  std::vector<Slot> slots(std::max<size_t>(8, 2 * slots_.size()));
  const size_t mask = slots.size() - 1;
  for (const Slot& slot : slots_) {
    if (slot.index == kNoIndex) continue;
    size_t at = slot.hash & mask;
    while (slots[at].index != kNoIndex) at = (at + 1) & mask;
    slots[at] = slot;
  }
  slots_ = std::move(slots);
}

const std::string* NearestName(std::string_view name,
                               std::span<const std::string> candidates) {
  const std::string* nearest = nullptr;
  size_t limit = std::clamp<size_t>((name.size() + 1) / 3, 1, 4);
  for (const std::string& candidate : candidates) {
    const size_t distance = EditDistance(name, candidate, limit);
    if (distance == 0 || distance > limit || distance >= name.size()) continue;
    nearest = &candidate;
    limit = distance - 1;
    if (limit == 0) break;
  }
  return nearest;
}

std::string DidYouMean(const std::string* nearest) {
  return nearest ? Cat("; did you mean ", Quoted(*nearest), "?") : "";
}

std::string DidYouMean(std::string_view name,
                       std::span<const std::string> candidates) {
  return DidYouMean(NearestName(name, candidates));
}

}  // namespace wits
