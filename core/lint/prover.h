#ifndef WITS_CORE_LINT_PROVER_H_
#define WITS_CORE_LINT_PROVER_H_

#include <cstddef>
#include <vector>

#include "core/expr/program.h"
#include "core/lint/budget.h"
#include "core/lint/ranges.h"

namespace wits {

// That a condition holds, or that it does not.
struct Claim {
  NodeId node;
  bool holds = true;
};

inline bool IsComparison(Op op) {
  return op >= Op::kLess && op <= Op::kNotEqual;
}

// The comparison that means the same with its operands swapped.
Op Mirrored(Op comparison);

// Keeps those of `values` that can stand in `comparison` to one of `others`.
// May keep too many.
Interval Narrowed(Interval values, Op comparison, Interval others);

// Finds contradictions among conditions that are asked at the same moment.
class Prover {
 public:
  // The arguments must outlive the prover.
  Prover(const Schema& schema, const ExprProgram& program, const Ranges& ranges,
         Budget& budget);

  // False only if no facts make all the claims true. A condition that is
  // constant is a switch that the author may flip, so it contradicts nothing.
  bool CanHold(std::vector<Claim> claims);

  // Whether it keeps its value from when facts are derived to the tick's end.
  bool IsSettled(NodeId node) const { return settled_[node]; }

 private:
  struct Case;

  bool Solve(Case& at);
  // These return false on a contradiction.
  bool Assume(Claim claim, Case& at);
  bool Compare(const Node& comparison, bool holds, Case& at);
  bool Constrain(NodeId node, Op comparison, Interval others, bool known,
                 Case& at);
  Interval ValuesOf(NodeId node, const Case& at) const;
  bool ChangesWithinTick(FactId fact) const;

  const Schema& schema_;
  const ExprProgram& program_;
  const Ranges& ranges_;
  Budget& budget_;
  std::vector<bool> settled_;  // By node.
  size_t cases_left_ = 0;
};

}  // namespace wits

#endif  // WITS_CORE_LINT_PROVER_H_
