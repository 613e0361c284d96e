#ifndef WITS_SERVER_RECORDING_LIVE_HISTORY_H_
#define WITS_SERVER_RECORDING_LIVE_HISTORY_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "server/recording/history.h"

namespace wits {

class LiveHistory;

// How much of its running matches a server keeps.
struct HistoryLimits {
  Seconds seconds = 60;              // At least, while the bytes allow.
  size_t bytes = size_t{256} << 20;  // Of all its matches together.
};

// Shares those bytes evenly among the matches. Thread safe.
class HistoryBudget {
 public:
  explicit HistoryBudget(const HistoryLimits& limits) : limits_(limits) {}

  size_t used() const { return used_; }

 private:
  friend class LiveHistory;

  // A match cuts itself down to its share at each tick. This does it for those
  // that have sent none since their share shrank.
  void Enforce();

  const HistoryLimits limits_;
  std::atomic<size_t> used_ = 0;
  std::atomic<size_t> count_ = 0;
  std::mutex mutex_;
  std::set<LiveHistory*> histories_;
};

// The recent past of a running match, in memory: stretches of ticks, each after
// a keyframe. The oldest stretch goes first. If one stretch alone is over the
// match's share, the rest of its ticks are not kept, and the next replaces it.
class LiveHistory final : public History {
 public:
  // `budget` must outlive it.
  LiveHistory(HistoryBudget& budget, const Limits& limits);
  ~LiveHistory() override;

  // The match's thread calls these around each tick. It may call the first
  // early as well, which leaves the later call less to do.
  void BeforeTick(const MovableSession& session);
  void AfterTick(const Tick& tick, const Decisions& decisions);

  // What it holds now, as a history that does not lose its beginning with time.
  // That takes a share of the budget, as a match does.
  std::shared_ptr<LiveHistory> Copy() const;
  // For such a copy: takes in the ticks that `source` has gained, while they
  // follow on and leave half of its share free.
  void CatchUpWith(const LiveHistory& source);

  absl::StatusOr<TickRange> Range() override;
  absl::StatusOr<uint64_t> TickAt(Seconds time) override;
  absl::StatusOr<Bookmark> BookmarkBefore(uint64_t tick) override;
  absl::StatusOr<Entry> Read(uint64_t& position) override;
  Limits limits() const override { return limits_; }

 private:
  friend class HistoryBudget;

  struct KeptTick {
    Seconds time = 0;
    std::shared_ptr<const std::string> body;
  };
  struct Stretch {
    uint64_t ticks_before = 0;
    std::shared_ptr<const Pack> pack;
    bool reloaded = false;  // Whether the stretch before had another pack.
    std::shared_ptr<const SessionStart> keyframe;
    std::vector<KeptTick> ticks;  // Never empty, once it is in `stretches_`.
    size_t bytes = 0;

    uint64_t last_tick() const { return ticks_before + ticks.size(); }
  };

  size_t Share() const;

  // These need `mutex_`.
  bool IsUpToDate() const;
  void Charge(Stretch& stretch, size_t bytes);
  void DropOldest();
  void Append(const Stretch& stretch);
  // Null if it is not held.
  const Stretch* StretchWith(uint64_t tick) const;

  HistoryBudget& budget_;
  Limits limits_;

  // Only the match's thread uses these.
  uint64_t ticks_ = 0;
  uint64_t next_keyframe_ = 0;
  std::optional<Stretch> opening_;  // For the tick that is being decided.

  mutable std::mutex mutex_;
  std::deque<Stretch> stretches_;
  size_t bytes_ = 0;
};

}  // namespace wits

#endif  // WITS_SERVER_RECORDING_LIVE_HISTORY_H_
