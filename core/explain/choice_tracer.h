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
  void TracePath(StateId end, std::span<const ExitId> taken);
  std::string ReasonFor(ExitId exit, StateId from) const;
  void TraceOption(OptionId id, const Settled& settled);
  CandidateTrace TraceCandidate(OptionId id, Row target,
                                const Settled& settled);
  std::vector<EntityId> HoldersOf(const Option& option, Row target,
                                  const Settled& settled) const;
  std::string Verdict(OptionId id, const CandidateTrace& trace,
                      const Settled& settled) const;
  std::vector<Row> TargetsOf(const Option& option);
  void AddLevers(OptionId id);

  const NpcProgram& program_;
  ExprTracer& expressions_;
  const Roster& roster_;
  const Inquiry& inquiry_;
  Explanation& explanation_;
  Row row_ = kNobody;
  StateId first_state_ = kNoIndex;
  std::vector<Explanation::Lever> exit_levers_;
};

}  // namespace wits

#endif  // WITS_CORE_EXPLAIN_CHOICE_TRACER_H_
