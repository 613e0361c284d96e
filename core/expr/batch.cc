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

// With the sign of `b`. As in a division, zero gives zero.
float Modulo(float a, float b) {
  if (b == 0) return std::isnan(a) ? a : 0;
  const float rest = a >= 0 && a < b ? a : std::fmod(a, b);
  if (rest == 0) return 0;
  if ((rest < 0) == (b < 0)) return rest;
  return rest + b == b ? 0 : rest + b;
}

float Bearing(float along, float across) {
  if (!std::isfinite(along) || !std::isfinite(across)) return kUnknown;
  const auto degrees = static_cast<float>(ExactBearing(along, across));
  return degrees < 360 ? degrees : 0;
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
  row_lists_.clear();
  has_places_.reset();
  if (++batch_ != 0) return;
  std::ranges::fill(slots_, Slot());
  batch_ = 1;
}

void Batch::ResetToRange(Row first, size_t count) {
  const std::span<Row> rows = std::span(range_).first(count);
  std::iota(rows.begin(), rows.end(), first);
  Begin(rows, {}, /*consecutive=*/true);
}

Batch& Batch::Aim(Row self, Target target) {
  range_[0] = self;
  aim_ = target;
  Begin({range_.data(), 1}, {&aim_, 1}, /*consecutive=*/true);
  return *this;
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
  if (entity == kTargetNode && !HasPlaces()) return targets_.data();
  if (entity == kOtherNode) return others_.data();
  const float* const values = Evaluate(entity);
  if (slots_[entity].rows == kNoIndex) {
    Row* const rows = rows_.Take(size());
    ToRows(values, size(), rows);
    slots_[entity].rows = static_cast<uint32_t>(row_lists_.size());
    row_lists_.push_back(rows);
  }
  return row_lists_[slots_[entity].rows];
}

bool Batch::HasPlaces() {
  if (!program_.aims_at_places) return false;
  if (!has_places_) {
    Target highest = kNobody;
    for (const Target target : targets_) highest |= target;
    has_places_ = Places::IsPlace(highest);
  }
  return *has_places_;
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
  slots_[id] = {values, batch_};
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
      if (!HasPlaces()) return ToEntities(targets_, out);
      return each_lane([&](size_t i) { return Places::RowOf(targets_[i]); });
    case Op::kOther:
      return ToEntities(others_, out);
    case Op::kLoad:
      Gather(scene_.facts.column(node.index), RowsOf(a), size(), out);
      if (node.index <= kZ && node.index != kPaused && a != kSelfNode)
        LoadOfPlaces(node, out);
      return;
    case Op::kLoadWorld:
      return Fill(scene_.facts.Get(kWorldRow, node.index), size(), out);
    case Op::kTime:
      return Fill(Narrow(scene_.clock.now - scene_.clock.epoch), size(), out);
    case Op::kSqrt:
      if (node.is_distance) return Length(node, out);
      [[fallthrough]];
    case Op::kNot:
    case Op::kAbs:
      return ApplyUnary(node.op, Evaluate(a), size(), out);
    case Op::kIf:
      return ApplyIf(Evaluate(a), Evaluate(b), Evaluate(c), size(), out);
    case Op::kFold:
      return each_lane([&, symbols = Evaluate(a)](size_t i) {
        if (std::isnan(symbols[i])) return kUnknown;
        return static_cast<float>(
            scene_.facts.symbols().Folded(ToIndex(symbols[i])));
      });
    case Op::kPosition:
      return Fill(kUnknown, size(), out);
    case Op::kModulo:
    case Op::kFloor:
    case Op::kBearing:
      return Calculate(node, out);
    case Op::kChance:
    case Op::kRandom:
      return Draw(node, out);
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
    case Op::kSum:
      return Sum(node, out);
    case Op::kLeast:
    case Op::kMost:
    case Op::kBest:
      return FindExtreme(node, out);
    case Op::kNearest:
      return FindNearest(node, out);
    case Op::kNext:
      return each_lane([&, owners = RowsOf(a), after = RowsOf(b)](size_t i) {
        return scene_.sets.Next(node.index, owners[i], after[i]);
      });
    case Op::kRelation:
    case Op::kAge:
      return ReadRelation(node, out);
    case Op::kIn:
      return Contain(node, out);
    default:
      if (const Node& right = program_.nodes[b]; right.op == Op::kConstant) {
        return ApplyBinary(node.op, Evaluate(a), right.value, size(), out);
      }
      return ApplyBinary(node.op, Evaluate(a), Evaluate(b), size(), out);
  }
}

// In one pass, with the same rounding as its nine nodes.
void Batch::Length(const Node& root, float* out) {
  const std::array<NodeId, 3> gaps = *GapsOf(program_, root);
  Axes from;
  Axes to;
  for (size_t axis = 0; axis < gaps.size(); ++axis) {
    from[axis] = Evaluate(program_.nodes[gaps[axis]].inputs[0]);
    to[axis] = Evaluate(program_.nodes[gaps[axis]].inputs[1]);
  }
  Distances(from, to, size(), out);
}

// A place is nobody, but has coordinates and exists.
void Batch::LoadOfPlaces(const Node& node, float* out) {
  const NodeId owner = node.inputs[0];
  if (program_.nodes[owner].op == Op::kEventFact)
    return ReadEventPlaces(node, out);
  if (owner != kTargetNode || !HasPlaces()) return;
  for (size_t i = 0; i < size(); ++i) {
    if (!Places::IsPlace(targets_[i])) continue;
    out[i] = node.index == kAlive
                 ? 1
                 : scene_.places[targets_[i]].at[node.index - kX];
  }
}

void Batch::Calculate(const Node& node, float* out) {
  const float* const a = Evaluate(node.inputs[0]);
  const float* const b = Evaluate(node.inputs[1]);
  for (size_t i = 0; i < size(); ++i) {
    if (node.op == Op::kFloor) {
      out[i] = std::floor(a[i]);
    } else {
      out[i] =
          node.op == Op::kModulo ? Modulo(a[i], b[i]) : Bearing(a[i], b[i]);
    }
  }
}

void Batch::Draw(const Node& node, float* out) {
  const float* const input = Evaluate(node.inputs[0]);
  const Roster& roster = scene_.facts.roster();
  for (size_t i = 0; i < size(); ++i) {
    const EntityId self = roster.id(selves_[i]);
    const uint64_t target = scene_.places.KeyOf(targets_[i], roster);
    const EntityId other = roster.id(others_[i]);
    if (node.op == Op::kChance) {
      Random random =
          scene_.clock.Draws(self, Mix(node.signature, target, other));
      out[i] = random.Uniform() < input[i] ? 1 : 0;
    } else {
      const uint64_t bits =
          Mix(scene_.clock.seed, node.signature, self, ToIndex(input[i]),
              node.uses_target ? target : 0, node.value > 0 ? other : 0);
      out[i] = static_cast<float>(bits >> 40) * 0x1p-24F;
    }
  }
}

Position Batch::PositionOf(NodeId position, size_t lane) {
  const auto [x, y, z] = program_.nodes[position].inputs;
  return {Evaluate(x)[lane], Evaluate(y)[lane], Evaluate(z)[lane]};
}

}  // namespace wits
