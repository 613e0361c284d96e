#ifndef WITS_CORE_OPTIONS_WEIGHING_H_
#define WITS_CORE_OPTIONS_WEIGHING_H_

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/expr/batch.h"
#include "core/options/activities.h"
#include "core/options/proposals.h"

namespace wits {

// How one option fared for one NPC and target, as noted by the code that
// decided it.
struct Weighing {
  enum class Fate : uint8_t {
    // It was not offered.
    kNotEligible,  // By its `when`, its triggers or `can_begin`.
    kCooling,
    kScoresZero,
    kGivenUp,     // The target has failed too often.
    kDoneLately,  // Within the option's `revisit`.
    kNotAsked,    // The NPC was not open to it.
    // It was. Unless a place was refused, Proposals::Compare tells the rest.
    kOffered,
    kPutOff,  // The target failed, so the option's others come first.
    kClaimFull,
    kLimitFull,
    kNoPartners,
  };

  // Why one whom a role could have had did not take it.
  enum class Excuse : uint8_t {
    kNotFree,  // It is no NPC, is paused, or is in a state without options.
    kInJointAction,
    kBusy,
    kNotWanted,  // By the role's `when`.
    // These are about the option that it would run.
    kRankTooLow,
    kCooling,
    kNotEligible,
    kNoTarget,
    kNoRoom,  // In its claim or limit.
  };

  Row row = kNobody;
  Fate fate = Fate::kOffered;
  Proposal proposal;  // Unless it could be offered, only the option and target.
  Seconds until = 0;  // When its cooldown or its `retry` or `revisit` is over.
  std::vector<EntityId> holders;  // Of its full claim or limit.
  uint32_t room = 0;              // In that.
  // With kNoPartners: the role that was left short, and who did not take it.
  uint32_t role = 0;
  std::vector<std::pair<EntityId, Excuse>> excuses;
};

// All that went into one NPC's choice in one tick.
struct ChoiceRecord {
  Row row = kNobody;
  bool waits = false;  // It is busy, and this tick is not its turn to choose.
  std::vector<Weighing> weighings;
};

// The weighing of a proposal, if `record` is not null and is about `row`.
inline Weighing* FindWeighing(ChoiceRecord* record, Row row,
                              const Proposal& proposal) {
  if (record == nullptr || row != record->row) return nullptr;
  for (Weighing& weighing : record->weighings) {
    if (weighing.proposal.option == proposal.option &&
        weighing.proposal.target == proposal.target)
      return &weighing;
  }
  return nullptr;
}

// The lanes of a batch in which an option may start.
struct Screening {
  Screening(OptionId id, const Activities& activities, Batch& batch)
      : eligible(batch.Where(activities.options()[id].eligible)),
        ready(activities.options()[id].cooldown
                  ? activities.NotCooling(id, batch.selves(), eligible)
                  : eligible) {}

  // Appends a weighing for each lane, in order, and returns the first. Those
  // that are ready score zero until their chooser says otherwise.
  Weighing* Weigh(OptionId id, const Activities& activities, const Batch& batch,
                  std::vector<Weighing>& weighings) const {
    for (size_t lane = 0; lane < batch.size(); ++lane) {
      Weighing& weighing = weighings.emplace_back();
      weighing.row = batch.self(lane);
      weighing.proposal = {.option = id, .target = batch.target(lane)};
      if (ready.contains(lane)) {
        weighing.fate = Weighing::Fate::kScoresZero;
      } else if (eligible.contains(lane)) {
        weighing.fate = Weighing::Fate::kCooling;
        weighing.until = activities.ReadyAt(weighing.row, id);
      } else {
        weighing.fate = Weighing::Fate::kNotEligible;
      }
    }
    return &weighings[weighings.size() - batch.size()];
  }

  LaneSet eligible;
  LaneSet ready;  // And not cooling down.
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_WEIGHING_H_
