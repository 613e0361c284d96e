#include "core/explain/expr_tracer.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/facts/spatial_index.h"
#include "core/facts/values.h"

namespace wits {
namespace {

constexpr size_t kMostLevers = 48;
constexpr size_t kMostValues = 16;
constexpr size_t kEntitiesToTry = 6;

std::vector<EntityId> Neighbours(const FactTable& facts, Row of) {
  SpatialIndex living;
  living.AddAllLiving(facts);
  std::vector<Row> rows;
  living.Find(
      {.from = PositionOf(facts, of), .except = of, .most = kEntitiesToTry},
      rows);
  facts.roster().SortById(rows);
  std::vector<EntityId> ids(rows.size());
  std::ranges::transform(rows, ids.begin(),
                         [&](Row row) { return facts.roster().id(row); });
  return ids;
}

}  // namespace

void AddLever(Explanation::Lever lever,
              std::vector<Explanation::Lever>& levers) {
  const auto same =
      std::ranges::find_if(levers, [&](const Explanation::Lever& each) {
        return each.fact.id == lever.fact.id &&
               EqualsIgnoringCase(each.fact.name, lever.fact.name);
      });
  if (same == levers.end()) {
    if (levers.size() < kMostLevers) levers.push_back(std::move(lever));
    return;
  }
  for (Value& value : lever.values) {
    if (same->values.size() < 2 * kMostValues &&
        std::ranges::count(same->values, value) == 0) {
      same->values.push_back(std::move(value));
    }
  }
}

void ExprTracer::Aim(Row self, Row target) {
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

GateTrace ExprTracer::Gate(std::string_view kind, NodeId node) {
  GateTrace gate{std::string(kind), TextOf(node), Evaluate(node) > 0};
  Walk walk;
  Visit(node, walk);
  gate.reads = std::move(walk.shown);
  return gate;
}

void ExprTracer::Visit(NodeId id, Walk& walk, bool in_distance) {
  const Node& node = program_.nodes[id];
  // Its conditions are about one event after another; those around it read the
  // one that was found.
  if (node.op == Op::kFirstEvent) return;
  if (!walk.seen.emplace(id, in_distance).second) return;
  const auto term = program_.terms.find(id);
  const bool is_term = term != program_.terms.end();
  for (const NodeId input : node.inputs)
    Visit(input, walk, in_distance || (is_term && node.op == Op::kSqrt));
  const auto show = [&](FactValue fact) {
    if (std::ranges::count(walk.shown, fact) == 0)
      walk.shown.push_back(std::move(fact));
  };
  const auto read = [&](Row row, FactId fact) {
    if (row == kNobody) return;
    walk.reads.push_back({row, fact});
    const bool is_axis = fact >= kX && fact <= kZ;
    if (!facts_.schema().fact(fact).name.empty() && !(is_axis && in_distance))
      show(Describe({row, fact}));
  };
  if (node.op == Op::kConstant && node.value < kChange)
    walk.constants.push_back(node.value);
  if (node.op == Op::kLoadWorld) read(kWorldRow, node.index);
  if (node.op == Op::kLoad) read(ToIndex(Evaluate(node.inputs[0])), node.index);
  if ((node.op == Op::kCount || node.op == Op::kIn) &&
      node.set.kind == SetRef::Kind::kList) {
    read(ToIndex(Evaluate(node.inputs[0])), node.set.index);
  }
  if (is_term) {
    show({facts_.roster().id(self_), term->second.text,
          batch_.ValueOf({id, term->second.type}, 0)});
  }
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

void ExprTracer::AddLevers(NodeId node,
                           std::vector<Explanation::Lever>& levers) {
  Walk walk;
  Visit(node, walk);
  Follow(std::move(walk), levers);
}

void ExprTracer::AddLevers(Row row, FactId fact,
                           std::vector<Explanation::Lever>& levers) {
  Follow({.reads = {{row, fact}}}, levers);
}

void ExprTracer::AddLevers(const Targets& targets,
                           std::vector<Explanation::Lever>& levers) {
  AddLevers(targets.aim.entity, levers);
  const Row owner = ToIndex(Evaluate(targets.aim.entity));
  if (owner == kNobody) return;
  if (targets.set.kind == SetRef::Kind::kList)
    AddLevers(owner, targets.set.index, levers);
  if (targets.set.kind == SetRef::Kind::kSingle)
    AddLevers(owner, kAlive, levers);
  if (targets.set.kind == SetRef::Kind::kSearch && owner != kWorldRow) {
    for (const FactId axis : {kX, kY}) AddLevers(owner, axis, levers);
  }
}

void ExprTracer::Follow(Walk walk, std::vector<Explanation::Lever>& levers) {
  const auto [self, target] = std::pair(self_, target_);
  absl::flat_hash_set<std::pair<Row, FactId>> followed;
  std::vector<Read> sent;
  // Following a derived fact adds to `reads`.
  for (size_t i = 0; i < walk.reads.size() && sent.size() < kMostLevers; ++i) {
    const Read read = walk.reads[i];
    if (!followed.emplace(read.row, read.fact).second) continue;
    if (facts_.schema().fact(read.fact).writer == Writer::kGame)
      sent.push_back(read);
    const auto derivation =
        std::ranges::find_if(program_.derivations, [&](const Derivation& each) {
          return each.kind != Derivation::Kind::kRelation &&
                 each.fact == read.fact;
        });
    if (derivation == program_.derivations.end()) continue;
    Aim(read.row);
    walk.seen.clear();
    Visit(derivation->input, walk);
  }
  for (const Read& read : sent) {
    AddLever({Describe(read), ValuesToTry(read, walk.constants)}, levers);
  }
  Aim(self, target);
}

std::vector<Value> ExprTracer::ValuesToTry(
    const Read& read, const std::vector<float>& constants) const {
  const FactInfo& info = facts_.schema().fact(read.fact);
  std::vector<Value> values;
  const auto add = [&](Value value) {
    if (values.size() < kMostValues && std::ranges::count(values, value) == 0) {
      values.push_back(std::move(value));
    }
  };
  switch (info.type) {
    case FactType::kBool:
      return {!(facts_.Get(read.row, read.fact) > 0)};
    case FactType::kNumber:
      for (const float end : {info.low, info.high}) {
        if (end > -kHuge && end < kHuge) add(Widen(end));
      }
      for (const float constant : constants) {
        if (constant >= info.low && constant <= info.high) add(Widen(constant));
      }
      break;
    case FactType::kSymbol:
      for (const SymbolId symbol : info.symbols)
        add(facts_.schema().symbols()[symbol]);
      for (const float constant :
           info.symbols.empty() ? constants : std::vector<float>()) {
        if (constant < static_cast<float>(facts_.schema().symbols().size())) {
          add(facts_.schema().symbols()[ToIndex(constant)]);
        }
      }
      break;
    case FactType::kEntity:
    case FactType::kEntities:
      add({});
      for (const EntityId id : Neighbours(facts_, read.row)) {
        add(info.type == FactType::kEntity ? EntityValue(id) : std::vector{id});
      }
      break;
    case FactType::kPosition:
      break;
  }
  return values;
}

}  // namespace wits
