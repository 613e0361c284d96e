#ifndef WITS_CORE_EXPR_BATCH_H_
#define WITS_CORE_EXPR_BATCH_H_

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"

#include "core/base/clock.h"
#include "core/base/exact_math.h"
#include "core/base/text.h"
#include "core/expr/kernels.h"
#include "core/expr/lane_set.h"
#include "core/expr/lane_store.h"
#include "core/expr/program.h"
#include "core/facts/event_board.h"
#include "core/facts/fact_table.h"
#include "core/facts/places.h"
#include "core/facts/sets.h"

namespace wits {

// Answers `criterion(Name)`.
class CriterionTester {
 public:
  virtual ~CriterionTester() = default;
  virtual bool Matches(uint32_t criterion, Row speaker) = 0;
};

// The parts of a session that expressions read.
struct Scene {
  const Clock& clock;
  FactTable& facts;
  SetFinder& sets;
  EventBoard& events;
  Places& places;
  CriterionTester& criteria;
};

// Evaluates expressions for up to kBatchSize lanes, each an entity and perhaps
// a target. A node is computed when first asked for, and once for each batch.
class Batch {
 public:
  // `program`, and what `scene` refers to, must outlive the batch.
  Batch(const ExprProgram& program, const Scene& scene);

  // Starts a new batch. The spans must stay as they are while it is in use.
  void Reset(std::span<const Row> selves, std::span<const Target> targets = {});
  // The same for `count` consecutive rows.
  void ResetToRange(Row first, size_t count);
  // The same with an `other` in each lane, and no target.
  void ResetToPairs(std::span<const Row> selves, std::span<const Row> others) {
    Reset(selves);
    others_ = others;
  }
  // The same for one lane.
  Batch& Aim(Row self, Target target = kNobody);

  // One value for each lane, valid until the next Reset.
  const float* Evaluate(NodeId node) {
    const Slot& slot = slots_[node];
    return slot.batch == batch_ ? slot.values : Compute(node);
  }

  // The rows of an entity, valid as long.
  const Row* RowsOf(NodeId entity);

  Position PositionOf(NodeId position, size_t lane);
  // Zero if it is unknown or negative.
  float InLane(const Amount& amount, size_t lane) {
    if (!amount.varies()) return static_cast<float>(amount.fixed);
    const float value = Evaluate(amount.node)[lane];
    return value > 0 ? std::min(value, kHuge) : 0;
  }
  // Starts a batch of one lane if it varies. Never negative.
  double Measure(const Amount& amount, Row self, Target target = kNobody,
                 double if_unknown = 0) {
    if (!amount.varies()) return amount.fixed;
    const float value = Aim(self, target).Evaluate(amount.node)[0];
    if (std::isnan(value)) return if_unknown;
    return value > 0 ? Widen(Narrow(value)) : 0;
  }

  // The lanes in which a condition holds. Parts of it that can make no
  // difference to any of `among` are not computed.
  LaneSet Where(NodeId condition, const LaneSet& among);
  LaneSet Where(NodeId condition) { return Where(condition, lanes()); }

  // Calls `use(offset)` for each batch of `selves`; its first lane is at
  // `offset`.
  template <typename Use>
  void ForEach(std::span<const Row> selves, std::span<const Row> targets,
               Use use) {
    for (size_t first = 0; first < selves.size(); first += kBatchSize) {
      const size_t count = std::min(kBatchSize, selves.size() - first);
      Reset(selves.subspan(first, count),
            targets.empty() ? targets : targets.subspan(first, count));
      use(first);
    }
  }

  // Pairs each of `lanes` with the nearest `most` members of its owner's set,
  // as `other`, and calls `use(pairs, lane_of_pair)` for each batch of those. A
  // lane's members come together, by id if `by_id`. Returns the lanes that had
  // as many as `most`.
  struct Pairing {
    SetRef set;
    NodeId owner;
    size_t most = SIZE_MAX;
    bool by_id = false;
  };
  using UsePairs = absl::FunctionRef<void(Batch&, const uint32_t*)>;
  LaneSet ForEachMember(const Pairing& pairing, const LaneSet& lanes,
                        UsePairs use);
  // Calls `use(pairs, first)` for each batch of `members`, as the `other` of
  // one lane.
  void ForEachOther(size_t lane, std::span<const Row> members,
                    absl::FunctionRef<void(Batch&, size_t)> use);
  // Keeps those of `members` for which a condition holds in that lane.
  void KeepWhere(NodeId condition, size_t lane, std::vector<Row>& members);
  // Replaces `members` with all those of one lane's set, in no particular
  // order.
  void ListMembers(const Expr& set, size_t lane, std::vector<Row>& members);

  size_t size() const { return selves_.size(); }
  const LaneSet& lanes() const { return lanes_; }
  std::span<const Row> selves() const { return selves_; }
  Row self(size_t lane) const { return selves_[lane]; }
  Target target(size_t lane) const { return targets_[lane]; }
  Row other(size_t lane) const { return others_[lane]; }
  const Scene& scene() const { return scene_; }

  // A result other than a position, as the game would get it: null if unknown,
  // an entity as its id.
  Value ToValue(float result, FactType type) const {
    return scene_.facts.Decode(type, {result});
  }
  // The same for one lane of any expression but a set. Events are not declared,
  // so if it is just an event's fact, of another type than was guessed, that is
  // given.
  Value ValueOf(const Expr& expr, size_t lane);

 private:
  struct Slot {
    const float* values = nullptr;
    uint32_t batch = 0;
    uint32_t rows = kNoIndex;  // Into `row_lists_`, once they are asked for.
  };

  void Begin(std::span<const Row> selves, std::span<const Row> targets,
             bool consecutive);
  const float* Compute(NodeId id);
  void ComputeInto(const Node& node, float* out);
  LaneSet WhereAny(NodeId condition, const LaneSet& among);
  bool HasPlaces();
  void Length(const Node& root, float* out);
  void LoadOfPlaces(const Node& node, float* out);
  void Calculate(const Node& node, float* out);
  void Draw(const Node& node, float* out);
  // Starts the batch in which members or events are tested.
  Batch& Inner(std::span<const Row> selves, std::span<const Row> targets,
               std::span<const Row> others, const EventRef* tested);

  // In batch_sets.cc.
  void Contain(const Node& node, float* out);
  void Count(const Node& node, float* out);
  void Sum(const Node& node, float* out);
  void FindExtreme(const Node& node, float* out);
  void FindNearest(const Node& node, float* out);
  void ReadRelation(const Node& node, float* out);

  // In batch_events.cc.
  void ReadEventPlaces(const Node& load, float* out);
  void ReadEvents(const Node& node, float* out);
  void FindEvents(const Node& node, float* out);
  float FromValue(const Value& value, FactType type) const;

  const ExprProgram& program_;
  Scene scene_;
  std::span<const Row> selves_;
  std::span<const Target> targets_;
  std::span<const Row> others_;
  const EventRef* tested_events_ = nullptr;  // By lane, in an inner batch.
  LaneSet lanes_;
  bool consecutive_ = false;  // Then columns are read in place.
  std::array<Row, kBatchSize> range_{};
  Target aim_ = kNobody;

  std::optional<bool> has_places_;  // Among `targets_`, once that is asked.
  uint32_t batch_ = 0;
  std::vector<Slot> slots_;  // By node.
  LaneStore<float> values_;
  LaneStore<Row> rows_;
  std::vector<const Row*> row_lists_;

  std::unique_ptr<Batch> inner_;
  std::vector<Row> members_;
};

}  // namespace wits

#endif  // WITS_CORE_EXPR_BATCH_H_
