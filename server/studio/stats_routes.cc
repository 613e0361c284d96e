// The statistics of a match.
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "server/stats/survey.h"
#include "server/studio/matches.h"
#include "server/studio/routes.h"

namespace wits::studio {
namespace {

struct OptionChart {
  OptionStats figures;
  std::vector<Slice> starts;
  std::vector<Slice> flips;

  WITS_JSON(OptionChart, figures, starts, flips)
};

struct ConceptChart {
  ConceptStats figures;
  Count busy;
  Count unmatched;
  std::vector<Slice> spoken;
  std::vector<Slice> dropped;

  WITS_JSON(ConceptChart, figures, busy, unmatched, spoken, dropped)
};

struct Charts {
  Count ticks;
  Count last_tick;
  double from = 0, to = 0;  // The times that the slices divide.
  uint32_t slices = kSlices;
  bool differs = false;  // This version decides otherwise than was recorded.
  std::vector<Finding> findings;
  std::vector<OptionChart> options;
  std::vector<ConceptChart> concepts;

  WITS_JSON(Charts, ticks, Keyed("lastTick", last_tick), from, to, slices,
            differs, findings, options, concepts)
};

struct StatsAnswer {
  double done = 0;  // From 0 to 1. Without charts, asking again does more.
  std::shared_ptr<const Charts> charts;

  WITS_JSON(StatsAnswer, done, charts)
};

Charts ChartsOf(Statistics stats, const TickRange& range) {
  Charts charts{.ticks = stats.ticks,
                .last_tick = range.last,
                .from = range.first_time,
                .to = range.last_time,
                .differs = stats.differing_ticks > 0,
                .findings = std::move(stats.findings)};
  for (const OptionStats& row : stats.options)
    charts.options.push_back({row, row.starts_over_time, row.flips_over_time});
  for (const ConceptStats& row : stats.concepts) {
    charts.concepts.push_back({row, row.busy, row.unmatched,
                               row.spoken_over_time, row.dropped_over_time});
  }
  return charts;
}

}  // namespace

// Counts the ticks that a history had when it was first asked. Thread safe.
class Counting {
 public:
  explicit Counting(std::shared_ptr<History> history)
      : range_(survey_.Begin(std::move(history))) {}

  absl::StatusOr<StatsAnswer> GoOn() {
    const WorkTime time;
    const std::lock_guard lock(mutex_);
    while (range_.ok() && charts_ == nullptr && !time.is_up()) {
      const absl::StatusOr<bool> more = survey_.Step();
      if (!more.ok()) {
        range_ = more.status();
      } else if (!*more) {
        charts_ = std::make_shared<Charts>(ChartsOf(survey_.Finish(), *range_));
      }
    }
    if (!range_.ok()) return range_.status();
    return StatsAnswer{survey_.done(), charts_};
  }

 private:
  std::mutex mutex_;
  Survey survey_;
  absl::StatusOr<TickRange> range_;  // Or what has stopped the survey.
  std::shared_ptr<const Charts> charts_;
};

namespace {

// A run is counted once. To take in newer ticks, hold it again.
absl::StatusOr<StatsAnswer> StatsRoute(const Call& call,
                                       const MatchRef& match) {
  const absl::StatusOr<MatchRun> run = call.matches.Find(match);
  if (!run.ok()) return run.status();
  std::shared_ptr<Counting> counting = run->past->countings().Get(run->id);
  if (counting == nullptr) {
    counting = std::make_shared<Counting>(run->past->history());
    run->past->countings().Put(run->id, counting);
  }
  return counting->GoOn();
}

}  // namespace

Routes StatsRoutes() { return {{"stats", StatsRoute}}; }

}  // namespace wits::studio
