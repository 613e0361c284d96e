#include "core/pack/nearest_line.h"

#include <cstdint>

#include "core/base/hash.h"
#include "core/base/text.h"

namespace wits {

NearestLine::Pairs NearestLine::PairsOf(std::string_view text) {
  Pairs pairs;
  uint8_t last = 0;
  for (const char c : text) {
    const auto next = static_cast<uint8_t>(ToLower(c));
    pairs.set(Mix(last, next) % pairs.size());
    last = next;
  }
  return pairs;
}

const EntrySpec* NearestLine::To(std::string_view key, std::string_view text) {
  constexpr size_t kMostComparisons = 10'000'000;
  comparisons_ += lines_.entries.size();
  if (comparisons_ > kMostComparisons) return nullptr;
  for (size_t i = prints_.size(); i < lines_.entries.size(); ++i) {
    prints_.push_back({PairsOf(lines_.entries[i]->key.text),
                       PairsOf(lines_.entries[i]->text.text)});
  }
  const auto likeness = [](const Pairs& a, const Pairs& b) {
    return static_cast<double>((a & b).count()) /
           static_cast<double>((a | b).count() + 1);
  };
  const Prints lost = {PairsOf(key), PairsOf(text)};
  const EntrySpec* nearest = nullptr;
  double best = -1;
  for (size_t i = 0; i < prints_.size(); ++i) {
    if (!lines_.entries[i]->is_line()) continue;
    const double score = likeness(lost.key, prints_[i].key) +
                         2 * likeness(lost.text, prints_[i].text);
    if (score <= best) continue;
    best = score;
    nearest = lines_.entries[i];
  }
  return nearest;
}

}  // namespace wits
