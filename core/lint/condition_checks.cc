#include <array>
#include <cmath>
#include <set>
#include <string>
#include <utility>

#include "core/lint/checks.h"

namespace wits {
namespace {

// From Op::kLess on.
constexpr auto kSigns =
    std::to_array<std::string_view>({"<", "<=", ">", ">=", "==", "!="});

// The fact or relation that a node reads, or null.
const FactInfo* ReadBy(const Node& node, const Schema& schema) {
  if (node.op == Op::kRelation) return &schema.relation(node.index).value;
  return IsLoad(node) ? &schema.fact(node.index) : nullptr;
}

// Empty if it may be no number.
std::string NameOfNumber(const Node& node, const Schema& schema) {
  constexpr const char* kNameless = "a value here";
  if (const FactInfo* info = ReadBy(node, schema)) {
    if (info->type != FactType::kNumber) return "";
    return info->name.empty() ? kNameless : Quoted(info->name);
  }
  const bool is_number = (node.op >= Op::kAdd && node.op <= Op::kMax) ||
                         node.op == Op::kAbs || node.op == Op::kSqrt ||
                         node.op == Op::kCount ||
                         (node.op >= Op::kModulo && node.op <= Op::kMost) ||
                         node.op == Op::kAge || node.op == Op::kRandom;
  return is_number ? kNameless : "";
}

// Returns true if it never holds.
bool CheckComparison(const Review& review, SourcePos pos, const Node& node) {
  const std::vector<Node>& nodes = review.pack.expressions().nodes;
  Op op = node.op;
  NodeId value = node.inputs[0];
  NodeId bound = node.inputs[1];
  if (nodes[value].op == Op::kConstant) {
    std::swap(value, bound);
    op = Mirrored(op);
  }
  if (nodes[bound].op != Op::kConstant) return false;
  const float number = nodes[bound].value;
  // These are `none`, and how exists() tests a position.
  if (std::isnan(number) || number == kHuge) return false;
  const Interval values = review.ranges.OfNode(value);
  const bool never = !Narrowed(values, op, {number, number}).has_numbers();
  if (!never && number >= values.low && number <= values.high) return false;
  const std::string name = NameOfNumber(nodes[value], review.pack.schema());
  if (name.empty()) return false;
  const FactInfo* const read = ReadBy(nodes[value], review.pack.schema());
  const std::string subject = read == nullptr ? "" : read->name;
  review.Warn(pos, {never ? "test-never-holds" : "test-always-holds", subject},
              name, " is ", Describe(values), ", so the test '",
              kSigns[static_cast<int>(op) - static_cast<int>(Op::kLess)], " ",
              number, never ? "' never holds" : "' holds for any value");
  return never;
}

}  // namespace

bool CheckComparisons(const Review& review, const ExprSpec& spec, NodeId node) {
  const Schema& schema = review.pack.schema();
  bool never = false;
  std::set<NodeId> seen;
  std::vector<NodeId> waiting = {node};
  while (!waiting.empty() && review.budget.Spend(1)) {
    const NodeId id = waiting.back();
    waiting.pop_back();
    if (id <= kOtherNode || !seen.insert(id).second) continue;
    const Node& at = review.pack.expressions().nodes[id];
    if (IsComparison(at.op)) never |= CheckComparison(review, spec.pos, at);
    // A relation's default was written elsewhere.
    waiting.insert(waiting.end(), at.inputs.begin(),
                   at.inputs.end() - (at.op == Op::kRelation ? 1 : 0));
    // What since() and the like follow was written here too.
    if (IsLoad(at) && schema.fact(at.index).name.empty()) {
      const Derivation* tracker = review.ranges.DerivationOf(at.index);
      if (tracker != nullptr)
        waiting.insert(waiting.end(), {tracker->input, tracker->condition});
    }
  }
  return never;
}

bool CheckCondition(const Review& review, const ExprSpec& spec, NodeId node) {
  const bool explained = CheckComparisons(review, spec, node);
  if (review.prover.CanHold({{node}})) return true;
  if (!explained)
    review.Warn(spec.pos, {"never-holds", spec.text}, Quoted(spec.text),
                " can never hold");
  return false;
}

void CheckAmount(const Review& review, const NumberSpec& spec,
                 const Amount& amount) {
  if (spec.is && amount.varies())
    CheckComparisons(review, spec.is, amount.node);
}

void CheckSelection(const Review& review, const SelectionSpec& spec,
                    const Expr& selection) {
  if (!spec.search) {
    CheckComparisons(review, spec.is, selection.node);
  } else if (spec.search->where) {
    CheckCondition(review, spec.search->where, selection.where);
  }
}

void CheckEffects(const Review& review, const EffectsSpec& spec,
                  const Effects& effects) {
  for (size_t i = 0; i < effects.set.size(); ++i) {
    if (const std::optional<Expr>& value = effects.set[i].value)
      CheckComparisons(review, spec.set[i].value, value->node);
  }
  const Effects::Signal& signal = effects.signal;
  if (signal.to) CheckSelection(review, spec.signal.to, *signal.to);
  for (size_t i = 0; i < signal.facts.size(); ++i) {
    CheckComparisons(review, spec.signal.facts[i].value,
                     signal.facts[i].value.node);
  }
  for (size_t i = 0; i < effects.spawns.size(); ++i) {
    const Effects::Spawning& spawning = effects.spawns[i];
    CheckComparisons(review, spec.spawns[i].count.is, spawning.count);
    // What is set to `none` is not listed.
    auto memory = spawning.memory.begin();
    for (const auto& [fact, value] : spec.spawns[i].set) {
      if (memory != spawning.memory.end() &&
          EqualsIgnoringCase(memory->name, fact.text))
        CheckComparisons(review, value, (memory++)->value.node);
    }
  }
}

}  // namespace wits
