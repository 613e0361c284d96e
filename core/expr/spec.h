#ifndef WITS_CORE_EXPR_SPEC_H_
#define WITS_CORE_EXPR_SPEC_H_

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/facts/schema.h"
#include "wits/messages.h"

namespace wits {

// The text of an expression. Empty text means that there is none.
struct ExprSpec {
  explicit operator bool() const { return !text.empty(); }
  SourcePos PosAt(size_t offset) const {
    return {pos.file, pos.line,
            pos.column + (verbatim ? static_cast<int>(offset) : 0)};
  }

  std::string text;
  SourcePos pos;
  bool verbatim = true;  // It stands at `pos` just so, on one line.
};

// A scalar whose type depends on where it is used.
struct Literal {
  Word word;
  Value value;  // What it reads as by itself.
};

// A number, or an expression in its place.
struct NumberSpec {
  double value = 0;
  ExprSpec is;
};

struct RangeSpec {
  float low = 0;
  float high = 1;
  SourcePos pos;
};

struct SearchSpec {
  std::vector<Word> archetypes;
  float within = kHuge;
  bool self = false;
  ExprSpec where;
};

// One or more entities, or a position. At most one of the two is given.
struct SelectionSpec {
  explicit operator bool() const { return is || search; }

  ExprSpec is;
  std::optional<SearchSpec> search;
  SourcePos pos;
};

struct FactSpec {
  Word name;
  Scope scope = Scope::kEntity;
  std::optional<FactType> type;
  std::optional<RangeSpec> range;
  std::optional<Literal> initial;
  std::vector<Word> values;
  bool constant = false;
  bool memory = false;
  ExprSpec is;
  ExprSpec per_second;
  std::optional<SearchSpec> search;
  bool broken = false;  // Already reported, so its uses are not.
};

struct RelationSpec {
  FactSpec value;  // Its name, type, range, values, `is` and `per_second`.
  ExprSpec initial;
  SelectionSpec each;
  Seconds forget = kNever;
  uint32_t keep = 32;
  bool shared = false;
};

struct ConstantSpec {
  struct Override {
    Word archetype;
    Literal value;
  };

  Word name;
  Literal value;
  std::vector<Override> overrides;
};

}  // namespace wits

#endif  // WITS_CORE_EXPR_SPEC_H_
