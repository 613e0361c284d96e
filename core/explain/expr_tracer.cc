#include "core/explain/expr_tracer.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"

namespace wits {
namespace {

// As ExprBuilder::Distance lays out `other.distance`, which has no term.
bool IsDistanceToOther(const Node& node, const ExprProgram& program) {
  if (node.op != Op::kSqrt || !node.uses_other) return false;
  const Node* gap = &node;
  for (const Op op : {Op::kAdd, Op::kAdd, Op::kMultiply, Op::kSubtract}) {
    gap = &program.nodes[gap->inputs[0]];
    if (gap->op != op) return false;
  }
  const auto is_x_of = [&](NodeId id, NodeId owner) {
    const Node& load = program.nodes[id];
    return load.op == Op::kLoad && load.index == kX && load.inputs[0] == owner;
  };
  return is_x_of(gap->inputs[0], kSelfNode) &&
         is_x_of(gap->inputs[1], kOtherNode);
}

}  // namespace

ExprTracer::ExprTracer(const ExprProgram& program, const Scene& scene)
    : program_(program), facts_(scene.facts), batch_(program, scene) {
  for (const auto& [id, term] : program.terms) {
    const Node& node = program.nodes[id];
    if (node.op != Op::kPosition) continue;
    // A fact is shown by its own name.
    const Node& x = program.nodes[node.inputs[0]];
    if ((x.op == Op::kLoad || x.op == Op::kLoadWorld) &&
        !facts_.schema().fact(x.index).name.empty())
      continue;
    for (const NodeId axis : node.inputs) {
      if (program.nodes[axis].op == Op::kConstant) continue;
      NodeId& position = position_of_axis_.try_emplace(axis, id).first->second;
      position = std::min(position, id);
    }
  }
}

void ExprTracer::Aim(Row self, Target target) {
  self_ = self;
  target_ = target;
  batch_.Reset({&self_, 1}, {&target_, 1});
}

std::string ExprTracer::TextOf(NodeId node) const {
  if (node == kTrueNode || node == kFalseNode)
    return node == kTrueNode ? "true" : "false";
  const auto found = program_.sources.find(node);
  return found != program_.sources.end()
             ? found->second
             : FormatNumber(program_.nodes[node].value);
}

std::string ExprTracer::Citing(NodeId node) const {
  const auto found = program_.sources.find(node);
  return found == program_.sources.end() ? "" : Cat(": ", found->second);
}

GateTrace ExprTracer::Gate(std::string_view kind, NodeId node, Row other) {
  GateTrace gate{std::string(kind), TextOf(node)};
  const auto trace = [&](Batch& batch, size_t) {
    Walk walk;
    gate.holds = batch.Evaluate(node)[0] > 0;
    Visit(batch, node, walk, {});
    gate.reads = std::move(walk.shown);
  };
  if (other == kNobody) {
    trace(batch_, 0);
  } else {
    batch_.ForEachOther(0, {&other, 1}, trace);
  }
  return gate;
}

AmountTrace ExprTracer::Measure(std::string_view kind, const Amount& amount) {
  GateTrace gate = Gate(kind, amount.node);
  // An expression of one name would only repeat itself.
  std::erase_if(gate.reads, [&](const FactValue& read) {
    return read.name == gate.text && read.value != Value();
  });
  return {std::move(gate.kind), std::move(gate.text), batch_.InLane(amount, 0),
          std::move(gate.reads)};
}

std::optional<Position> ExprTracer::PlaceOf(Target target) const {
  if (!Places::IsPlace(target)) return std::nullopt;
  return batch_.scene().places[target].at;
}

std::vector<Row> ExprTracer::NearestOf(const Expr& set, size_t most) {
  std::vector<Row> members;
  batch_.scene().sets.AppendMembers(set.set, batch_.RowsOf(set.node)[0], self_,
                                    most, members);
  facts_.roster().SortById(members);
  return members;
}

void ExprTracer::Visit(Batch& batch, NodeId id, Walk& walk, Within within) {
  const Node& node = program_.nodes[id];
  // Its conditions are about one event after another; those around it read the
  // one that was found.
  if (node.op == Op::kFirstEvent) return;
  if (!walk.seen.emplace(id, batch.other(0), within.measure, within.set).second)
    return;
  const bool has_value = !within.set || !node.uses_other;
  std::optional<FactValue> term = has_value ? TermOf(batch, id) : std::nullopt;
  const bool measures = node.op == Op::kSqrt || node.op == Op::kBearing ||
                        position_of_axis_.contains(id);
  for (size_t i = 0; i < node.inputs.size(); ++i) {
    Visit(batch, node.inputs[i], walk,
          {within.measure || (measures && (term || !has_value)),
           within.set || (i > 0 && IsOverSet(node.op))});
  }
  if (node.op == Op::kConstant && node.value < kChange)
    walk.constants.push_back(node.value);
  if (!has_value) return;

  const auto show = [&](FactValue fact) {
    if (std::ranges::count(walk.shown, fact) == 0)
      walk.shown.push_back(std::move(fact));
  };
  const auto read = [&](Row row, FactId fact) {
    if (row == kNobody) return;
    walk.reads.push_back({row, fact});
    const bool is_axis = fact >= kX && fact <= kZ;
    if (!facts_.schema().fact(fact).name.empty() &&
        !(is_axis && within.measure))
      show(Describe({row, fact}));
  };
  const auto row_of = [&](size_t i) { return batch.RowsOf(node.inputs[i])[0]; };
  if (node.op == Op::kLoadWorld) read(kWorldRow, node.index);
  if (node.op == Op::kLoad) read(row_of(0), node.index);
  if (node.set.kind == SetRef::Kind::kList) read(row_of(0), node.set.index);
  if (node.op == Op::kRelation || node.op == Op::kAge)
    walk.held.push_back({node.index, row_of(0), row_of(1)});
  if (walk.enters_sets && IsOverSet(node.op)) {
    EnterSet(batch, node.set, row_of(0), {node.inputs[1], node.inputs[2]},
             walk);
  } else if (walk.enters_sets && node.op == Op::kIn) {
    EnterSet(batch, node.set, row_of(0), {}, walk);
  }
  if (term) show(*std::move(term));
}

void ExprTracer::VisitAbout(Batch& batch, Row other,
                            std::initializer_list<NodeId> nodes, Walk& walk) {
  batch.ForEachOther(0, {&other, 1}, [&](Batch& pair, size_t) {
    for (const NodeId node : nodes) {
      if (node != kNoIndex) Visit(pair, node, walk, {});
    }
  });
}

std::optional<FactValue> ExprTracer::TermOf(Batch& batch, NodeId id) const {
  const Roster& roster = facts_.roster();
  const auto position = position_of_axis_.find(id);
  const auto term = program_.terms.find(
      position == position_of_axis_.end() ? id : position->second);
  if (term != program_.terms.end()) {
    return FactValue{roster.id(self_), term->second.text,
                     batch.ValueOf({term->first, term->second.type}, 0)};
  }
  // These have none where they are about `other`, or are read as a position.
  const Node& node = program_.nodes[id];
  if (node.op == Op::kEventFact) {
    return FactValue{roster.id(self_),
                     Cat("event.", program_.texts[node.index]),
                     batch.ValueOf({id, node.type}, 0)};
  }
  if (IsDistanceToOther(node, program_)) {
    return FactValue{roster.id(batch.other(0)), "distance",
                     batch.ValueOf({id, FactType::kNumber}, 0)};
  }
  if (node.op == Op::kRelation || node.op == Op::kAge)
    return DescribeHeld(batch, id);
  return std::nullopt;
}

FactValue ExprTracer::DescribeHeld(Batch& batch, NodeId id) const {
  const Node& node = program_.nodes[id];
  const Roster& roster = facts_.roster();
  const Row holder = batch.RowsOf(node.inputs[0])[0];
  const Row about = batch.RowsOf(node.inputs[1])[0];
  const FactInfo& info = facts_.schema().relation(node.index).value;
  const std::string whom = about == kNobody ? "none" : Cat(roster.id(about));
  FactValue held{roster.id(holder == kNobody ? self_ : holder),
                 node.op == Op::kAge ? Cat("age(", info.name, ", ", whom, ")")
                                     : Cat(info.name, "(", whom, ")")};
  if (node.op == Op::kAge) {
    held.value = batch.ValueOf({id, FactType::kNumber}, 0);
  } else if (info.type != FactType::kPosition) {
    held.value = batch.ValueOf({id, info.type}, 0);
  } else if (const Relations::Entry* entry =
                 facts_.relations().Find(node.index, holder, about)) {
    held.value = facts_.Decode(info.type, entry->value);
  }
  return held;
}

FactValue ExprTracer::Describe(const Read& read) const {
  const FactInfo& info = facts_.schema().fact(read.fact);
  const bool has_ids =
      info.type == FactType::kEntities || info.type == FactType::kPosition ||
      (info.type == FactType::kEntity && info.writer != Writer::kDerived);
  return {facts_.roster().id(read.row), info.name,
          has_ids ? facts_.GetValue(read.row, read.fact)
                  : batch_.ToValue(facts_.Get(read.row, read.fact), info.type)};
}

}  // namespace wits
