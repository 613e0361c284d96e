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

}  // namespace

Batch::Batch(const ExprProgram& program, const Scene& scene)
    : program_(program), scene_(scene), slots_(program.nodes.size()) {}

void Batch::Reset(std::span<const Row> selves, std::span<const Row> targets) {
  selves_ = selves;
  others_ = std::span(kNoRows).first(selves.size());
  targets_ = targets.empty() ? others_ : targets;
  consecutive_ = false;
  buffers_used_ = 0;
  ++batch_;
}

void Batch::ResetToRange(Row first, size_t count) {
  std::iota(range_.begin(), range_.end(), first);
  Reset(std::span(range_).first(count));
  consecutive_ = true;
}

const float* Batch::Compute(NodeId id) {
  const Node& node = program_.nodes[id];
  const float* values = nullptr;
  if (node.op == Op::kLoad && node.inputs[0] == kSelfNode && consecutive_) {
    values = scene_.facts.column(node.index) + selves_[0];
  } else {
    if (buffers_used_ == buffers_.size()) {
      buffers_.push_back(std::make_unique<Lanes>());
    }
    float* const out = buffers_[buffers_used_++]->data();
    ComputeInto(node, out);
    values = out;
  }
  slots_[id] = {batch_, values};
  return values;
}

void Batch::ComputeInto(const Node& node, float* out) {
  const auto [a, b, c] = node.inputs;
  const auto each_lane = [&](auto value_of) {
    for (size_t i = 0; i < size(); ++i)
      out[i] = static_cast<float>(value_of(i));
  };
  switch (node.op) {
    case Op::kConstant:
      return Fill(node.value, size(), out);
    case Op::kSelf:
      return each_lane([&](size_t i) { return selves_[i]; });
    case Op::kTarget:
      return each_lane([&](size_t i) { return targets_[i]; });
    case Op::kOther:
      return each_lane([&](size_t i) { return others_[i]; });
    case Op::kLoad:
      return Load(node, out);
    case Op::kLoadWorld:
      return Fill(scene_.facts.Get(kWorldRow, node.index), size(), out);
    case Op::kTime:
      return Fill(Narrow(scene_.clock.now), size(), out);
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
    case Op::kEventFact:
      return ReadEvents(node, out);
    case Op::kCriterion:
      return each_lane([&](size_t i) {
        return scene_.criteria.Matches(node.index, selves_[i]);
      });
    case Op::kCount:
      return Count(node, out);
    case Op::kIn:
      return each_lane([&, owners = Evaluate(a), rows = Evaluate(b)](size_t i) {
        if (ToIndex(owners[i]) == kNobody || std::isnan(rows[i]))
          return kUnknown;
        return scene_.sets.Contains(node.set, ToIndex(owners[i]),
                                    ToIndex(rows[i]))
                   ? 1.0F
                   : 0.0F;
      });
    default:
      if (const Node& right = program_.nodes[b]; right.op == Op::kConstant) {
        return ApplyBinary(node.op, Evaluate(a), right.value, size(), out);
      }
      return ApplyBinary(node.op, Evaluate(a), Evaluate(b), size(), out);
  }
}

std::span<const Row> Batch::RowsOf(NodeId subject) const {
  if (subject == kSelfNode) return selves_;
  return subject == kTargetNode ? targets_ : others_;
}

void Batch::Load(const Node& node, float* out) {
  const float* const column = scene_.facts.column(node.index);
  const NodeId owner = node.inputs[0];
  const size_t count = size();
  if (owner >= kSelfNode && owner <= kOtherNode) {
    const Row* const rows = RowsOf(owner).data();
#pragma GCC unroll 8
    for (size_t i = 0; i < count; ++i) out[i] = column[rows[i]];
    return;
  }
  // Converting in a loop of its own lets the compiler use vectors.
  const float* const owners = Evaluate(owner);
  std::array<int32_t, kBatchSize> rows;
  constexpr size_t kStep = 8;
  for (size_t first = 0; first < count; first += kStep) {
    for (size_t i = first; i < first + kStep; ++i) {
      // Lanes past the count hold anything, and an unknown row is nobody's.
      const float row = owners[i] > 0 ? owners[i] : 0;
      rows[i] = static_cast<int32_t>(row < 0x1p30F ? row : 0x1p30F);
    }
  }
#pragma GCC unroll 8
  for (size_t i = 0; i < count; ++i) out[i] = column[rows[i]];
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

void Batch::ReadEvents(const Node& node, float* out) {
  const EventBoard& events = scene_.events;
  if (events.empty())
    return Fill(node.op == Op::kEvent ? 0 : kUnknown, size(), out);
  const std::string& name = program_.texts[node.index];
  for (size_t i = 0; i < size(); ++i) {
    out[i] = node.op == Op::kEvent
                 ? static_cast<float>(events.Has(selves_[i], name))
                 : FromValue(events.Find(selves_[i], name), node.type);
  }
}

float Batch::FromValue(const Value& value, FactType type) const {
  const auto* number = std::get_if<double>(&value);
  const auto* flag = std::get_if<bool>(&value);
  const auto* text = std::get_if<std::string>(&value);
  if (type == FactType::kNumber && number != nullptr &&
      std::isfinite(*number)) {
    return Narrow(*number);
  }
  if (type == FactType::kBool && flag != nullptr) return *flag ? 1 : 0;
  if (type == FactType::kSymbol && text != nullptr) {
    return static_cast<float>(scene_.facts.mutable_symbols().Intern(*text));
  }
  const std::optional<EntityId> id = ToEntityId(value);
  if (type == FactType::kEntity && id) {
    return static_cast<float>(scene_.facts.roster().Find(*id));
  }
  return kUnknown;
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
  const float* const owners = Evaluate(node.inputs[0]);
  const NodeId condition = node.inputs[1];
  if (inner_ == nullptr && condition != kTrueNode) {
    inner_ = std::make_unique<Batch>(program_, scene_);
  }
  // Members are tested a batch at a time; `lanes` says whose they are.
  std::array<Row, kBatchSize> selves;
  std::array<Row, kBatchSize> targets;
  std::array<Row, kBatchSize> others;
  std::array<size_t, kBatchSize> lanes;
  size_t pairs = 0;
  const auto flush = [&] {
    inner_->Reset({selves.data(), pairs}, {targets.data(), pairs});
    inner_->others_ = {others.data(), pairs};
    const float* const holds = inner_->Evaluate(condition);
    for (size_t i = 0; i < pairs; ++i) out[lanes[i]] += holds[i] > 0 ? 1 : 0;
    pairs = 0;
  };
  for (size_t lane = 0; lane < size(); ++lane) {
    const Row owner = ToIndex(owners[lane]);
    out[lane] = owner == kNobody ? kUnknown : 0;
    members_.clear();
    scene_.sets.AppendMembers(node.set, owner, owner, SIZE_MAX, members_);
    if (condition == kTrueNode) {
      out[lane] += static_cast<float>(members_.size());
      continue;
    }
    for (const Row member : members_) {
      selves[pairs] = selves_[lane];
      targets[pairs] = targets_[lane];
      others[pairs] = member;
      lanes[pairs] = lane;
      if (++pairs == kBatchSize) flush();
    }
  }
  if (pairs > 0) flush();
}

}  // namespace wits
