#ifndef WITS_CORE_OPTIONS_ACTIVITIES_H_
#define WITS_CORE_OPTIONS_ACTIVITIES_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/archive.h"
#include "core/base/clock.h"
#include "core/expr/batch.h"
#include "core/expr/lane_set.h"
#include "core/facts/roster.h"
#include "core/options/option.h"

namespace wits {

// The option that one NPC is running.
struct Activity {
  // In a joint action.
  enum class Part : uint8_t { kNone, kLeader, kPartner };

  bool running() const { return option != kNoIndex; }

  OptionId option = kNoIndex;
  Target target = kNobody;
  uint32_t modifier = kNoIndex;
  uint8_t step = 0;
  Part part = Part::kNone;
  Seconds held_until = kLongAgo;
  Seconds ends_at = kNever;
};

// How the running option began, for explanations.
struct Beginning {
  Seconds at = kLongAgo;        // Unknown after a checkpoint of format 1.
  uint32_t trigger = kNoIndex;  // The first that held.
};

// The running step of an option that has a plan.
struct StepProgress {
  Target aim = kNobody;  // If it has one of its own.
  Seconds ends_at = kNever;
};

// What every NPC of a session is running, and its cooldowns.
class Activities {
 public:
  // The arguments must outlive this. Starting or ending an option or a step may
  // start a new batch.
  Activities(const OptionTable& options, Batch& batch);

  void Resize(size_t rows);
  void Forget(Row row);

  const OptionTable& options() const { return options_; }
  const Activity& operator[](Row row) const { return activities_[row]; }
  Activity& operator[](Row row) { return activities_[row]; }
  const Beginning& beginning(Row row) const { return beginnings_[row]; }
  void set_trigger(Row row, uint32_t trigger) {
    beginnings_[row].trigger = trigger;
  }

  // Ends whatever else was running. Only changing its target starts no
  // cooldown.
  void Start(Row row, OptionId id, Target target);
  void End(Row row) {
    if (activities_[row].running()) EndRunning(row);
  }
  // Starts the first step from `first` on that is not skipped. Gives kDone if
  // there is none, and kFailed if it has no target.
  Outcome StartStep(Row row, size_t first);

  // These are about an NPC that is running something.
  const Step& StepOf(Row row) const {
    return options_[activities_[row].option].steps[activities_[row].step];
  }
  Seconds StepEndsAt(Row row) const { return progress_[row].ends_at; }
  // What its order is aimed at.
  Target AimOf(Row row) const {
    return StepOf(row).aim ? progress_[row].aim : activities_[row].target;
  }
  // What its params and effects mean by `target`.
  Target SubjectOf(Row row) const {
    const Option& option = options_[activities_[row].option];
    return option.target_type || !option.has_plan ? activities_[row].target
                                                  : AimOf(row);
  }
  // Whether its option's target has died or gone.
  bool HasLostTarget(Row row) const;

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
  // When that cooldown is over; kNever if it has yet to start.
  Seconds ReadyAt(Row row, OptionId id) const {
    const Seconds ready_at = ready_at_[options_[id].pool][row];
    return clock_.Reached(ready_at) ? kNever : ready_at;
  }
  // Those of `lanes` whose row is not cooling.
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
    return sizeof(Activity) + sizeof(Beginning) +
           (has_plans_ ? sizeof(StepProgress) : 0) +
           cooling_.size() * sizeof(Seconds);
  }

 private:
  void EndRunning(Row row);
  Seconds Draw(const TimeRange& range, Row row, Target target, Random& random,
               Seconds if_unknown = 0);
  // Nobody if there is none.
  Target Resolve(const Aim& aim, Row row);

  // In activity_archive.cc.
  void SaveProgress(Row row, ArchiveWriter& out) const;
  void LoadRunning(Row row, CheckpointReader& in);
  bool LoadProgress(Row row, Activity& activity, CheckpointReader& in);

  const OptionTable& options_;
  Batch& batch_;
  Places& places_;
  const Roster& roster_;
  const Clock& clock_;
  std::vector<Activity> activities_;  // By row, as is the next.
  std::vector<Beginning> beginnings_;
  bool has_plans_ = false;
  std::vector<StepProgress> progress_;  // By row, if any option has a plan.
  std::vector<PoolId> cooling_;         // Those that have a cooldown.
  std::vector<std::vector<Seconds>> ready_at_;  // By pool, then row.
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_ACTIVITIES_H_
