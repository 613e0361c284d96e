#ifndef WITS_CORE_BRAIN_PROGRAM_H_
#define WITS_CORE_BRAIN_PROGRAM_H_

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/names.h"
#include "core/brain/repertoire.h"
#include "core/effects/program.h"
#include "core/entry/program.h"
#include "core/expr/program.h"

namespace wits {

using StateId = uint32_t;
using ExitId = uint32_t;

struct Exit {
  NodeId when = kTrueNode;
  StateId go = kNoIndex;
  Effects effects;
  // The event by which it holds, and whether there is one.
  NodeId event = kNoEventNode;
  NodeId by_event = kFalseNode;
  bool keeps_event = false;  // Something that follows from it reads that.
};

// One state of one archetype's brain.
struct State {
  enum class Kind : uint8_t { kResting, kDecision, kEntry };

  Kind kind = Kind::kResting;
  std::string name;  // Empty for the only state of an NPC that has no brain.
  Effects effects;
  // By its own effects, or those of anything that a decision passes on to.
  bool reaches_others = false;
  NodeId event = kNoEventNode;  // The one that it keeps while it lasts.

  // Each tick the first of these that applies is taken, but one of the last
  // that holds by an event comes before `done` and `failed`.
  std::vector<ExitId> brain_exits;
  ExitId done = kNoIndex;
  ExitId failed = kNoIndex;
  std::vector<ExitId> exits;  // Of a decision state: its branches.

  Repertoire repertoire;
  // How often a busy NPC looks for something better. Zero is every tick.
  Amount every;
  ArenaId arena = kNoIndex;  // Of an entry state; none means the NPC's own.
};

struct BrainProgram {
  struct Brain {
    StateId start = kNoIndex;  // None for an archetype that is no NPC.
    NameMap<StateId> states;
    float rank = 1;
  };

  // A decision state comes before every state that it leads to.
  std::vector<State> states;
  std::vector<Exit> exits;
  std::vector<Brain> by_archetype;
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_PROGRAM_H_
