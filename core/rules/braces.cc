#include "core/rules/braces.h"

#include <algorithm>

namespace wits {

TextPiece TakePiece(std::string_view& rest) {
  const std::string_view all = rest;
  const size_t opening = all.starts_with("{{")  ? 2
                         : all.starts_with('{') ? 1
                                                : 0;
  if (opening > 0) {
    const size_t end = std::min(all.find_first_of("{}", opening), all.size());
    if (all.substr(end).starts_with(opening == 2 ? "}}" : "}")) {
      rest.remove_prefix(end + opening);
      return opening == 2 ? TextPiece{all.substr(1, end)}
                          : TextPiece{all.substr(1, end - 1), true};
    }
  }
  const std::string_view plain = all.substr(0, all.find('{', 1));
  rest.remove_prefix(plain.size());
  return {plain};
}

}  // namespace wits
