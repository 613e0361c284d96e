#ifndef WITS_CORE_OPTIONS_FAILURES_H_
#define WITS_CORE_OPTIONS_FAILURES_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/archive.h"
#include "core/base/clock.h"
#include "core/options/activities.h"

namespace wits {

// A target on which the game reported that an NPC failed at an option.
struct TargetFailure {
  // The target is not eligible once it has failed so many times running.
  static constexpr uint32_t kMostTries = 3;

  bool given_up() const { return times >= kMostTries; }

  Row npc;
  OptionId option;
  Row target;
  uint32_t times;  // Zero once it has been done since.
  Seconds at;      // Of the last.
};

// A session's failures. Each is forgotten after its option's `retry`, unless
// the NPC is still trying that target again.
class Failures {
 public:
  // The arguments must outlive this.
  Failures(const Activities& activities, const Roster& roster,
           const Clock& clock)
      : activities_(activities), roster_(roster), clock_(clock) {}

  // For the NPC's running option, which is about to end so. At most once a tick
  // for each NPC.
  void Note(Row npc, Outcome outcome);
  // Call in each tick after that, and before the rest.
  void Refresh();

  // Those that bear on a choice, one for each NPC and option.
  std::span<const TargetFailure> hindrances() const { return hindrances_; }
  // By target row.
  std::span<const TargetFailure> Of(Row npc, OptionId option) const;
  // Whether it still counts against its target.
  bool IsRecent(const TargetFailure& failure) const {
    return !clock_.Reached(EndOf(failure));
  }
  Seconds EndOf(const TargetFailure& failure) const {
    return failure.at + activities_.options()[failure.option].retry;
  }

  void Save(ArchiveWriter& out) const;
  void Load(CheckpointReader& in);
  size_t bytes() const { return 2 * failures_.size() * sizeof(TargetFailure); }

 private:
  const Activities& activities_;
  const Roster& roster_;
  const Clock& clock_;
  std::vector<TargetFailure> failures_;  // By NPC, option and target.
  std::vector<TargetFailure> added_;     // Since the last Refresh.
  std::vector<TargetFailure> spare_;
  std::vector<TargetFailure> hindrances_;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_FAILURES_H_
