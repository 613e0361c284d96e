#ifndef WITS_CORE_BRAIN_DIRECTOR_WATCHER_H_
#define WITS_CORE_BRAIN_DIRECTOR_WATCHER_H_

#include <span>

#include "core/brain/brains.h"
#include "core/brain/recruiter.h"
#include "core/options/activities.h"
#include "core/options/joint_actions.h"
#include "core/options/proposals.h"
#include "core/options/weighing.h"

namespace wits {

// Is shown how one NPC's choice is made, if it is alive and not paused.
class DirectorWatcher {
 public:
  // Every choice is final, but no NPC has started on its own yet.
  struct Settled {
    StateId state;
    std::span<const ExitUse> exit_uses;
    const ChoiceRecord& record;
    const Activities& activities;
    const Proposals& proposals;
    const JointActions& joint_actions;             // Those that go on.
    std::span<const Recruiter::Recruit> recruits;  // For those that start.
  };

  virtual ~DirectorWatcher() = default;
  virtual EntityId watched() const = 0;
  // `state` is kNoIndex if its brain is about to start.
  virtual void BeforeMove(Row row, StateId state) = 0;
  virtual void AfterSettling(const Settled& settled) = 0;
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_DIRECTOR_WATCHER_H_
