#ifndef WITS_CORE_LINT_RANGES_H_
#define WITS_CORE_LINT_RANGES_H_

#include <limits>
#include <string>
#include <vector>

#include "core/expr/program.h"
#include "core/facts/schema.h"

namespace wits {

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

// Holds every value that something can have, and perhaps more.
struct Interval {
  bool has_numbers() const { return low <= high; }

  float low = -kInfinity;
  float high = kInfinity;
  bool unknown = true;  // It may also be unknown.
};

inline bool IsLoad(const Node& node) {
  return node.op == Op::kLoad || node.op == Op::kLoadWorld;
}

// "between 0 and 100", "at least 0".
std::string Describe(const Interval& interval);

// What each expression of a pack can come to, given the ranges of its facts.
class Ranges {
 public:
  // The arguments must outlive this object.
  Ranges(const Schema& schema, const ExprProgram& program);

  const Interval& OfNode(NodeId node) const { return nodes_[node]; }
  Interval OfFact(FactId fact) const;
  // Null unless the engine computes the fact.
  const Derivation* DerivationOf(FactId fact) const {
    return derivations_[fact];
  }

 private:
  Interval Compute(const Node& node) const;
  Interval OfLoad(const Node& load) const;
  Interval OfMinimum(const Node& minimum) const;
  Interval OfRelation(const Node& read) const;

  const Schema& schema_;
  const ExprProgram& program_;
  std::vector<const Derivation*> derivations_;  // By fact.
  std::vector<Interval> nodes_;
};

}  // namespace wits

#endif  // WITS_CORE_LINT_RANGES_H_
