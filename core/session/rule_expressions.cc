#include "core/session/rule_expressions.h"

#include <cmath>
#include <span>

#include "core/facts/values.h"

namespace wits {

bool RuleExpressions::Holds(uint32_t condition, Row speaker,
                            const Event& event) {
  return Evaluate(pack_.rule_conditions()[condition], speaker, event) > 0;
}

bool RuleExpressions::HasValue(uint32_t source) const {
  return pack_.rule_conditions()[source] != kNoIndex;
}

Value RuleExpressions::ValueOf(uint32_t source, Row speaker,
                               const Event& event) {
  const ExprProgram& program = pack_.expressions();
  const Node& node = program.nodes[pack_.rule_conditions()[source]];
  // An event's facts have no declared type, so one is taken as it came.
  if (const Node& input = program.nodes[node.inputs[1]];
      input.op == Op::kEventFact) {
    const Value* given = FindFact(event.facts, program.texts[input.index]);
    return given != nullptr && IsStorable(*given) ? *given : Value();
  }
  if (node.type == FactType::kPosition) {
    const auto [x, y, z] = program.nodes[node.inputs[1]].inputs;
    return batch_.scene().facts.Decode(
        node.type, {Evaluate(x, speaker, event), Evaluate(y, speaker, event),
                    Evaluate(z, speaker, event)});
  }
  const float result = Evaluate(node.inputs[1], speaker, event);
  if (std::isnan(result)) return {};
  const Row row =
      node.type == FactType::kEntity || node.type == FactType::kEntities
          ? ToIndex(result)
          : kNobody;
  if (node.type == FactType::kEntity) {
    return EntityValue(batch_.scene().facts.roster().id(row));
  }
  if (node.type != FactType::kEntities)
    return batch_.ToValue(result, node.type);
  return row == kNobody ? Value() : MembersOf(node.set, row, node.inputs[2]);
}

std::vector<EntityId> RuleExpressions::MembersOf(SetRef set, Row owner,
                                                 NodeId where) {
  const Scene& scene = batch_.scene();
  std::vector<EntityId> ids;
  if (set.kind == SetRef::Kind::kList) {
    const std::span<const EntityId> list =
        scene.facts.GetEntities(owner, set.index);
    ids.assign(list.begin(), list.end());
    return ids;
  }
  std::vector<Row> rows;
  scene.sets.AppendMembers(set, owner, owner, SIZE_MAX, rows);
  batch_.KeepWhere(where, 0, rows);
  scene.facts.roster().SortById(rows);
  ids.reserve(rows.size());
  for (const Row row : rows) ids.push_back(scene.facts.roster().id(row));
  return ids;
}

bool RuleExpressions::ReadsOfOthers(FactId fact) {
  if (read_of_others_.empty()) FindReadsOfOthers();
  return read_of_others_[fact];
}

void RuleExpressions::FindReadsOfOthers() {
  const std::vector<Node>& nodes = pack_.expressions().nodes;
  read_of_others_.resize(pack_.schema().fact_count());
  std::vector<bool> used(nodes.size());
  for (const NodeId root : pack_.rule_conditions()) {
    if (root != kNoIndex) used[root] = true;
  }
  // A node comes after its inputs.
  for (size_t id = nodes.size(); id-- > 0;) {
    if (!used[id]) continue;
    const Node& node = nodes[id];
    for (const NodeId input : node.inputs) used[input] = true;
    if (node.op == Op::kLoad && node.inputs[0] != kSelfNode) {
      read_of_others_[node.index] = true;
    }
    if (node.set.kind == SetRef::Kind::kList) {
      read_of_others_[node.set.index] = true;
    }
  }
}

float RuleExpressions::Evaluate(NodeId node, Row speaker, const Event& event) {
  EventBoard& events = batch_.scene().events;
  events.Focus(&event);
  batch_.ResetToRange(speaker, 1);
  const float result = batch_.Evaluate(node)[0];
  events.Focus(nullptr);
  return result;
}

}  // namespace wits
