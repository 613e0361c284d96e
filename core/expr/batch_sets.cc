// The part of Batch that goes through sets and relations.

#include <algorithm>
#include <array>
#include <cmath>

#include "core/expr/batch.h"
#include "core/expr/kernels.h"
#include "core/facts/spatial_index.h"

namespace wits {
namespace {

// What `age` gives without an entry, as `since` does: about 32 years.
constexpr float kNeverWritten = 1e9F;

// Most entities have nothing in most sets, and this is quicker than listing.
bool IsPlainlyEmpty(SetRef set, Row owner, const FactTable& facts) {
  return owner == kNobody ||
         (set.kind == SetRef::Kind::kKnown &&
          facts.relations().Of(set.index, owner).empty()) ||
         (set.kind == SetRef::Kind::kList &&
          facts.GetEntities(owner, set.index).empty());
}

// Keeps, for each lane, the member with the highest value and the lowest id.
class Leaders {
 public:
  explicit Leaders(const Roster& roster) : roster_(roster) {}

  void Offer(size_t lane, Row member, float value) {
    const bool leads =
        members_[lane] == kNobody
            ? !std::isnan(value)
            : value > values_[lane] ||
                  (value == values_[lane] &&
                   roster_.id(member) < roster_.id(members_[lane]));
    if (!leads) return;
    members_[lane] = member;
    values_[lane] = value;
  }
  Row member(size_t lane) const { return members_[lane]; }
  float value(size_t lane) const {
    return members_[lane] == kNobody ? kUnknown : values_[lane];
  }

