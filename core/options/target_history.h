#ifndef WITS_CORE_OPTIONS_TARGET_HISTORY_H_
#define WITS_CORE_OPTIONS_TARGET_HISTORY_H_

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/archive.h"
#include "core/options/activities.h"

namespace wits {

// How an NPC has fared with one target of one option.
struct TargetRecord {
  // The target is not eligible once it has failed so many times running.
  static constexpr uint32_t kMostTries = 3;

  bool given_up() const { return failures >= kMostTries; }

  Row npc;
  OptionId option;
  Row target;  // Nobody for a place.
  Position place{};
  uint32_t failures = 0;  // Since it was last done.
  Seconds failed_at = kLongAgo;
  Seconds done_at = kLongAgo;
};

// What a session remembers for `retry` and `revisit`. A failure is forgotten
// after its option's `retry`, unless the NPC is still trying that target again.
class TargetHistory {
 public:
  // The arguments, and what `scene` refers to, must outlive this.
  TargetHistory(const Activities& activities, const Scene& scene)
      : activities_(activities),
        places_(scene.places),
        roster_(scene.facts.roster()),
        clock_(scene.clock) {}

  // For the NPC's running option, which is about to end so. At most once for
  // each NPC between two calls of Refresh.
  void Note(Row npc, Outcome outcome);
  // Call in each tick after that, and before the rest.
  void Refresh();

  // The failures that bear on a choice, one for each NPC and option.
  std::span<const TargetRecord> hindrances() const { return hindrances_; }
  // By target row.
  std::span<const TargetRecord> Of(Row npc, OptionId option) const;
  // What stands against a target, by those of one NPC and option.
  struct Bars {
    Seconds retry_at = kLongAgo;
    Seconds revisit_at = kLongAgo;
    bool given_up = false;
  };
  Bars BarsTo(Target target, std::span<const TargetRecord> records) const;

  // Until when its failure, or its having been done, counts against a target.
  Seconds RetryAt(const TargetRecord& record) const {
    return record.failures == 0
               ? kLongAgo
               : record.failed_at + activities_.options()[record.option].retry;
  }
  Seconds RevisitAt(const TargetRecord& record) const {
    return record.done_at + activities_.options()[record.option].revisit;
  }
  bool IsPending(Seconds time) const { return !clock_.Reached(time); }

  void Save(ArchiveWriter& out) const;
  void Load(CheckpointReader& in);
  size_t bytes() const { return 2 * records_.size() * sizeof(TargetRecord); }

 private:
  // Those of one NPC and option that may be about `target`; IsAbout tells.
  static std::span<const TargetRecord> Near(
      std::span<const TargetRecord> records, Target target);
  bool IsAbout(const TargetRecord& record, Target target) const;

  const Activities& activities_;
  const Places& places_;
  const Roster& roster_;
  const Clock& clock_;
  std::vector<TargetRecord> records_;  // By NPC, option, target and place.
  std::vector<TargetRecord> added_;    // Since the last Refresh.
  std::vector<TargetRecord> spare_;
  std::vector<TargetRecord> hindrances_;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_TARGET_HISTORY_H_
