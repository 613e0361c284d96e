#include "core/session/rule_expressions.h"

#include <cmath>
#include <optional>
#include <span>

#include "absl/strings/str_format.h"

#include "core/base/text.h"
#include "core/brain/director.h"
#include "core/facts/values.h"

namespace wits {
namespace {

// Empty for what a line cannot show.
std::string Shown(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* flag = std::get_if<bool>(&value))
    return *flag ? "true" : "false";
  const auto* number = std::get_if<double>(&value);
  if (number == nullptr) return "";
  std::string text = absl::StrFormat("%.2f", *number);
  text.resize(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

// While one lasts, the batch is about that occasion.
class Focus {
 public:
  Focus(Batch& batch, const Occasion& occasion)
      : events_(batch.scene().events) {
    events_.Focus(&occasion.event);
    batch.Aim(occasion.speaker, occasion.target);
  }
  Focus(const Focus&) = delete;
  Focus& operator=(const Focus&) = delete;
  ~Focus() { events_.Focus(nullptr); }

 private:
  EventBoard& events_;
};

}  // namespace

bool RuleExpressions::Holds(uint32_t condition, const Occasion& occasion) {
  const Focus focus(batch_, occasion);
  return batch_.Evaluate(pack_.rule_conditions()[condition])[0] > 0;
}

bool RuleExpressions::HasValue(uint32_t source) const {
  return pack_.rule_conditions()[source] != kNoIndex;
}

Row RuleExpressions::TargetOf(Row row) const {
  return director_ != nullptr ? director_->TargetOf(row) : kNobody;
}

// Null unless `input` just reads a fact that the event has.
const Value* RuleExpressions::EventFact(const Node& input,
                                        const Event& event) const {
  if (input.op != Op::kEventFact) return nullptr;
  const Value* given =
      FindFact(event.facts, pack_.expressions().texts[input.index]);
  return given != nullptr && IsStorable(*given) ? given : nullptr;
}

Value RuleExpressions::ValueOf(uint32_t source, const Occasion& occasion) {
  const Node& node = NodeOf(source);
  const NodeId input = node.inputs[1];
  // An event's facts have no declared type, so one is taken as it came.
  if (const Value* given =
          EventFact(pack_.expressions().nodes[input], occasion.event))
    return *given;
  const Focus focus(batch_, occasion);
  if (node.type == FactType::kPosition)
    return batch_.ValueOf({input, node.type}, 0);
  const float result = batch_.Evaluate(input)[0];
  if (std::isnan(result)) return {};
  switch (node.type) {
    case FactType::kSymbol:
      return std::string(SpellingOf(input, occasion.event));
    case FactType::kEntity:
      return EntityValue(batch_.scene().facts.roster().id(ToIndex(result)));
    case FactType::kEntities:
      return ToIndex(result) == kNobody
                 ? Value()
                 : MembersOf(node.set, ToIndex(result), node.inputs[2]);
    default:
      return batch_.ToValue(result, node.type);
  }
}

std::string RuleExpressions::TextOf(uint32_t source, const Occasion& occasion) {
  const Value value = ValueOf(source, occasion);
  const std::optional<EntityId> id = ToEntityId(value);
  if (NodeOf(source).type != FactType::kEntity || !id) return Shown(value);
  const FactTable& facts = batch_.scene().facts;
  const Row row = facts.roster().Find(*id);
  if (row == kNobody) return "";
  const FactId name = pack_.schema().Find(Scope::kEntity, "name");
  if (name != kNoIndex && pack_.schema().fact(name).type != FactType::kSymbol)
    return "";
  return Shown(facts.Lookup(row, pack_.responses().keys().name));
}

// The pack's symbols ignore letter case, so this goes back to the game's text.
std::string_view RuleExpressions::SpellingOf(NodeId symbol,
                                             const Event& event) {
  const std::vector<Node>& nodes = pack_.expressions().nodes;
  const FactTable& facts = batch_.scene().facts;
  const std::string_view plain =
      facts.symbols().Text(ToIndex(batch_.Evaluate(symbol)[0]));
  const Node* node = &nodes[symbol];
  while (node->op == Op::kIf) {
    node =
        &nodes[node->inputs[batch_.Evaluate(node->inputs[0])[0] > 0 ? 1 : 2]];
  }
  std::string_view spelt = plain;
  if (const auto* text = std::get_if<std::string>(EventFact(*node, event))) {
    spelt = *text;
  } else if (node->op == Op::kLoadWorld) {
    spelt = facts.GetText(kWorldRow, node->index);
  } else if (node->op == Op::kLoad) {
    spelt = facts.GetText(ToIndex(batch_.Evaluate(node->inputs[0])[0]),
                          node->index);
  }
  return EqualsIgnoringCase(spelt, plain) ? spelt : plain;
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

}  // namespace wits