 private:
  const Roster& roster_;
  std::array<Row, kBatchSize> members_{};
  std::array<float, kBatchSize> values_;
};

}  // namespace

LaneSet Batch::ForEachMember(const Pairing& pairing, const LaneSet& lanes,
                             UsePairs use) {
  const Row* const owners = RowsOf(pairing.owner);
  std::array<Row, kBatchSize> selves;
  std::array<Target, kBatchSize> targets;
  std::array<Row, kBatchSize> others;
  std::array<uint32_t, kBatchSize> lane_of_pair;
  std::array<EventRef, kBatchSize> tested;
  size_t pairs = 0;
  const auto flush = [&] {
    use(Inner({selves.data(), pairs}, {targets.data(), pairs},
              {others.data(), pairs}, tested.data()),
        lane_of_pair.data());
    pairs = 0;
  };
  LaneSet full;
  for (const size_t lane : lanes) {
    if (IsPlainlyEmpty(pairing.set, owners[lane], scene_.facts)) continue;
    members_.clear();
    scene_.sets.AppendMembers(pairing.set, owners[lane], selves_[lane],
                              pairing.most, members_);
    if (members_.size() == pairing.most) full.insert(lane);
    if (pairing.by_id) scene_.facts.roster().SortById(members_);
    for (const Row member : members_) {
      selves[pairs] = selves_[lane];
      targets[pairs] = targets_[lane];
      others[pairs] = member;
      tested[pairs] =
          tested_events_ == nullptr ? kNoEvent : tested_events_[lane];
      lane_of_pair[pairs] = static_cast<uint32_t>(lane);
      if (++pairs == kBatchSize) flush();
    }
  }
  if (pairs > 0) flush();
  return full;
}

void Batch::ForEachOther(size_t lane, std::span<const Row> members,
                         absl::FunctionRef<void(Batch&, size_t)> use) {
  std::array<Row, kBatchSize> selves;
  std::array<Target, kBatchSize> targets;
  const size_t most = std::min(kBatchSize, members.size());
  std::fill_n(selves.begin(), most, selves_[lane]);
  std::fill_n(targets.begin(), most, targets_[lane]);
  for (size_t first = 0; first < members.size(); first += kBatchSize) {
    const size_t count = std::min(kBatchSize, members.size() - first);
    use(Inner({selves.data(), count}, {targets.data(), count},
              members.subspan(first, count), nullptr),
        first);
  }
}

void Batch::KeepWhere(NodeId condition, size_t lane,
                      std::vector<Row>& members) {
  if (condition == kTrueNode) return;
  size_t kept = 0;
  ForEachOther(lane, members, [&](Batch& pairs, size_t first) {
    for (const size_t pair : pairs.Where(condition))
      members[kept++] = members[first + pair];
  });
  members.resize(kept);
}

void Batch::ListMembers(const Expr& set, size_t lane,
                        std::vector<Row>& members) {
  members.clear();
  scene_.sets.AppendMembers(set.set, RowsOf(set.node)[lane], selves_[lane],
                            SIZE_MAX, members);
  KeepWhere(set.where, lane, members);
}

// Unless it is inlined early, GCC takes Expect for a call with no effect.
[[gnu::flatten]] void Batch::Contain(const Node& node, float* out) {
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

void Batch::Count(const Node& node, float* out) {
  const Row* const owners = RowsOf(node.inputs[0]);
  const NodeId condition = node.inputs[1];
  const Work::Blame blame(scene_.sets.work(), program_.texts[node.index]);
  for (size_t lane = 0; lane < size(); ++lane) {
    out[lane] = owners[lane] == kNobody ? kUnknown : 0;
    if (condition == kTrueNode)
      out[lane] +=
          static_cast<float>(scene_.sets.Count(node.set, owners[lane]));
  }
  if (condition == kTrueNode) return;
  ForEachMember({node.set, node.inputs[0]}, lanes_,
                [&](Batch& pairs, const uint32_t* lanes) {
                  for (const size_t pair : pairs.Where(condition))
                    ++out[lanes[pair]];
                });
}

// By id, as the order of adding decides how a sum is rounded.
void Batch::Sum(const Node& node, float* out) {
  const Row* const owners = RowsOf(node.inputs[0]);
  const Work::Blame blame(scene_.sets.work(), program_.texts[node.index]);
  std::array<double, kBatchSize> sums{};
  ForEachMember({.set = node.set, .owner = node.inputs[0], .by_id = true},
                lanes_, [&](Batch& pairs, const uint32_t* lanes) {
                  const float* const values = pairs.Evaluate(node.inputs[2]);
                  for (const size_t pair : pairs.Where(node.inputs[1])) {
                    if (!std::isnan(values[pair]))
                      sums[lanes[pair]] += values[pair];
                  }
                });
  for (size_t i = 0; i < size(); ++i)
    out[i] = owners[i] == kNobody ? kUnknown : Narrow(sums[i]);
}

void Batch::FindExtreme(const Node& node, float* out) {
  const Work::Blame blame(scene_.sets.work(), program_.texts[node.index]);
  const float sign = node.op == Op::kLeast ? -1 : 1;
  Leaders leaders(scene_.facts.roster());
  ForEachMember({node.set, node.inputs[0]}, lanes_,
                [&](Batch& pairs, const uint32_t* lanes) {
                  const float* const values = pairs.Evaluate(node.inputs[2]);
                  for (const size_t pair : pairs.Where(node.inputs[1]))
                    leaders.Offer(lanes[pair], pairs.other(pair),
                                  sign * values[pair]);
                });
  for (size_t i = 0; i < size(); ++i) {
    out[i] = node.op == Op::kBest ? static_cast<float>(leaders.member(i))
                                  : sign * leaders.value(i);
  }
}

// Where an index lists the nearest first, it looks further only while it must.
void Batch::FindNearest(const Node& node, float* out) {
  constexpr size_t kWidening = 8;
  const Work::Blame blame(scene_.sets.work(), program_.texts[node.index]);
  const FactTable& facts = scene_.facts;
  const NodeId condition = node.inputs[1];
  Pairing pairing{node.set, node.inputs[0]};
  if (node.set.kind == SetRef::Kind::kSearch && pairing.owner == kSelfNode) {
    pairing.most = condition == kTrueNode ? 1 : kWidening;
  }
  Leaders leaders(facts.roster());
  const auto offer = [&](Batch& pairs, const uint32_t* lanes) {
    for (const size_t pair : pairs.Where(condition)) {
      const Row member = pairs.other(pair);
      leaders.Offer(lanes[pair], member,
                    -Distance(wits::PositionOf(facts, pairs.self(pair)),
                              wits::PositionOf(facts, member)));
    }
  };
  for (LaneSet seeking = lanes_; !seeking.empty(); pairing.most *= kWidening) {
    seeking = ForEachMember(pairing, seeking, offer);
    for (const size_t lane : LaneSet(seeking)) {
      if (leaders.member(lane) != kNobody) seeking.erase(lane);
    }
  }
  for (size_t i = 0; i < size(); ++i)
    out[i] = static_cast<float>(leaders.member(i));
}

void Batch::ReadRelation(const Node& node, float* out) {
  const Row* const holders = RowsOf(node.inputs[0]);
  const Row* const subjects = RowsOf(node.inputs[1]);
  const float* const otherwise = Evaluate(node.inputs[2]);
  const Relations& relations = scene_.facts.relations();
  const auto axis = static_cast<size_t>(node.value);
  Fill(kUnknown, size(), out);
  for (const size_t i : Where(node.inputs[1])) {
    if (holders[i] == kNobody) continue;
    const Relations::Entry* const entry =
        relations.Find(node.index, holders[i], subjects[i]);
    if (node.op == Op::kRelation) {
      out[i] = entry == nullptr ? otherwise[i] : entry->value[axis];
    } else {
      out[i] = entry == nullptr ? kNeverWritten
                                : Narrow(scene_.clock.now - entry->written_at);
    }
  }
}

}  // namespace wits
