#include "core/expr/builder.h"

#include <bit>
#include <utility>

#include "core/base/hash.h"
#include "core/expr/kernels.h"
#include "core/facts/event_board.h"

namespace wits {

ExprBuilder::ExprBuilder(Schema& schema, ExprProgram& program)
    : schema_(schema), program_(program) {
  Constant(0);
  Constant(1);
  Add({.op = Op::kSelf}, 0);
  Add({.op = Op::kTarget, .uses_target = true}, 0);
  Add({.op = Op::kOther, .uses_other = true}, 0);
  Constant(kNoEvent);
}

NodeId ExprBuilder::Add(Node node, uint64_t identity) {
  node.signature = Mix(static_cast<uint64_t>(node.op), identity);
  for (const NodeId input : node.inputs) {
    if (input == kFalseNode) {  // Also stands for no input.
      node.signature = Mix(node.signature);
      continue;
    }
    node.signature = Mix(node.signature, program_.nodes[input].signature);
    node.uses_target |= program_.nodes[input].uses_target;
  }
  for (const NodeId input :
       std::span(node.inputs).first(IsOverSet(node.op) ? 1 : 3)) {
    node.uses_other |= input != kFalseNode && program_.nodes[input].uses_other;
  }
  node.is_distance = node.op == Op::kSqrt && GapsOf(program_, node);
  const auto [entry, added] = by_signature_.try_emplace(
      node.signature, static_cast<NodeId>(program_.nodes.size()));
  if (added) program_.nodes.push_back(node);
  return entry->second;
}

NodeId ExprBuilder::AddWithText(Node node, std::string_view text) {
  node.index = static_cast<uint32_t>(program_.texts.size());
  program_.texts.emplace_back(text);
  return Add(node,
             Mix(HashIgnoringCase(text), static_cast<uint64_t>(node.type)));
}

NodeId ExprBuilder::Constant(float value) {
  return Add({.value = value}, std::bit_cast<uint32_t>(value));
}

NodeId ExprBuilder::Symbol(std::string_view text) {
  return Add({.value = static_cast<float>(schema_.AddSymbol(text))},
             HashIgnoringCase(text));
}

uint64_t ExprBuilder::IdentityOf(FactId fact) const {
  if (fact < kBuiltInFactCount) return fact;
  const FactInfo& info = schema_.fact(fact);
  if (info.name.empty()) return hidden_identities_.at(fact);
  return Mix(HashIgnoringCase(info.name), static_cast<uint64_t>(info.scope));
}

uint64_t ExprBuilder::IdentityOf(const Expr& set) const {
  const auto kind = static_cast<uint64_t>(set.set.kind);
  if (set.fact != kNoIndex) return Mix(IdentityOf(set.fact), kind);
  if (set.set.kind == SetRef::Kind::kKnown)
    return Mix(HashIgnoringCase(schema_.relation_names()[set.set.index]), kind);
  // A search that is written in place has no name, so only its number is left.
  return Mix(Mix(kind, set.set.index), kind);
}

NodeId ExprBuilder::Load(FactId fact, NodeId owner) {
  const auto load = [&](FactId column, uint64_t identity) {
    return schema_.fact(fact).scope == Scope::kWorld
               ? Add({.op = Op::kLoadWorld, .index = column}, identity)
               : Add({.op = Op::kLoad, .inputs = {owner}, .index = column},
                     identity);
  };
  if (schema_.fact(fact).type != FactType::kPosition)
    return load(fact, IdentityOf(fact));
  return ByAxis([&](size_t axis) {
    return load(schema_.AxisOf(fact, axis), Mix(IdentityOf(fact), axis));
  });
}

NodeId ExprBuilder::Load(NpcColumn column, NodeId owner) {
  const auto [entry, added] = program_.npc_columns.try_emplace(column);
  if (added) {
    entry->second =
        AddHiddenFact({.writer = Writer::kDerived},
                      Mix(Hash("npc column"), static_cast<uint64_t>(column)));
  }
  return Load(entry->second, owner);
}

NodeId ExprBuilder::ActiveIn(uint32_t arena) {
  const auto [entry, added] = program_.arena_columns.try_emplace(arena);
  if (added) {
    entry->second = AddHiddenFact(
        {.scope = Scope::kWorld, .writer = Writer::kDerived, .low = 0},
        Mix(Hash("active"), HashIgnoringCase(program_.names.arenas[arena])));
  }
  return Load(entry->second, kSelfNode);
}

NodeId ExprBuilder::Apply(Op op, NodeId a, NodeId b, NodeId c) {
  const std::optional<float> first = ConstantOf(a);
  const std::optional<float> second = ConstantOf(b);
  if (op == Op::kIf && first) return *first > 0 ? b : c;
  if (op >= Op::kAdd && op <= Op::kSqrt && first && second) {
    Lanes lanes{};
    lanes[0] = *first;
    ApplyBinary(op, lanes.data(), *second, 1, lanes.data());
    return Constant(lanes[0]);
  }
  return Add({.op = op, .inputs = {a, b, c}}, 0);
}

NodeId ExprBuilder::Clamp(NodeId number, NodeId low, NodeId high) {
  return Apply(Op::kMin, Apply(Op::kMax, number, low), high);
}

NodeId ExprBuilder::Exists(const Expr& value) {
  if (value.type != FactType::kPosition)
    return Apply(Op::kGreater, Load(kAlive, value.node), kFalseNode);
  NodeId known = kTrueNode;
  for (const NodeId axis : std::array(node(value.node).inputs)) {
    known = And(
        known, Apply(Op::kLessOrEqual, Apply(Op::kAbs, axis), Constant(kHuge)));
  }
  return known;
}

NodeId ExprBuilder::PositionOf(NodeId place) {
  if (node(place).op == Op::kPosition) return place;
  return ByAxis([&](size_t axis) { return Load(kX + axis, place); });
}

NodeId ExprBuilder::ByAxis(absl::FunctionRef<NodeId(size_t)> axis_of) {
  return Add(
      {.op = Op::kPosition, .inputs = {axis_of(0), axis_of(1), axis_of(2)}}, 0);
}

NodeId ExprBuilder::Distance(NodeId a, NodeId b) {
  a = PositionOf(a);
  b = PositionOf(b);
  NodeId sum = kFalseNode;
  for (const size_t axis : {0, 1, 2}) {
    const NodeId gap = Apply(Op::kSubtract, Axis(a, axis), Axis(b, axis));
    const NodeId square = Apply(Op::kMultiply, gap, gap);
    sum = axis == 0 ? square : Apply(Op::kAdd, sum, square);
  }
  return Apply(Op::kSqrt, sum);
}

NodeId ExprBuilder::OverSet(Op op, const Expr& set, NodeId condition,
                            NodeId value, std::string text) {
  const auto index = static_cast<uint32_t>(program_.texts.size());
  program_.texts.push_back(std::move(text));
  return Add({.op = op,
              .inputs = {set.node, And(set.where, condition), value},
              .index = index,
              .set = set.set},
             IdentityOf(set));
}

NodeId ExprBuilder::Contains(const Expr& set, NodeId entity) {
  const NodeId listed =
      Add({.op = Op::kIn, .inputs = {set.node, entity}, .set = set.set},
          IdentityOf(set));
  if (set.where == kTrueNode) return listed;
  const NodeId meets =
      Rebind(set.where, kSelfNode, entity).value_or(kFalseNode);
  return Apply(Op::kIf, listed, Apply(Op::kGreater, meets, kFalseNode), listed);
}

std::optional<NodeId> ExprBuilder::Rebind(NodeId root, NodeId self,
                                          NodeId other) {
  if (self == kSelfNode && other == kOtherNode) return root;
  bool captures = false;
  const NodeId rebound = Rewrite(root, [&](NodeId id) -> std::optional<NodeId> {
    if (id == kSelfNode) return self;
    if (id == kOtherNode) return other;
    if (!IsOverSet(node(id).op)) return std::nullopt;
    std::array inputs = node(id).inputs;
    for (size_t i = 0; i < inputs.size(); ++i) {
      const std::optional<NodeId> input =
          Rebind(inputs[i], self, i == 0 ? other : kOtherNode);
      captures |=
          !input || (i > 0 && *input != inputs[i] && node(self).uses_other);
      inputs[i] = input.value_or(inputs[i]);
    }
    return WithInputs(id, inputs);
  });
  return captures ? std::nullopt : std::optional(rebound);
}

NodeId ExprBuilder::And(NodeId a, NodeId b) {
  if (a == kTrueNode || b == kFalseNode) return b;
  if (b == kTrueNode || a == kFalseNode || a == b) return a;
  return Apply(Op::kAnd, a, b);
}

NodeId ExprBuilder::Or(NodeId a, NodeId b) {
  if (a == kFalseNode || b == kTrueNode) return b;
  if (b == kFalseNode || a == kTrueNode || a == b) return a;
  return Apply(Op::kOr, a, b);
}

// A chain is the quickest to test, but a long one too deep to evaluate.
NodeId ExprBuilder::Any(std::span<const NodeId> conditions) {
  constexpr size_t kLongestChain = 16;
  if (conditions.size() <= kLongestChain) {
    NodeId any = kFalseNode;
    for (const NodeId condition : conditions) any = Or(any, condition);
    return any;
  }
  const size_t half = conditions.size() / 2;
  const NodeId first = Any(conditions.first(half));
  return Or(first, Any(conditions.subspan(half)));
}

std::vector<NodeId> ExprBuilder::Operands(NodeId chain, Op op) const {
  std::vector<NodeId> operands;
  for (std::vector<NodeId> pending = {chain}; !pending.empty();) {
    const NodeId id = pending.back();
    pending.pop_back();
    if (node(id).op == op) {
      pending.insert(pending.end(), {node(id).inputs[1], node(id).inputs[0]});
    } else {
      operands.push_back(id);
    }
  }
  return operands;
}

NodeId ExprBuilder::WithInputs(NodeId id, const std::array<NodeId, 3>& inputs) {
  Node changed = node(id);
  if (changed.inputs == inputs) return id;
  changed.inputs = inputs;
  // Unless it draws for each target, these follow from its inputs.
  changed.uses_target &= changed.op == Op::kChance || changed.op == Op::kRandom;
  changed.uses_other = false;
  const NodeId result = changed.op >= Op::kAdd && changed.op <= Op::kFold
                            ? Apply(changed.op, inputs[0], inputs[1], inputs[2])
                            : Add(changed, changed.signature);
  CopyWording(id, result);
  return result;
}

NodeId ExprBuilder::Rewrite(
    NodeId root, absl::FunctionRef<std::optional<NodeId>(NodeId)> replace) {
  absl::flat_hash_map<NodeId, NodeId> done = {{kFalseNode, kFalseNode}};
  // Each node is met twice: before its inputs, and after.
  std::vector<std::pair<NodeId, bool>> pending = {{root, false}};
  while (!pending.empty()) {
    const auto [id, after] = pending.back();
    pending.pop_back();
    if (done.contains(id)) continue;
    const auto [a, b, c] = node(id).inputs;
    if (after) {
      done.emplace(id, WithInputs(id, {done.at(a), done.at(b), done.at(c)}));
    } else if (const std::optional<NodeId> replacement = replace(id)) {
      done.emplace(id, *replacement);
    } else {
      pending.insert(pending.end(),
                     {{id, true}, {c, false}, {b, false}, {a, false}});
    }
  }
  CopyWording(root, done.at(root));
  return done.at(root);
}

void ExprBuilder::CopyWording(NodeId from, NodeId to) {
  if (from == to) return;
  // These are copied first, as adding to a map may move its values.
  if (program_.sources.contains(from))
    NoteSource(to, std::string(program_.sources.at(from)));
  if (program_.terms.contains(from))
    NoteTerm(to, ShownTerm(program_.terms.at(from)));
}

NodeId ExprBuilder::WithoutTarget(NodeId condition) {
  const Node whole = node(condition);
  if (!whole.uses_target) return condition;
  if (whole.op != Op::kAnd && whole.op != Op::kOr) return kTrueNode;
  const NodeId a = WithoutTarget(whole.inputs[0]);
  const NodeId b = WithoutTarget(whole.inputs[1]);
  return whole.op == Op::kAnd ? And(a, b) : Or(a, b);
}

FactId ExprBuilder::AddHiddenFact(FactInfo info, uint64_t identity) {
  const FactId fact = schema_.AddFact(std::move(info));
  hidden_identities_[fact] = identity;
  return fact;
}

FactId ExprBuilder::Track(Derivation derivation, NodeId as_written,
                          FactInfo column) {
  derivation.signature =
      Mix(static_cast<uint64_t>(derivation.kind),
          static_cast<uint64_t>(column.scope), node(as_written).signature,
          std::bit_cast<uint64_t>(derivation.window));
  const auto [entry, added] = trackers_.try_emplace(derivation.signature);
  if (added) {
    column.writer = Writer::kDerived;
    derivation.fact = entry->second =
        AddHiddenFact(std::move(column), derivation.signature);
    AddDerivation(derivation);
  }
  return entry->second;
}

std::optional<float> ExprBuilder::ConstantOf(NodeId id) const {
  if (node(id).op != Op::kConstant) return std::nullopt;
  return node(id).value;
}

}  // namespace wits
