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

#include "core/expr/program.h"
#include "core/facts/schema.h"

namespace wits {

// Adds nodes to a program, sharing equal ones and folding constants.
class ExprBuilder {
 public:
  // `program` must be empty. Both must outlive the builder.
  ExprBuilder(Schema& schema, ExprProgram& program);

  NodeId Constant(float value);
  NodeId Symbol(std::string_view text);
  // `owner` is ignored for a world fact.
  NodeId Load(FactId fact, NodeId owner);
  NodeId Apply(Op op, NodeId a, NodeId b = kFalseNode, NodeId c = kFalseNode);
  NodeId Distance(NodeId a, NodeId b);
  // kCount or kIn, on a set.
  NodeId OnSet(Op op, const Expr& set, NodeId operand);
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
  FactId Track(Derivation derivation, NodeId as_written, Scope scope);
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

 private:
  uint64_t IdentityOf(FactId fact) const;
  void CopyWording(NodeId from, NodeId to);

  Schema& schema_;
  ExprProgram& program_;
  absl::flat_hash_map<uint64_t, NodeId> by_signature_;
  absl::flat_hash_map<uint64_t, FactId> trackers_;
  absl::flat_hash_map<FactId, uint64_t> hidden_identities_;
};

}  // namespace wits

#endif  // WITS_CORE_EXPR_BUILDER_H_
