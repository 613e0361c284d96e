#ifndef WITS_CORE_OPTIONS_ENDINGS_H_
#define WITS_CORE_OPTIONS_ENDINGS_H_

#include <span>
#include <vector>

#include "core/effects/runner.h"
#include "core/options/activities.h"
#include "core/options/joint_actions.h"
#include "core/options/target_history.h"

namespace wits {

// How an NPC's option, or only its step, comes to an end.
struct Ending {
  enum class Cause : uint8_t {
    kOwn,  // A report, a condition or a time. Its target is remembered.
    kLostTarget,
    kOthers,     // The NPC was taken away, or its joint action has ended.
    kOutOfPlay,  // It died, was paused or was recast, and so has no effects.
  };

  Row row = kNobody;
  Outcome step = Outcome::kNone;
  // With kNone, it goes on to its next step if this one is done; otherwise it
  // is just broken off.
  Outcome option = Outcome::kNone;
  Cause cause = Cause::kOwn;
  bool in_step = true;  // It has begun one that is not done.
  bool was_partner = false;
};

// Ends steps and options, with their effects, and carries an end through a
// joint action. NPCs go one at a time from the highest id down, so each sees
// what the last wrote.
class Endings {
 public:
  // The arguments must outlive this.
  Endings(Activities& activities, JointActions& joint_actions,
          TargetHistory& history, EffectRunner& effects, const Roster& roster)
      : activities_(activities),
        joint_actions_(joint_actions),
        history_(history),
        effects_(effects),
        roster_(roster) {}

  // Of several for one NPC before Conclude, the first counts.
  void Add(const Ending& ending);
  // These two end what the NPC is running, if anything: at once, unless others
  // take part in it.
  void TakeOutOfPlay(Row row) {
    if (activities_[row].part == Activity::Part::kNone)
      return activities_.End(row);
    Add({.row = row,
         .option = Outcome::kFailed,
         .cause = Ending::Cause::kOutOfPlay});
  }
  void Interrupt(Row row);

  // Carries out all that were added, and what follows from them.
  void Conclude();
  // Of the last call, valid until the next.
  std::span<const Ending> ended() const { return ended_; }
  // Those that came to a new step. Some may then have ended too.
  std::span<const Row> advanced() const { return advanced_; }

 private:
  void SortById(std::vector<Ending>& endings) const;
  void FinishStep(Ending ending);
  void SpreadThroughJointActions();
  void EndPartners(Row leader, Outcome outcome);
  void FinishOption(const Ending& ending);

  Activities& activities_;
  JointActions& joint_actions_;
  TargetHistory& history_;
  EffectRunner& effects_;
  const Roster& roster_;
  std::vector<Ending> pending_;
  std::vector<Ending> ended_;
  std::vector<Row> advanced_;
  std::vector<uint32_t> index_of_;  // By row; kNoIndex for one with no ending.
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_ENDINGS_H_
