#ifndef WITS_CORE_TACTICS_PROGRAM_H_
#define WITS_CORE_TACTICS_PROGRAM_H_

#include <cstdint>
#include <span>
#include <vector>

#include "core/options/activities.h"
#include "core/options/candidates.h"
#include "core/options/option.h"
#include "core/options/proposals.h"
#include "core/options/weighing.h"
#include "core/tactics/spec.h"

namespace wits {

// Tactics that one archetype may draw in one state, at one priority.
struct TacticSet {
  struct Member {
    OptionId option;
    uint32_t place;  // In the sheet or list that named it.
    float weight;    // Above zero.
  };

  std::vector<TargetGroup<Member>> groups;
};

// The compiled tactics of one pack.
class TacticProgram {
 public:
  struct Tactic {
    float rank;
    NodeId pick;
  };

  // Adds the tactics to `options`.
  static TacticProgram Compile(std::span<const TacticSpec> specs,
                               OptionTable& options, ExprCompiler& compiler);

  const Tactic& operator[](OptionId id) const { return tactics_[id - first_]; }

  // Offers each eligible tactic of `set`, for each of `npcs` and each target.
  void Propose(const TacticSet& set, std::span<const Row> npcs,
               const Activities& activities, Candidates& candidates,
               Proposals& proposals) const;
  // Draws for one tactic, and appends a weighing for each lane.
  void Weigh(const TacticSet::Member& member, const Activities& activities,
             Batch& batch, std::vector<Weighing>& weighings) const;

 private:
  // Calls `use(lane, proposal)` for each of `lanes`.
  template <typename Use>
  void Draw(const TacticSet::Member& member, const Option& option, Batch& batch,
            const LaneSet& lanes, Use use) const;

  OptionId first_ = 0;
  std::vector<Tactic> tactics_;
};

}  // namespace wits

#endif  // WITS_CORE_TACTICS_PROGRAM_H_
