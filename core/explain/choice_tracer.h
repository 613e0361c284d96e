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

 private:
  void TracePath(StateId end, std::span<const ExitUse> uses);
  void JudgeExits(std::span<const ExitUse> uses);
  // Such as "done" or "ammo == 0", and the same with where it leads.
  std::string ReasonFor(ExitId exit) const;
  std::string WayOf(ExitId exit) const;

  void TraceOption(OptionId id, const Settled& settled);
  CandidateTrace TraceCandidate(const Weighing& weighing,
                                const Settled& settled);
  void TraceRunningTactic(const Settled& settled, CandidateTrace& trace);
  void TraceConsiderations(OptionId id, CandidateTrace& trace);
  void ShareDraw(std::span<const Listing> tactics, const Settled& settled);
  void AddLevers(OptionId id, const ChoiceRecord& record);

  const NpcProgram& program_;
  ExprTracer& expressions_;
  const Roster& roster_;
  const Inquiry& inquiry_;
  Explanation& explanation_;
  Row row_ = kNobody;
  StateId first_state_ = kNoIndex;
  std::vector<ExitId> exits_;  // Those of `explanation_.exits`.
  std::vector<Explanation::Lever> exit_levers_;
};

}  // namespace wits

#endif  // WITS_CORE_EXPLAIN_CHOICE_TRACER_H_
