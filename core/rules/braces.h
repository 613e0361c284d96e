#ifndef WITS_CORE_RULES_BRACES_H_
#define WITS_CORE_RULES_BRACES_H_

#include <string_view>

namespace wits {

// A stretch of a line's text.
struct TextPiece {
  std::string_view text;
  bool in_braces = false;  // Which are not part of `text`.
};

// Takes the next piece off `rest`, which must not be empty. "{{x}}" gives the
// plain text "{x}", and a brace without a partner is plain text too.
TextPiece TakePiece(std::string_view& rest);

}  // namespace wits

#endif  // WITS_CORE_RULES_BRACES_H_
