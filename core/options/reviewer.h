#ifndef WITS_CORE_OPTIONS_REVIEWER_H_
#define WITS_CORE_OPTIONS_REVIEWER_H_

#include <array>
#include <span>
#include <vector>

#include "core/expr/batch.h"
#include "core/options/activities.h"
#include "core/options/buckets.h"
#include "core/options/endings.h"
#include "core/options/order_book.h"
#include "core/options/target_history.h"

namespace wits {

// Looks over what is running before anything is proposed, and finds the few
// options and steps that are over or need another modifier.
class Reviewer {
 public:
  // The arguments must outlive the reviewer.
  Reviewer(Activities& activities, TargetHistory& history, Endings& endings,
           const OrderBook& orders, Batch& batch)
      : activities_(activities),
        history_(history),
        endings_(endings),
        orders_(orders),
        batch_(batch),
        running_(activities.options().size()) {}

  // An option that can end without effects does, and `outcomes`, which is by
  // row, says how. The others are added to the endings.
  void Review(std::span<const Row> npcs, std::span<Outcome> outcomes);

  // Those of the last review whose order is to show another modifier.
  std::span<const Row> modified() const { return modified_; }

 private:
  // How the steps of a batch have ended, other than by a report.
  struct StepEnds {
    LaneSet done;
    LaneSet failed;
    LaneSet lost;
  };

  StepEnds ReviewSteps(const Option& option, std::span<const Target> targets);
  // The lanes of the batch in which nothing has happened, as in most.
  LaneSet Undisturbed(const Option& option);
  Ending EndingOf(const Option& option, size_t lane, const StepEnds& steps);
  bool HasLostTarget(const Option& option, size_t lane);
  void ReviewLane(const Option& option, size_t lane, const StepEnds& steps,
                  Outcome& outcome);

  Activities& activities_;
  TargetHistory& history_;
  Endings& endings_;
  const OrderBook& orders_;
  Batch& batch_;
  Buckets running_;  // By option.
  std::vector<Row> modified_;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_REVIEWER_H_
