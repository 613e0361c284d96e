#include <array>
#include <set>
#include <string>
#include <utility>

#include "core/lint/checks.h"

namespace wits {
namespace {

// From Op::kLess on.
constexpr auto kSigns =
    std::to_array<std::string_view>({"<", "<=", ">", ">=", "==", "!="});

// Empty if it may be no number.
std::string NameOfNumber(const Node& node, const Schema& schema) {
  constexpr const char* kNameless = "a value here";
  if (IsLoad(node)) {
    const FactInfo& info = schema.fact(node.index);
    if (info.type != FactType::kNumber) return "";
    return info.name.empty() ? kNameless : Quoted(info.name);
  }
  const bool is_number = (node.op >= Op::kAdd && node.op <= Op::kMax) ||
                         node.op == Op::kAbs || node.op == Op::kSqrt ||
                         node.op == Op::kCount;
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
  const Interval values = review.ranges.OfNode(value);
  const bool never = !Narrowed(values, op, {number, number}).has_numbers();
  if (!never && number >= values.low && number <= values.high) return false;
  const std::string name = NameOfNumber(nodes[value], review.pack.schema());
  if (name.empty()) return false;
  const std::string subject =
      IsLoad(nodes[value]) ? review.pack.schema().fact(nodes[value].index).name
                           : "";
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
    waiting.insert(waiting.end(), at.inputs.begin(), at.inputs.end());
    // What since() and the like follow was written here too.
    if (IsLoad(at) && schema.fact(at.index).name.empty()) {
      const Derivation* tracker = review.ranges.DerivationOf(at.index);
      if (tracker != nullptr) waiting.push_back(tracker->input);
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

}  // namespace wits
