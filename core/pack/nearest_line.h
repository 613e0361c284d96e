#ifndef WITS_CORE_PACK_NEAREST_LINE_H_
#define WITS_CORE_PACK_NEAREST_LINE_H_

#include <bitset>
#include <cstddef>
#include <string_view>
#include <vector>

#include "core/rules/line_keys.h"

namespace wits {

// Finds the line that a lost key most likely stood for.
class NearestLine {
 public:
  // `lines` must outlive this object.
  explicit NearestLine(const KeyedLines& lines) : lines_(lines) {}

  // `text` is what that line said, if it is known. Null if there are no lines,
  // or a flood of lost keys has used up the time set aside.
  const EntrySpec* To(std::string_view key, std::string_view text);

 private:
  // The pairs of neighbouring bytes in a text, hashed.
  using Pairs = std::bitset<512>;
  struct Prints {
    Pairs key;
    Pairs text;
  };

  static Pairs PairsOf(std::string_view text);

  const KeyedLines& lines_;
  std::vector<Prints> prints_;  // Empty until they are needed.
  size_t comparisons_ = 0;
};

}  // namespace wits

#endif  // WITS_CORE_PACK_NEAREST_LINE_H_
