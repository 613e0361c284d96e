#include "server/studio/what_if.h"

#include <string>

#include "server/recording/decision_scan.h"

namespace wits::studio {
namespace {

absl::StatusOr<bool> IsOn(const std::string& revision, History& history,
                          uint64_t tick) {
  bool is_on = false;
  const absl::Status status = ScanDecisions(
      history, tick, tick, [&](uint64_t, const Decisions& decisions) {
        is_on = decisions.revision == revision;
      });
  if (!status.ok()) return status;
  return is_on;
}

// The tick at which the run came to `revision`, if it ends on that. Otherwise
// its first.
absl::StatusOr<uint64_t> FirstTickOn(const std::string& revision,
                                     const MatchRun& run) {
  History& history = *run.past->history();
  uint64_t low = run.range.first;
  uint64_t high = run.range.last;
  const absl::StatusOr<bool> ends_on = IsOn(revision, history, high);
  if (!ends_on.ok()) return ends_on.status();
  while (*ends_on && low < high) {
    const uint64_t middle = low + (high - low) / 2;
    const absl::StatusOr<bool> is_on = IsOn(revision, history, middle);
    if (!is_on.ok()) return is_on.status();
    if (*is_on) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

}  // namespace

absl::Status WhatIf::Start(const MatchRun& run) {
  player_.reset();
  progress_ = {};
  const absl::StatusOr<uint64_t> first = FirstTickOn(base_, run);
  if (!first.ok()) return first.status();
  absl::StatusOr<Player> player = Player::Before(run.past->history(), *first);
  if (!player.ok()) return player.status();
  if (auto status = player->Substitute(edited_); !status.ok()) return status;
  player_ = *std::move(player);
  progress_.played = {.first = *first, .last = *first - 1};
  return absl::OkStatus();
}

absl::StatusOr<WhatIf::Progress> WhatIf::GoOn(const MatchRun& run) {
  const std::lock_guard lock(mutex_);
  if (run.range.empty()) return Progress();
  TickRange& played = progress_.played;
  if (progress_.difference && played.last >= run.range.first) return progress_;
  absl::Status status;
  if (!player_ || played.last + 1 < run.range.first) status = Start(run);
  for (const WorkTime time; status.ok() && player_ &&
                            played.last < run.range.last && !time.is_up();) {
    status = CompareNext(*player_);
    if (progress_.difference) player_.reset();
  }
  if (status.ok()) return progress_;
  player_.reset();
  progress_ = {};
  // A live match has meanwhile lost its oldest ticks.
  if (absl::IsOutOfRange(status)) return progress_;
  return status;
}

absl::Status WhatIf::CompareNext(Player& player) {
  TickRange& played = progress_.played;
  absl::Status status = player.Reach(played.last + 1);
  if (status.ok()) status = player.Step();
  if (!status.ok()) return status;
  const Decisions& recorded = player.recorded().decisions;
  if (played.empty()) played.first_time = recorded.time;
  ++played.last;
  played.last_time = recorded.time;
  progress_.other_pack |= recorded.revision != base_;
  ReplayDiff diff;
  diff.Add(recorded, player.decisions());
  progress_.difference = diff.first();
  if (progress_.difference) progress_.difference->tick = played.last;
  return status;
}

}  // namespace wits::studio
