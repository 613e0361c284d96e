#ifndef WITS_CORE_OPTIONS_RUNNER_H_
#define WITS_CORE_OPTIONS_RUNNER_H_

#include <algorithm>
#include <span>
#include <vector>

#include "core/base/tick_stats.h"
#include "core/effects/runner.h"
#include "core/expr/batch.h"
#include "core/facts/say.h"
#include "core/options/activities.h"
#include "core/options/buckets.h"
#include "core/options/endings.h"
#include "core/options/order_book.h"
#include "core/options/proposals.h"

namespace wits {

// Starts the options that were chosen, and turns each change into an order.
class OptionRunner {
 public:
  // Why an NPC needs an order. Each outranks those before it.
  enum class News : uint8_t {
    kNone,
    kModifier,
    kRestated,
    kNextStep,
    kStarted
  };

  // The arguments must outlive the runner.
  OptionRunner(Activities& activities, Endings& endings, EffectRunner& effects,
               OrderBook& orders, Batch& batch)
      : activities_(activities),
        endings_(endings),
        effects_(effects),
        orders_(orders),
        batch_(batch),
        changed_(activities.options().size()) {}

  void BeginTick(size_t rows) { news_.assign(rows, News::kNone); }
  // Before Adopt, for one that goes on with its option. With kStarted, it
  // starts anew even if it was running just that.
  void Tell(Row row, News news) { news_[row] = std::max(news_[row], news); }

  // Makes `choice`, which may be none, what the NPC runs.
  void Adopt(Row row, const Proposal& choice) {
    const Activity& activity = activities_[row];
    if (!activity.running() || choice.option != activity.option ||
        choice.target != activity.target || news_[row] == News::kStarted) {
      Change(row, choice);
    } else if (news_[row] != News::kNone) {
      changed_.Add(activity.option, row);
    }
  }

  // After every NPC has adopted its choice: gives the orders. The endings then
  // hold the few options that turned out to have no step to take.
  void Announce(const Proposals& proposals, std::vector<Say>& says,
                TickStats& stats);

 private:
  void Change(Row row, const Proposal& choice);
  void KeepEvents(const Option& option);
  void Begin(const Option& option, size_t lane, std::vector<Say>& says,
             TickStats& stats);
  void TakeTurn(Row row);
  void GiveOrder(const Option& option, size_t lane, const Proposals& proposals);

  Activities& activities_;
  Endings& endings_;
  EffectRunner& effects_;
  OrderBook& orders_;
  Batch& batch_;
  Buckets changed_;           // By option.
  std::vector<News> news_;    // By row, for this tick.
  std::vector<Row> waiting_;  // For their turn.
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_RUNNER_H_
