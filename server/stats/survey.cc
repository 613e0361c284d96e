#include "server/stats/survey.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "server/recording/player.h"
#include "server/recording/replay_diff.h"
#include "server/stats/findings.h"
#include "server/stats/line_counter.h"
#include "server/stats/order_counter.h"

namespace wits {
namespace {

uint32_t SliceAt(Seconds time, const TickRange& range) {
  const double part =
      (time - range.first_time) / (range.last_time - range.first_time);
  return part > 0
             ? static_cast<uint32_t>(std::min(part * kSlices, kSlices - 1.0))
             : 0;
}

}  // namespace

// An unbroken stretch of one match.
struct Survey::Playback {
  Player player;
  ReplayDiff diff;
  // These begin with the first tick, as they need its time.
  std::optional<OrderCounter> orders;
  std::optional<LineCounter> lines;
};

Survey::Survey() = default;
Survey::~Survey() = default;

absl::StatusOr<TickRange> Survey::Begin(std::shared_ptr<History> history) {
  EndPlayback();
  absl::StatusOr<TickRange> range = history->Range();
  if (!range.ok()) return range;
  history_ = std::move(history);
  range_ = *range;
  next_tick_ = range_.first;
  now_ = {.recording = matches_++};
  return range;
}

absl::StatusOr<bool> Survey::Step() {
  if (next_tick_ > range_.last) return false;
  absl::StatusOr<bool> counted = CountNext();
  if (!absl::IsOutOfRange(counted.status())) return counted;
  const absl::StatusOr<TickRange> held = history_->Range();
  if (!held.ok()) return held.status();
  if (held->empty()) return false;
  if (held->first <= next_tick_) return counted;
  EndPlayback();
  next_tick_ = held->first;
  return true;
}

absl::StatusOr<bool> Survey::CountNext() {
  if (playback_ == nullptr) {
    absl::StatusOr<Player> player = Player::Before(history_, next_tick_);
    if (!player.ok()) return player.status();
    playback_ = std::make_unique<Playback>(Playback{*std::move(player)});
  }
  auto& [player, diff, orders, lines] = *playback_;
  if (auto more = player.Next(); !more.ok() || !*more) return more;
  auto& [tick, decisions] = player.recorded();
  const Seconds elapsed = decisions.time - now_.time;
  now_ = {now_.recording, next_tick_++, decisions.time,
          SliceAt(decisions.time, range_)};
  if (orders) {
    totals_.seconds += elapsed;
    totals_.shortest_tick = std::min(totals_.shortest_tick, elapsed);
  } else {
    orders.emplace(tallies_, player.session(), now_);
    lines.emplace(tallies_, player.session());
  }

  orders->BeforeStep(tick, now_);
  const uint64_t differing = diff.differing_ticks();
  if (auto status = diff.Step(player); !status.ok()) return status;
  const bool faithful = diff.differing_ticks() == differing;
  const std::vector<EntitySummary> entities = player.session().session().View();
  orders->AfterStep(entities, decisions.orders, faithful, now_);
  lines->AfterStep(entities, decisions.lines, now_);
  ++totals_.ticks;
  if (!faithful) ++totals_.differing_ticks;
  return true;
}

double Survey::done() const {
  if (range_.empty()) return 1;
  return static_cast<double>(next_tick_ - range_.first) /
         static_cast<double>(range_.last + 1 - range_.first);
}

void Survey::EndPlayback() {
  if (playback_ != nullptr && playback_->orders)
    playback_->orders->Finish(now_);
  playback_.reset();
}

Statistics Survey::Finish() {
  EndPlayback();
  totals_.findings = FindingsIn(tallies_);
  totals_.options = OptionRows(tallies_);
  totals_.concepts = ConceptRows(tallies_);
  return std::move(totals_);
}

}  // namespace wits
