#ifndef WITS_CORE_EXPLAIN_VERDICT_WRITER_H_
#define WITS_CORE_EXPLAIN_VERDICT_WRITER_H_

#include <string>

#include "core/brain/director.h"
#include "core/explain/expr_tracer.h"
#include "core/explain/plan_tracer.h"

namespace wits {

// Puts into words what became of an NPC's options. The reasons are those that
// the deciding code recorded; none is worked out here.
class VerdictWriter {
 public:
  // The arguments must outlive this.
  VerdictWriter(const NpcProgram& program,
                const DirectorWatcher::Settled& settled,
                ExprTracer& expressions)
      : program_(program),
        settled_(settled),
        choice_(settled.proposals.best(settled.record.row)),
        leader_(LeaderOfWatched(settled)),
        expressions_(expressions),
        now_(expressions.batch().scene().clock.now) {}

  // `trace` shows the weighing's gates and considerations.
  std::string Of(const Weighing& weighing, const CandidateTrace& trace) const;
  // For the choice itself.
  std::string OfChoice() const;
  // For an option that had no target to weigh.
  std::string NoTarget(const Option& option) const;

 private:
  std::string Partnership() const;
  bool WasTurnedOut(OptionId id) const;
  std::string TurnedOut(const Option& option) const;
  std::string Ineligible(const Weighing& weighing) const;
  std::string Cooling(const Weighing& weighing) const;
  std::string Full(const Weighing& weighing) const;
  std::string Beaten(const Proposal& proposal) const;
  std::string Outscored(const Proposal& proposal) const;
  std::string TimeLeft(Seconds until) const;

  const NpcProgram& program_;
  const DirectorWatcher::Settled& settled_;
  const Proposal& choice_;
  Row leader_;
  ExprTracer& expressions_;
  Seconds now_;
};

}  // namespace wits

#endif  // WITS_CORE_EXPLAIN_VERDICT_WRITER_H_
