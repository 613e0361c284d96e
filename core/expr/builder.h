#ifndef WITS_CORE_EXPR_BUILDER_H_
#define WITS_CORE_EXPR_BUILDER_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"

#include "core/base/exact_math.h"
#include "core/expr/program.h"
#include "core/facts/schema.h"

namespace wits {

// Adds nodes to a program, sharing equal ones and folding constants.
class ExprBuilder {
 public:
  // `program` must be empty. Both must outlive the builder.
  ExprBuilder(Schema& schema, ExprProgram& program);

  NodeId Constant(float value);
  NodeId NodeOf(const Amount& amount) {
    return amount.varies() ? amount.node : Constant(Narrow(amount.fixed));
  }
  NodeId Symbol(std::string_view text);
  // `owner` is ignored for a world fact. A position fact gives a kPosition.
  NodeId Load(FactId fact, NodeId owner);
  NodeId Apply(Op op, NodeId a, NodeId b = kFalseNode, NodeId c = kFalseNode);
  NodeId Clamp(NodeId number, NodeId low, NodeId high);
  // Whether an entity is alive, or a position is known.
  NodeId Exists(const Expr& value);

  // Where an entity stands. A position is left as it is.
  NodeId PositionOf(NodeId place);
  NodeId Axis(NodeId position, size_t axis) const {
    return node(position).inputs[axis];
  }
  // The position whose coordinates are `axis_of(0)` to `axis_of(2)`.
  NodeId ByAxis(absl::FunctionRef<NodeId(size_t)> axis_of);
  // Each may be an entity or a position.
  NodeId Distance(NodeId a, NodeId b);

  // For an operation that IsOverSet. `text` names it in a refusal.
  NodeId OverSet(Op op, const Expr& set, NodeId condition, NodeId value,
                 std::string text);
  // Unknown if the entity is, or if the set's owner is nobody.
  NodeId Contains(const Expr& set, NodeId entity);
  // `node` about other entities. Nothing if `self` is itself about `other`, and
  // would have to go inside a function over a set.
  std::optional<NodeId> Rebind(NodeId root, NodeId self, NodeId other);

  NodeId Load(NpcColumn column, NodeId owner);
  NodeId ActiveIn(uint32_t arena);
  // A node that is told apart from others by `identity`, not just its inputs.
  NodeId Add(Node node, uint64_t identity);
  // The node's `index` refers to `text`.
  NodeId AddWithText(Node node, std::string_view text);

  // These two take bools, and drop operands that change nothing.
  NodeId And(NodeId a, NodeId b);
  NodeId Or(NodeId a, NodeId b);
  NodeId Any(std::span<const NodeId> conditions);
  // What a chain of kAnd or kOr joins, in order.
  std::vector<NodeId> Operands(NodeId chain, Op op) const;

  // The same operation on other inputs. Explanations word it the same.
  NodeId WithInputs(NodeId id, const std::array<NodeId, 3>& inputs);
  // Puts what `replace` gives in place of a node, from the top down. Where it
  // gives nothing, the node's inputs are rewritten.
  NodeId Rewrite(NodeId root,
                 absl::FunctionRef<std::optional<NodeId>(NodeId)> replace);

  // A condition that needs no target, and holds whenever `condition` holds for
  // any target.
  NodeId WithoutTarget(NodeId condition);

  // Adds a column with no name. `identity` stands for one in signatures.
  FactId AddHiddenFact(FactInfo info, uint64_t identity);
  // The hidden column that `derivation` fills, shared with any equal one. Its
  // history is saved under the input `as_written`, before events were bound.
  FactId Track(Derivation derivation, NodeId as_written, FactInfo column);
  void AddDerivation(const Derivation& derivation) {
    program_.derivations.push_back(derivation);
  }

  // Unless the node is a constant, which many expressions may give.
  void NoteSource(NodeId id, const std::string& text) {
    if (!ConstantOf(id)) program_.sources.try_emplace(id, text);
  }
  void NoteTerm(NodeId id, const ShownTerm& term) {
    if (!ConstantOf(id)) program_.terms.try_emplace(id, term);
  }

  std::string_view TextOf(const Node& node) const {
    return program_.texts[node.index];
  }
  const Node& node(NodeId id) const { return program_.nodes[id]; }
  std::optional<float> ConstantOf(NodeId id) const;
  const ExprProgram& program() const { return program_; }
  ExprProgram& mutable_program() { return program_; }

 private:
  uint64_t IdentityOf(FactId fact) const;
  uint64_t IdentityOf(const Expr& set) const;
  void CopyWording(NodeId from, NodeId to);

  Schema& schema_;
  ExprProgram& program_;
  absl::flat_hash_map<uint64_t, NodeId> by_signature_;
  absl::flat_hash_map<uint64_t, FactId> trackers_;
  absl::flat_hash_map<FactId, uint64_t> hidden_identities_;
};

}  // namespace wits

#endif  // WITS_CORE_EXPR_BUILDER_H_
