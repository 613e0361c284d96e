#ifndef WITS_CORE_TACTICS_SPEC_H_
#define WITS_CORE_TACTICS_SPEC_H_

#include <vector>

#include "core/expr/spec.h"
#include "core/options/spec.h"

namespace wits {

struct ModifierSpec {
  Word name;
  ExprSpec when;
  NumberSpec weight{1};  // At least 0.
  bool after = false;
};

struct TacticSpec {
  OptionSpec option;
  float rank = 1;
  ExprSpec pick;
  std::vector<ModifierSpec> modifiers;
};

// One line of a character sheet.
struct SheetEntrySpec {
  Word tactic;
  NumberSpec weight{1};  // At least 0.
};

}  // namespace wits

#endif  // WITS_CORE_TACTICS_SPEC_H_
