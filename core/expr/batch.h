#ifndef WITS_CORE_EXPR_BATCH_H_
#define WITS_CORE_EXPR_BATCH_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/base/clock.h"
#include "core/expr/kernels.h"
#include "core/expr/lane_set.h"
#include "core/expr/lane_store.h"
#include "core/expr/program.h"
#include "core/facts/event_board.h"
#include "core/facts/fact_table.h"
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
  CriterionTester& criteria;
};

// Evaluates expressions for up to kBatchSize lanes, each an entity and perhaps
// a target. A node is computed when first asked for, and once for each batch.
class Batch {
 public:
  // `program`, and what `scene` refers to, must outlive the batch.
  Batch(const ExprProgram& program, const Scene& scene);

  // Starts a new batch. The spans must stay as they are while it is in use.
  void Reset(std::span<const Row> selves, std::span<const Row> targets = {});
  // The same for `count` consecutive rows.
  void ResetToRange(Row first, size_t count);

  // One value for each lane, valid until the next Reset.
  const float* Evaluate(NodeId node) {
    const Slot& slot = slots_[node];
    return slot.batch == batch_ ? slot.values : Compute(node);
  }

  // The rows of an entity, valid as long.
  const Row* RowsOf(NodeId entity);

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

  size_t size() const { return selves_.size(); }
  const LaneSet& lanes() const { return lanes_; }
  std::span<const Row> selves() const { return selves_; }
  Row self(size_t lane) const { return selves_[lane]; }
  Row target(size_t lane) const { return targets_[lane]; }
  const Scene& scene() const { return scene_; }

  // A result as the game would get it: null if unknown, an entity as its id.
  Value ToValue(float result, FactType type) const;
  // The same for one lane of an expression. Events are not declared, so if it
  // is just an event's fact, of another type than was guessed, that is given.
  Value ValueOf(const Expr& expr, size_t lane);

 private:
  struct Slot {
    uint64_t batch = 0;
    const float* values = nullptr;
    const Row* rows = nullptr;  // Null until they are asked for.
  };

  void Begin(std::span<const Row> selves, std::span<const Row> targets,
             bool consecutive);
  const float* Compute(NodeId id);
  void ComputeInto(const Node& node, float* out);
  LaneSet WhereAny(NodeId condition, const LaneSet& among);
  void Contain(const Node& node, float* out);
  void Chance(const Node& node, float* out);
  void Count(const Node& node, float* out);
  // Starts the batch in which members or events are tested.
  Batch& Inner(std::span<const Row> selves, std::span<const Row> targets,
               std::span<const Row> others, const EventRef* tested);

  // In batch_events.cc.
  void ReadEvents(const Node& node, float* out);
  void FindEvents(const Node& node, float* out);
  float FromValue(const Value& value, FactType type) const;

  const ExprProgram& program_;
  Scene scene_;
  std::span<const Row> selves_;
  std::span<const Row> targets_;
  std::span<const Row> others_;
  const EventRef* tested_events_ = nullptr;  // By lane, in an inner batch.
  LaneSet lanes_;
  bool consecutive_ = false;  // Then columns are read in place.
  std::array<Row, kBatchSize> range_{};

  uint64_t batch_ = 0;
  std::vector<Slot> slots_;  // By node.
  LaneStore<float> values_;
  LaneStore<Row> rows_;

  std::unique_ptr<Batch> inner_;
  std::vector<Row> members_;
};

}  // namespace wits

#endif  // WITS_CORE_EXPR_BATCH_H_
