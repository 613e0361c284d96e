#ifndef WITS_CORE_EXPLAIN_CHOICE_TRACER_H_
#define WITS_CORE_EXPLAIN_CHOICE_TRACER_H_

#include <span>
#include <string>
#include <vector>

#include "core/brain/director.h"
#include "core/explain/explanation.h"
#include "core/explain/expr_tracer.h"

namespace wits {

// Watches one NPC through one tick, and writes down its states and options.
class ChoiceTracer final : public DirectorWatcher {
 public:
  // The arguments must outlive the tracer.
  ChoiceTracer(const NpcProgram& program, ExprTracer& expressions,
               const Inquiry& inquiry, Explanation& explanation);

  EntityId watched() const override { return inquiry_.id; }
  void BeforeMove(Row row, StateId state) override;
  void AfterSettling(const Settled& settled) override;
  // Adds what only shows once options have started. The director must still
  // be as the tick left it.
  void AfterTick();

 private:
  void TracePath(StateId end, std::span<const ExitUse> uses);
  void JudgeExits(std::span<const ExitUse> uses);
  // Such as "done" or "ammo == 0", and the same with where it leads.
  std::string ReasonFor(ExitId exit) const;
  std::string WayOf(ExitId exit) const;

  const NpcProgram& program_;
  ExprTracer& expressions_;
  const Roster& roster_;
  const Inquiry& inquiry_;
  Explanation& explanation_;
  Row row_ = kNobody;
  StateId first_state_ = kNoIndex;
  // Null unless the NPC came to choose.
  const Activities* activities_ = nullptr;
  const JointActions* joint_actions_ = nullptr;
  std::vector<ExitId> exits_;  // Those of `explanation_.exits`.
  std::vector<Explanation::Lever> exit_levers_;
};

}  // namespace wits

#endif  // WITS_CORE_EXPLAIN_CHOICE_TRACER_H_
