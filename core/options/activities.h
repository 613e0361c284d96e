#ifndef WITS_CORE_OPTIONS_ACTIVITIES_H_
#define WITS_CORE_OPTIONS_ACTIVITIES_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/archive.h"
#include "core/base/clock.h"
#include "core/expr/lane_set.h"
#include "core/facts/roster.h"
#include "core/options/option.h"

namespace wits {

// The option that one NPC is running.
struct Activity {
  bool running() const { return option != kNoIndex; }

  OptionId option = kNoIndex;
  Row target = kNobody;
  uint32_t modifier = kNoIndex;
  bool after_move = false;  // The move is done; its `after` modifier runs.
  Seconds held_until = kLongAgo;
  Seconds ends_at = kNever;
};

// What every NPC of a session is running, and its cooldowns.
class Activities {
 public:
  // The arguments must outlive this.
  Activities(const OptionTable& options, const Roster& roster,
             const Clock& clock);

  void Resize(size_t rows);
  void Forget(Row row);

  const OptionTable& options() const { return options_; }
  const Activity& operator[](Row row) const { return activities_[row]; }
  Activity& operator[](Row row) { return activities_[row]; }

  // Ends whatever else was running. Only changing its target starts no
  // cooldown.
  void Start(Row row, OptionId id, Row target);
  void End(Row row);

  // Whether a cooldown keeps the NPC from choosing the option.
  bool IsCooling(Row row, OptionId id) const {
    const Option& option = options_[id];
    if (!option.cooldown) return false;
    // Leaving another member of the pool would start the cooldown they share.
    const OptionId running = activities_[row].option;
    if (running != kNoIndex && options_[running].pool == option.pool) {
      return running != id;
    }
    return !clock_.Reached(ready_at_[option.pool][row]);
  }
  // Those of `lanes` whose row is not.
  LaneSet NotCooling(OptionId id, std::span<const Row> rows,
                     const LaneSet& lanes) const {
    LaneSet ready = lanes;
    for (const size_t lane : lanes) {
      if (IsCooling(rows[lane], id)) ready.erase(lane);
    }
    return ready;
  }
  // Whether the running option is within its `min_time`.
  bool IsHeld(Row row) const {
    return !clock_.Reached(activities_[row].held_until);
  }

  void Save(Row row, ArchiveWriter& out) const;
  void Load(Row row, CheckpointReader& in);
  size_t row_bytes() const {
    return sizeof(Activity) + cooling_.size() * sizeof(Seconds);
  }

 private:
  const OptionTable& options_;
  const Roster& roster_;
  const Clock& clock_;
  std::vector<Activity> activities_;            // By row.
  std::vector<PoolId> cooling_;                 // Those that have a cooldown.
  std::vector<std::vector<Seconds>> ready_at_;  // By pool, then row.
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_ACTIVITIES_H_
