#ifndef WITS_CORE_EXPLAIN_OPTION_TRACER_H_
#define WITS_CORE_EXPLAIN_OPTION_TRACER_H_

#include <span>
#include <vector>

#include "core/explain/explanation.h"
#include "core/explain/expr_tracer.h"
#include "core/explain/verdict_writer.h"

namespace wits {

// Writes down how the watched NPC's options fared, once all have chosen.
class OptionTracer {
 public:
  // The arguments must outlive the tracer.
  OptionTracer(const NpcProgram& program,
               const DirectorWatcher::Settled& settled, ExprTracer& expressions)
      : program_(program),
        settled_(settled),
        expressions_(expressions),
        verdicts_(program, settled, expressions),
        row_(settled.record.row),
        choice_(settled.proposals.best(row_)),
        is_partner_(LeaderOfWatched(settled) != kNobody) {}

  // The chosen one comes first.
  std::vector<OptionTrace> TraceAll();

  // Those of an option, and of the one that won. In option_levers.cc.
  void AddLevers(OptionId about, ExprTracer::Levers& levers);

 private:
  // Those that came the nearest to being chosen come first.
  std::vector<const Weighing*> WeighingsOf(OptionId id) const;
  std::span<const Offering> offerings() const {
    return program_.brains.states[settled_.state].repertoire.offerings;
  }

  OptionTrace TraceOption(const Listing& member);
  void TraceUnlisted(const Option& option, OptionTrace& trace);
  CandidateTrace TraceCandidate(const Listing& member,
                                const Weighing& weighing);
  CandidateTrace TraceCommitment();
  void TraceConsiderations(OptionId id, CandidateTrace& trace);
  void ShareDraw(std::span<const Listing> tactics,
                 std::span<OptionTrace> traces);

  void AddLeversOfStart(OptionId id, ExprTracer::Levers& levers);
  void AddLeversOfRoles(const Option& option, Target target,
                        ExprTracer::Levers& levers);
  void AddLeversOfEnd(ExprTracer::Levers& levers);

  const NpcProgram& program_;
  const DirectorWatcher::Settled& settled_;
  ExprTracer& expressions_;
  VerdictWriter verdicts_;
  Row row_;
  const Proposal& choice_;
  bool is_partner_;
};

// What `targets` lists its entities from.
inline Expr SetOf(const Targets& targets) {
  return {.node = targets.aim.entity,
          .type = FactType::kEntities,
          .set = targets.set,
          .where = targets.where};
}

}  // namespace wits

#endif  // WITS_CORE_EXPLAIN_OPTION_TRACER_H_
