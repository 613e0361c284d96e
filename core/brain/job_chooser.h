#ifndef WITS_CORE_BRAIN_JOB_CHOOSER_H_
#define WITS_CORE_BRAIN_JOB_CHOOSER_H_

#include <span>
#include <vector>

#include "core/options/chooser.h"

namespace wits {

// Offers a state's own job, which any option beats.
class JobChooser final : public Chooser {
 public:
  void Propose(std::span<const Listing> members, const Activities& activities,
               Batch& batch, Proposals& proposals) const override {
    const OptionId job = members[0].option;
    for (size_t lane = 0; lane < batch.size(); ++lane) {
      proposals.Offer(batch.self(lane), activities.options()[job],
                      {.option = job, .target = batch.target(lane)});
    }
  }

  void Weigh(const Listing& member, const Activities& /*activities*/,
             Batch& batch, std::vector<Weighing>& weighings) const override {
    for (size_t lane = 0; lane < batch.size(); ++lane) {
      weighings.push_back({.row = batch.self(lane),
                           .proposal = {.option = member.option,
                                        .target = batch.target(lane)}});
    }
  }

  void Rate(OptionId /*id*/, Batch& batch, Lanes& ratings) const override {
    Fill(0, batch.size(), ratings.data());
  }
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_JOB_CHOOSER_H_
