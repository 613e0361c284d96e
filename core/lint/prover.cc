#include "core/lint/prover.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace wits {
namespace {

// Each `or` may double the cases of one proof.
constexpr size_t kMostCases = 256;
// What handling or copying one claim costs of the budget.
constexpr size_t kStepsPerClaim = 8;

// Of numbers that are known.
Op Opposite(Op comparison) {
  switch (comparison) {
    case Op::kLess:
      return Op::kGreaterOrEqual;
    case Op::kLessOrEqual:
      return Op::kGreater;
    case Op::kGreater:
      return Op::kLessOrEqual;
    case Op::kGreaterOrEqual:
      return Op::kLess;
    default:
      return comparison == Op::kEqual ? Op::kNotEqual : Op::kEqual;
  }
}

}  // namespace

Op Mirrored(Op comparison) {
  switch (comparison) {
    case Op::kLess:
      return Op::kGreater;
    case Op::kLessOrEqual:
      return Op::kGreaterOrEqual;
    case Op::kGreater:
      return Op::kLess;
    case Op::kGreaterOrEqual:
      return Op::kLessOrEqual;
    default:
      return comparison;
  }
}

Interval Narrowed(Interval values, Op comparison, Interval others) {
  if (comparison == Op::kNotEqual) return values;
  if (comparison == Op::kLess) {
    others.high = std::nextafter(others.high, -kInfinity);
  } else if (comparison == Op::kGreater) {
    others.low = std::nextafter(others.low, kInfinity);
  }
  if (comparison != Op::kGreater && comparison != Op::kGreaterOrEqual) {
    values.high = std::min(values.high, others.high);
  }
  if (comparison != Op::kLess && comparison != Op::kLessOrEqual) {
    values.low = std::max(values.low, others.low);
  }
  return values;
}

// One way in which the claims might hold.
struct Prover::Case {
  size_t size() const {
    return choices.size() + truths.size() + values.size() + excluded.size();
  }

  std::vector<Claim> waiting;
  std::vector<Claim> choices;  // Either input would do, so they come last.
  std::map<NodeId, bool> truths;
  std::map<NodeId, Interval> values;
  std::set<std::pair<NodeId, float>> excluded;
};

Prover::Prover(const Schema& schema, const ExprProgram& program,
               const Ranges& ranges, Budget& budget)
    : schema_(schema), program_(program), ranges_(ranges), budget_(budget) {
  for (const Node& node : program.nodes) {
    const bool is_pure = node.op <= Op::kFold ||
                         (node.op >= Op::kPosition && node.op <= Op::kBearing);
    settled_.push_back(
        node.op == Op::kConstant ||
        (is_pure && !(IsLoad(node) && ChangesWithinTick(node.index)) &&
         std::ranges::all_of(node.inputs,
                             [&](NodeId input) { return settled_[input]; })));
  }
}

// Effects write memory, and groups are then counted again. What is derived
// with no derivation is kept by the engine, as leader() and active() are.
bool Prover::ChangesWithinTick(FactId fact) const {
  const Writer writer = schema_.fact(fact).writer;
  const Derivation* derivation = ranges_.DerivationOf(fact);
  if (derivation != nullptr && writer == Writer::kDerived)
    return derivation->kind == Derivation::Kind::kGroupCount;
  return fact == kStateTime || writer == Writer::kMemory ||
         writer == Writer::kDerived;
}

bool Prover::CanHold(std::vector<Claim> claims) {
  cases_left_ = kMostCases;
  Case whole{.waiting = std::move(claims)};
  return Solve(whole);
}

bool Prover::Solve(Case& at) {
  while (!at.waiting.empty()) {
    if (!budget_.Spend(kStepsPerClaim)) return true;
    const Claim claim = at.waiting.back();
    at.waiting.pop_back();
    if (!Assume(claim, at)) return false;
  }
  if (at.choices.empty() || cases_left_ == 0 ||
      !budget_.Spend(kStepsPerClaim * at.size())) {
    return true;
  }
  --cases_left_;
  const Claim choice = at.choices.back();
  at.choices.pop_back();
  const Node& node = program_.nodes[choice.node];
  Case other = at;
  at.waiting.push_back({node.inputs[0], choice.holds});
  other.waiting.push_back({node.inputs[1], choice.holds});
  return Solve(at) || Solve(other);
}

bool Prover::Assume(Claim claim, Case& at) {
  const Node& node = program_.nodes[claim.node];
  if (node.op == Op::kConstant) return true;
  const auto [truth, added] = at.truths.emplace(claim.node, claim.holds);
  if (!added) return truth->second == claim.holds;
  if (IsComparison(node.op)) return Compare(node, claim.holds, at);

  if (node.op == Op::kNot) {
    at.waiting.push_back({node.inputs[0], !claim.holds});
  } else if (node.op == (claim.holds ? Op::kAnd : Op::kOr)) {
    at.waiting.push_back({node.inputs[0], claim.holds});
    at.waiting.push_back({node.inputs[1], claim.holds});
  } else if (node.op == Op::kAnd || node.op == Op::kOr) {
    at.choices.push_back(claim);
  } else if (node.op == Op::kLoadWorld ||
             (node.op == Op::kLoad && node.inputs[0] == kSelfNode)) {
    const Derivation* derived = ranges_.DerivationOf(node.index);
    if (derived != nullptr && derived->kind == Derivation::Kind::kAssign &&
        settled_[derived->input]) {
      at.waiting.push_back({derived->input, claim.holds});
    }
  }
  return Constrain(claim.node, claim.holds ? Op::kGreater : Op::kLessOrEqual,
                   {0, 0}, claim.holds, at);
}

// A comparison also fails if either side is unknown.
bool Prover::Compare(const Node& comparison, bool holds, Case& at) {
  const Op op = holds ? comparison.op : Opposite(comparison.op);
  const NodeId a = comparison.inputs[0];
  const NodeId b = comparison.inputs[1];
  const Interval left = ValuesOf(a, at);
  const Interval right = ValuesOf(b, at);
  return ((!holds && right.unknown) || Constrain(a, op, right, holds, at)) &&
         ((!holds && left.unknown) ||
          Constrain(b, Mirrored(op), left, holds, at));
}

bool Prover::Constrain(NodeId node, Op comparison, Interval others, bool known,
                       Case& at) {
  Interval values = Narrowed(ValuesOf(node, at), comparison, others);
  values.unknown &= !known;
  at.values[node] = values;
  if (comparison == Op::kNotEqual && others.low == others.high) {
    at.excluded.emplace(node, others.low);
  }
  const bool ruled_out =
      values.low == values.high && at.excluded.contains({node, values.low});
  return values.unknown || (values.has_numbers() && !ruled_out);
}

Interval Prover::ValuesOf(NodeId node, const Case& at) const {
  const auto found = at.values.find(node);
  return found == at.values.end() ? ranges_.OfNode(node) : found->second;
}

}  // namespace wits
