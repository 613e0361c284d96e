#ifndef WITS_CORE_EXPLAIN_EXPR_TRACER_H_
#define WITS_CORE_EXPLAIN_EXPR_TRACER_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"

#include "core/explain/explanation.h"
#include "core/expr/batch.h"
#include "core/options/option.h"

namespace wits {

// Adds `lever`, or only its values if its fact is listed already.
void AddLever(Explanation::Lever lever,
              std::vector<Explanation::Lever>& levers);

// Shows what expressions give for one NPC and target, using the real evaluator.
class ExprTracer {
 public:
  // `program`, and what `scene` refers to, must outlive the tracer.
  ExprTracer(const ExprProgram& program, const Scene& scene)
      : program_(program), facts_(scene.facts), batch_(program, scene) {}

  // The calls below are about this pair.
  void Aim(Row self, Row target = kNobody);
  Batch& batch() { return batch_; }

  float Evaluate(NodeId node) { return batch_.Evaluate(node)[0]; }
  std::string TextOf(NodeId node) const;
  GateTrace Gate(std::string_view kind, NodeId node);

  // Adds the game's facts that `node` depends on, through derived facts too.
  void AddLevers(NodeId node, std::vector<Explanation::Lever>& levers);
  // The same for a fact of one row, or for the fact that holds a set.
  void AddLevers(Row row, FactId fact, std::vector<Explanation::Lever>& levers);
  void AddLevers(const Targets& targets,
                 std::vector<Explanation::Lever>& levers);

 private:
  struct Read {
    Row row;
    FactId fact;
  };
  struct Walk {
    absl::flat_hash_set<std::pair<NodeId, bool>> seen;
    std::vector<Read> reads;
    std::vector<float> constants;
    std::vector<FactValue> shown;
  };

  // A distance is shown in place of the positions that it is made of.
  void Visit(NodeId id, Walk& walk, bool in_distance = false);
  void Follow(Walk walk, std::vector<Explanation::Lever>& levers);
  FactValue Describe(const Read& read) const;
  std::vector<Value> ValuesToTry(const Read& read,
                                 const std::vector<float>& constants) const;

  const ExprProgram& program_;
  const FactTable& facts_;
  Batch batch_;
  Row self_ = kNobody;
  Row target_ = kNobody;
};

}  // namespace wits

#endif  // WITS_CORE_EXPLAIN_EXPR_TRACER_H_
