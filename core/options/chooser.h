#ifndef WITS_CORE_OPTIONS_CHOOSER_H_
#define WITS_CORE_OPTIONS_CHOOSER_H_

#include <optional>
#include <span>
#include <vector>

#include "core/expr/batch.h"
#include "core/expr/kernels.h"
#include "core/options/activities.h"
#include "core/options/proposals.h"
#include "core/options/weighing.h"

namespace wits {

// An option as one state lists it.
struct Listing {
  OptionId option;
  uint32_t place;  // In the list or sheet that named it.
  Amount weight;   // A sheet's, or else the behavior's own.
};

// Options of one state that have the same kind, priority and targets, so that
// they share their batches.
struct Offering {
  Option::Kind kind;
  float priority;
  std::optional<Targets> targets;
  // Unless this holds no member can start, so no target needs to be listed.
  NodeId worthwhile = kFalseNode;
  // Its one member must see an NPC's targets side by side, whoever the NPC is.
  bool weighed = false;
  std::vector<Listing> members;
};

// One way to choose, which is all that a kind of option has to itself. A lane
// of a batch is an NPC and one of its targets.
class Chooser {
 public:
  virtual ~Chooser() = default;

  // Offers what could still win.
  virtual void Propose(std::span<const Listing> members,
                       const Activities& activities, Batch& batch,
                       Proposals& proposals) const = 0;
  // In place of that, for one option: appends a weighing for each lane.
  virtual void Weigh(const Listing& member, const Activities& activities,
                     Batch& batch, std::vector<Weighing>& weighings) const = 0;
  // For a partner, who has been given the option and only picks a target: how
  // good each lane's is. NaN rules one out.
  virtual void Rate(OptionId id, Batch& batch, Lanes& ratings) const = 0;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_CHOOSER_H_
