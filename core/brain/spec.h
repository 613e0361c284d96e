#ifndef WITS_CORE_BRAIN_SPEC_H_
#define WITS_CORE_BRAIN_SPEC_H_

#include <optional>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/effects/spec.h"
#include "core/expr/spec.h"
#include "core/options/spec.h"
#include "core/tactics/spec.h"

namespace wits {

// An exit, or a branch of a decision.
struct ExitSpec {
  ExprSpec when;  // Empty means always.
  Word go;        // Empty only after a mistake.
  EffectsSpec effects;
};

struct StateSpec {
  Word name;
  EffectsSpec effects;
  std::optional<std::vector<ExitSpec>> decide;

  // `entry: NAME` names an arena; `entry: true` leaves the text empty.
  std::optional<Word> entry;

  Word job;
  SelectionSpec target;
  std::optional<Seconds> retry;
  std::vector<ParamSpec> params;
  std::vector<Word> behaviors;
  bool sheet = false;  // `tactics: sheet`
  std::vector<Word> tactics;

  std::vector<ExitSpec> exits;
  std::optional<ExitSpec> done;
  std::optional<ExitSpec> failed;
};

struct BrainSpec {
  Word name;
  Word start;  // Empty means the first state.
  std::vector<ExitSpec> exits;
  std::vector<StateSpec> states;
};

// With `extends` already applied.
struct ArchetypeSpec {
  Word name;
  float rank = 1;
  NumberSpec every;
  std::vector<Word> behaviors;
  std::vector<SheetEntrySpec> sheet;
  Word brain;
  // Each replaces the brain's state of that name, or is added to it.
  std::vector<StateSpec> states;
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_SPEC_H_
