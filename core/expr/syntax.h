#ifndef WITS_CORE_EXPR_SYNTAX_H_
#define WITS_CORE_EXPR_SYNTAX_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/expr/spec.h"

namespace wits {

// An expression as written.
struct Syntax {
  enum class Kind : uint8_t {
    kNumber,
    kSymbol,    // 'text'
    kName,      // text
    kMember,    // parts[0].text
    kCall,      // text(parts...)
    kOperator,  // text, in lower case, on one or two parts
    kList,      // [parts...]
  };

  bool IsName(std::string_view name) const {
    return kind == Kind::kName && EqualsIgnoringCase(text, name);
  }

  bool IsCall(std::string_view name) const {
    return kind == Kind::kCall && EqualsIgnoringCase(text, name);
  }
  // Its parts, less a first one that names a relation or an arena.
  std::span<const Syntax> operands() const {
    const bool named = IsCall("known") || IsCall("age") || IsCall("active");
    return std::span(parts).subspan(named && !parts.empty() ? 1 : 0);
  }

  Kind kind = Kind::kNumber;
  size_t offset = 0;  // In the expression's text.
  std::string text;
  double number = 0;
  std::vector<Syntax> parts;
  // Of a name, a call or a member: where all of it starts and ends.
  size_t begin = 0;
  size_t end = 0;
};

// Reports the first mistake and returns nothing if the text does not parse.
std::optional<Syntax> ParseExpression(const ExprSpec& spec,
                                      Diagnostics& diagnostics);

// Whether an expression can refer to something called `name`.
bool IsIdentifier(std::string_view name);

}  // namespace wits

#endif  // WITS_CORE_EXPR_SYNTAX_H_
