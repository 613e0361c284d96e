#include "core/expr/batch.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>

#include "core/base/exact_math.h"
#include "core/base/text.h"
#include "core/facts/values.h"

namespace wits {
namespace {

constexpr std::array<Row, kBatchSize> kNoRows{};

bool AreConsecutive(std::span<const Row> rows) {
  if (rows.empty() || rows.back() - rows.front() != rows.size() - 1) {
    return false;
  }
  Row gaps = 0;
  for (size_t i = 1; i < rows.size(); ++i) gaps |= rows[i] - rows[i - 1] - 1;
  return gaps == 0;
}

void ToEntities(std::span<const Row> rows, float* out) {
  for (const Row row : rows) *out++ = static_cast<float>(static_cast<int>(row));
}

}  // namespace

Batch::Batch(const ExprProgram& program, const Scene& scene)
    : program_(program), scene_(scene), slots_(program.nodes.size()) {}

void Batch::Reset(std::span<const Row> selves, std::span<const Row> targets) {
  Begin(selves, targets, AreConsecutive(selves));
}

void Batch::Begin(std::span<const Row> selves, std::span<const Row> targets,
                  bool consecutive) {
  selves_ = selves;
  others_ = std::span(kNoRows).first(selves.size());
  targets_ = targets.empty() ? others_ : targets;
  consecutive_ = consecutive;
  lanes_ = LaneSet::First(selves.size());
  values_.Clear();
  rows_.Clear();
  ++batch_;
}

void Batch::ResetToRange(Row first, size_t count) {
  const std::span<Row> rows = std::span(range_).first(count);
  std::iota(rows.begin(), rows.end(), first);
  Begin(rows, {}, /*consecutive=*/true);
}

Batch& Batch::Inner(std::span<const Row> selves, std::span<const Row> targets,
                    std::span<const Row> others, const EventRef* tested) {
  if (inner_ == nullptr) inner_ = std::make_unique<Batch>(program_, scene_);
  inner_->Reset(selves, targets);
  inner_->others_ = others;
  inner_->tested_events_ = tested;
  return *inner_;
}

const Row* Batch::RowsOf(NodeId entity) {
  if (entity == kSelfNode) return selves_.data();
  if (entity == kTargetNode) return targets_.data();
  if (entity == kOtherNode) return others_.data();
  const float* const values = Evaluate(entity);
  if (slots_[entity].rows == nullptr) {
    Row* const rows = rows_.Take(size());
    ToRows(values, size(), rows);
    slots_[entity].rows = rows;
  }
  return slots_[entity].rows;
}

LaneSet Batch::Where(NodeId condition, const LaneSet& among) {
  if (condition == kFalseNode) return {};
  if (condition == kTrueNode || among.empty()) return among;
  const Node& node = program_.nodes[condition];
  const auto [a, b, c] = node.inputs;
  if (node.op == Op::kAnd) return Where(b, Where(a, among));
  if (node.op == Op::kOr) return WhereAny(condition, among);
  if (node.op == Op::kNot) return among - Where(a, among);
  if (node.op < Op::kLess || node.op > Op::kNotEqual) {
    return among & Compare(Op::kGreater, Evaluate(condition), 0.0F, size());
  }
  if (const Node& right = program_.nodes[b]; right.op == Op::kConstant) {
    return among & Compare(node.op, Evaluate(a), right.value, size());
  }
  return among & Compare(node.op, Evaluate(a), Evaluate(b), size());
}

// A list of triggers or options is a chain that may be too long to recurse on.
LaneSet Batch::WhereAny(NodeId condition, const LaneSet& among) {
  LaneSet rest = among;
  while (program_.nodes[condition].op == Op::kOr && !rest.empty()) {
    const auto [a, b, c] = program_.nodes[condition].inputs;
    rest = rest - Where(b, rest);
    condition = a;
  }
  return among - (rest - Where(condition, rest));
}

const float* Batch::Compute(NodeId id) {
  const Node& node = program_.nodes[id];
  const float* values = nullptr;
  if (node.op == Op::kLoad && node.inputs[0] == kSelfNode && consecutive_) {
    values = scene_.facts.column(node.index) + selves_[0];
  } else {
    float* const out = values_.Take(size());
    ComputeInto(node, out);
    values = out;
  }
  slots_[id] = {batch_, values};
  return values;
}

inline void Batch::ComputeInto(const Node& node, float* out) {
  const auto [a, b, c] = node.inputs;
  const auto each_lane = [&](auto value_of) {
    for (size_t i = 0; i < size(); ++i)
      out[i] = static_cast<float>(value_of(i));
  };
  switch (node.op) {
    case Op::kConstant:
      return Fill(node.value, size(), out);
    case Op::kSelf:
      return ToEntities(selves_, out);
    case Op::kTarget:
      return ToEntities(targets_, out);
    case Op::kOther:
      return ToEntities(others_, out);
    case Op::kLoad:
      return Gather(scene_.facts.column(node.index), RowsOf(a), size(), out);
    case Op::kLoadWorld:
      return Fill(scene_.facts.Get(kWorldRow, node.index), size(), out);
    case Op::kTime:
      return Fill(Narrow(scene_.clock.now - scene_.clock.epoch), size(), out);
    case Op::kNot:
    case Op::kAbs:
    case Op::kSqrt:
      return ApplyUnary(node.op, Evaluate(a), size(), out);
    case Op::kIf:
      return ApplyIf(Evaluate(a), Evaluate(b), Evaluate(c), size(), out);
    case Op::kFold:
      return each_lane([&, symbols = Evaluate(a)](size_t i) {
        if (std::isnan(symbols[i])) return kUnknown;
        return static_cast<float>(
            scene_.facts.symbols().Folded(ToIndex(symbols[i])));
      });
    case Op::kChance:
      return Chance(node, out);
    case Op::kEvent:
    case Op::kEventIs:
    case Op::kEventHas:
    case Op::kEventFact:
      return ReadEvents(node, out);
    case Op::kFirstEvent:
      return FindEvents(node, out);
    case Op::kEachEvent:
      return each_lane([&](size_t i) { return tested_events_[i]; });
    case Op::kKeptEvent:
      return each_lane([&](size_t i) {
        return scene_.events.Kept(selves_[i], static_cast<Keeper>(node.index));
      });
    case Op::kCriterion:
      return each_lane([&](size_t i) {
        return scene_.criteria.Matches(node.index, selves_[i]);
      });
    case Op::kCount:
      return Count(node, out);
    case Op::kIn:
      return Contain(node, out);
    default:
      if (const Node& right = program_.nodes[b]; right.op == Op::kConstant) {
        return ApplyBinary(node.op, Evaluate(a), right.value, size(), out);
      }
      return ApplyBinary(node.op, Evaluate(a), Evaluate(b), size(), out);
  }
}

void Batch::Contain(const Node& node, float* out) {
  const Row* const owners = RowsOf(node.inputs[0]);
  const float* const entities = Evaluate(node.inputs[1]);
  for (size_t i = 0; i < size(); ++i) scene_.sets.Expect(node.set, owners[i]);
  for (size_t i = 0; i < size(); ++i) {
    out[i] = owners[i] == kNobody || std::isnan(entities[i])
                 ? kUnknown
                 : static_cast<float>(scene_.sets.Contains(
                       node.set, owners[i], ToIndex(entities[i])));
  }
}

void Batch::Chance(const Node& node, float* out) {
  const float* const probability = Evaluate(node.inputs[0]);
  const Roster& roster = scene_.facts.roster();
  for (size_t i = 0; i < size(); ++i) {
    Random random = scene_.clock.Draws(
        roster.id(selves_[i]),
        Mix(node.signature, roster.id(targets_[i]), roster.id(others_[i])));
    out[i] = random.Uniform() < probability[i] ? 1 : 0;
  }
}

Value Batch::ToValue(float result, FactType type) const {
  if (std::isnan(result)) return {};
  if (type == FactType::kNumber) return Widen(Narrow(result));
  if (type == FactType::kBool) return result > 0;
  if (type == FactType::kSymbol) {
    return std::string(scene_.facts.symbols().Text(ToIndex(result)));
  }
  const EntityId id = scene_.facts.roster().id(ToIndex(result));
  return id == 0 ? Value() : EntityValue(id);
}

void Batch::Count(const Node& node, float* out) {
  const Row* const owners = RowsOf(node.inputs[0]);
  const NodeId condition = node.inputs[1];
  // Members are tested a batch at a time; `lanes` says whose they are.
  std::array<Row, kBatchSize> selves;
  std::array<Row, kBatchSize> targets;
  std::array<Row, kBatchSize> others;
  std::array<size_t, kBatchSize> lanes;
  std::array<EventRef, kBatchSize> tested;
  size_t pairs = 0;
  const auto flush = [&] {
    Batch& inner = Inner({selves.data(), pairs}, {targets.data(), pairs},
                         {others.data(), pairs}, tested.data());
    for (const size_t pair : inner.Where(condition)) ++out[lanes[pair]];
    pairs = 0;
  };
  for (size_t lane = 0; lane < size(); ++lane) {
    const Row owner = owners[lane];
    out[lane] = owner == kNobody ? kUnknown : 0;
    if (condition == kTrueNode) {
      out[lane] += static_cast<float>(scene_.sets.Count(node.set, owner));
      continue;
    }
    members_.clear();
    scene_.sets.AppendMembers(node.set, owner, owner, SIZE_MAX, members_);
    for (const Row member : members_) {
      selves[pairs] = selves_[lane];
      targets[pairs] = targets_[lane];
      others[pairs] = member;
      tested[pairs] =
          tested_events_ == nullptr ? kNoEvent : tested_events_[lane];
      lanes[pairs] = lane;
      if (++pairs == kBatchSize) flush();
    }
  }
  if (pairs > 0) flush();
}

}  // namespace wits
