#ifndef WITS_CORE_UTILITY_SCORER_H_
#define WITS_CORE_UTILITY_SCORER_H_

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "core/utility/program.h"
#include "core/utility/scored_lanes.h"

namespace wits {

// Finds the best behavior in each lane of one batch. A consideration can only
// lower a score, so a behavior leaves a lane as soon as it is behind there.
class Scorer {
 public:
  // The arguments must outlive the scorer.
  Scorer(std::span<const UtilityProgram::Behavior> behaviors,
         const Activities& activities, Batch& batch)
      : behaviors_(behaviors), activities_(activities), batch_(batch) {}

  // Offers each lane's best of `members`, and all that are contested. Call
  // once.
  void Propose(std::span<const Listing> members, Proposals& proposals);

  // In place of that: appends a weighing of `member` for each lane.
  void Weigh(const Listing& member, std::vector<Weighing>& weighings);

 private:
  // Leaves in `scored_` the lanes of `open` whose score is above their bar.
  void Score(OptionId id, const LaneSet& open, const float* bars);
  void Enter(OptionId id, const LaneSet& open, const float* bars);

  void BeginLeading();
  void Challenge(const Listing& member, const LaneSet& open);
  void OfferLeaders(Proposals& proposals) const;
  // Calls `use(lane, proposal)`.
  template <typename Use>
  void ForEachScored(const Listing& member, Use use) const;
  // With momentum, if the lane is running it.
  float ValueOf(OptionId id, size_t lane, float score) const;

  std::span<const UtilityProgram::Behavior> behaviors_;
  const Activities& activities_;
  Batch& batch_;
  ScoredLanes scored_;

  // By lane, once an uncontested behavior has a rival.
  bool leading_ = false;
  Lanes running_;  // The option that it runs on the lane's target.
  uint64_t running_options_ = 0;  // A bit for each, which many share.
  Lanes bars_;                    // What may take the lead.
  Lanes values_;                  // Of its leader; zero while there is none.
  Lanes scores_;
  std::array<const Listing*, kBatchSize> leaders_;
};

}  // namespace wits

#endif  // WITS_CORE_UTILITY_SCORER_H_
