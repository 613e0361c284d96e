#ifndef WITS_CORE_OPTIONS_RUNNER_H_
#define WITS_CORE_OPTIONS_RUNNER_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/tick_stats.h"
#include "core/expr/batch.h"
#include "core/facts/say.h"
#include "core/options/activities.h"
#include "core/options/buckets.h"
#include "core/options/failures.h"
#include "core/options/order_book.h"
#include "core/options/proposals.h"

namespace wits {

// Takes options through their life: starts them, draws their modifiers, ends
// them, and turns each change into an order.
class OptionRunner {
 public:
  // The arguments must outlive the runner.
  OptionRunner(Activities& activities, Failures& failures, OrderBook& orders,
               Batch& batch);

  // Before anything is proposed: ends the options of `npcs` that are over, and
  // writes how into `outcomes`, which is indexed by row.
  void Review(std::span<const Row> npcs, std::span<Outcome> outcomes);

  // Before Adopt: if the NPC goes on with its option, it gets a new order for
  // it.
  void Restate(Row row) { news_[row] = News::kRestated; }

  // Makes `choice`, which may be none, what the NPC runs.
  void Adopt(Row row, const Proposal& choice) {
    const Activity& activity = activities_[row];
    if (!activity.running() || choice.option != activity.option ||
        choice.target != activity.target) {
      Change(row, choice);
    } else if (news_[row] != News::kNone) {
      changed_.Add(activity.option, row);
    }
  }

  // After every NPC has adopted its choice: gives the orders.
  void Announce(const Proposals& proposals, std::vector<Say>& says,
                TickStats& stats);

 private:
  enum class News : uint8_t { kNone, kModifier, kRestated, kStarted };

  void Change(Row row, const Proposal& choice);
  // The lanes of the batch in which nothing has happened, as in most.
  LaneSet Undisturbed(const Option& option);
  void ReviewLane(const Option& option, size_t lane, Outcome& outcome);
  Outcome EndingOf(const Option& option, size_t lane);
  void RefreshModifier(const Option& option, size_t lane);
  void KeepEvents(const Option& option);
  void Begin(const Option& option, size_t lane, std::vector<Say>& says,
             TickStats& stats);
  void Describe(const Option& option, size_t lane, Order& order);
  template <typename Use>
  void ForEachBatch(Buckets& buckets, Use use);

  Activities& activities_;
  Failures& failures_;
  OrderBook& orders_;
  Batch& batch_;
  Buckets running_;  // By option, as is changed_.
  Buckets changed_;
  std::vector<News> news_;  // By row, for this tick.
  std::array<Row, kBatchSize> targets_{};
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_RUNNER_H_
