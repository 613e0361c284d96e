#ifndef WITS_CORE_EXPLAIN_EXPR_TRACER_H_
#define WITS_CORE_EXPLAIN_EXPR_TRACER_H_

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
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
  using Levers = std::vector<Explanation::Lever>;

  // `program`, and what `scene` refers to, must outlive the tracer.
  ExprTracer(const ExprProgram& program, const Scene& scene);

  // The calls below are about this pair.
  void Aim(Row self, Target target = kNobody);
  Batch& batch() { return batch_; }
  const ExprProgram& program() const { return program_; }

  float Evaluate(NodeId node) { return batch_.Evaluate(node)[0]; }
  std::string TextOf(NodeId node) const;
  // ": " and how the node was written, or nothing if nobody wrote just that.
  std::string Citing(NodeId node) const;
  GateTrace Gate(std::string_view kind, NodeId node, Row other = kNobody);
  // For one that varies.
  AmountTrace Measure(std::string_view kind, const Amount& amount);
  // Nothing unless it is a place.
  std::optional<Position> PlaceOf(Target target) const;
  // Zero for a place.
  EntityId IdOf(Target target) const {
    return facts_.roster().id(Places::RowOf(target));
  }
  // The nearest of a set, by id, whether or not they meet its `where`.
  std::vector<Row> NearestOf(const Expr& set, size_t most);

  // These are in expr_levers.cc. They add the game's facts that something
  // depends on, through derived facts, sets and relations too.
  void AddLevers(NodeId node, Levers& levers);
  void AddLevers(Row row, FactId fact, Levers& levers);
  // `test` is one more condition on its members.
  void AddLevers(const Expr& set, NodeId test, Levers& levers);

 private:
  struct Read {
    Row row;
    FactId fact;
  };
  struct Held {
    RelationId relation;
    Row holder;
    Row about;  // Nobody for all that it knows.
  };
  struct Within {
    // A distance or the like, which is shown in place of its coordinates.
    bool measure = false;
    bool set = false;  // Where `other` has no one value.
  };
  struct Walk {
    bool enters_sets = false;
    absl::flat_hash_set<std::tuple<NodeId, Row, bool, bool>> seen;
    std::vector<Read> reads;
    std::vector<Held> held;
    std::vector<float> constants;
    std::vector<FactValue> shown;
  };

  // `batch` has one lane.
  void Visit(Batch& batch, NodeId id, Walk& walk, Within within);
  void VisitAbout(Batch& batch, Row other, std::initializer_list<NodeId> nodes,
                  Walk& walk);
  // A node's value under the name that a reader knows it by, if it has one.
  std::optional<FactValue> TermOf(Batch& batch, NodeId id) const;
  FactValue DescribeHeld(Batch& batch, NodeId id) const;
  FactValue Describe(const Read& read) const;

  // In expr_levers.cc. `bodies` are about each member.
  void EnterSet(Batch& batch, SetRef set, Row owner,
                std::initializer_list<NodeId> bodies, Walk& walk);
  void Follow(Walk walk, Levers& levers);
  void FollowDerived(const Read& read, Walk& walk);
  void FollowRelation(const Held& held, Walk& walk);
  std::vector<Value> ValuesToTry(const Read& read, const Walk& walk) const;

  const ExprProgram& program_;
  const FactTable& facts_;
  Batch batch_;
  // Expressions read a position's axes, and never the term that holds them.
  absl::flat_hash_map<NodeId, NodeId> position_of_axis_;
  Row self_ = kNobody;
  Target target_ = kNobody;
};

}  // namespace wits

#endif  // WITS_CORE_EXPLAIN_EXPR_TRACER_H_
