#ifndef WITS_CORE_EFFECTS_SPEC_H_
#define WITS_CORE_EFFECTS_SPEC_H_

#include <vector>

#include "core/base/diagnostics.h"
#include "core/expr/spec.h"

namespace wits {

struct AssignmentSpec {
  // Such as "ammo", "world.alarm", "target.stock" or "liking(target)".
  Word fact;
  ExprSpec value;
};

struct SignalSpec {
  Word name;         // Empty means no signal.
  SelectionSpec to;  // Empty means the rest of the group.
  std::vector<AssignmentSpec> facts;
};

struct SpawnSpec {
  Word arena;
  Word archetype;
  Word group;  // Empty means a new one.
  NumberSpec count{1};
  std::vector<AssignmentSpec> set;
};

// What happens at one point in the life of a state, an option or a step.
struct EffectsSpec {
  std::vector<AssignmentSpec> set;
  Word say;
  SignalSpec signal;
  std::vector<SpawnSpec> spawns;
};

}  // namespace wits

#endif  // WITS_CORE_EFFECTS_SPEC_H_
