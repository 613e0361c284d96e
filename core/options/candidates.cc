#include "core/options/candidates.h"

namespace wits {

template <typename Pair>
void Candidates::ForEachPair(std::span<const Row> npcs, Pair pair,
                             absl::FunctionRef<void(Batch&)> use) {
  const auto flush = [&] {
    batch_.ForEach(selves_, targets_, [&](size_t) { use(batch_); });
    selves_.clear();
    targets_.clear();
  };
  batch_.ForEach(npcs, {}, [&](size_t) {
    pair();
    if (selves_.size() >= 4 * kBatchSize) flush();
  });
  flush();
}

void Candidates::ForEach(const std::optional<Targets>& targets,
                         NodeId worthwhile, std::span<const Row> npcs,
                         absl::FunctionRef<void(Batch&)> use) {
  if (!targets) return batch_.ForEach(npcs, {}, [&](size_t) { use(batch_); });
  const auto pair = [&] {
    if (targets->is_single()) return PairWithOne(targets->owner);
    PairWithSet(*targets, batch_.Where(worthwhile));
  };
  ForEachPair(npcs, pair, use);
}

void Candidates::ForEachOf(OptionId option, const Failures& failures,
                           std::span<const Row> npcs,
                           absl::FunctionRef<void(Batch&)> use) {
  const std::optional<Targets>& targets = options_[option].targets;
  if (!targets || targets->is_single())
    return ForEach(targets, kTrueNode, npcs, use);
  const auto pair = [&] {
    const Row* const owners = batch_.RowsOf(targets->owner);
    for (const size_t lane : batch_.lanes()) {
      const Row self = batch_.self(lane);
      failed_.clear();
      for (const TargetFailure& failure : failures.Of(self, option)) {
        if (failures.IsRecent(failure)) failed_.push_back(failure.target);
      }
      lister_.Append(*targets, owners[lane], self, failed_, targets_);
      selves_.resize(targets_.size(), self);
    }
  };
  ForEachPair(npcs, pair, use);
}

void Candidates::PairWithOne(NodeId entity) {
  const Row* const rows = batch_.RowsOf(entity);
  const float* const alive = batch_.scene().facts.column(kAlive);
  const std::span<const Row> npcs = batch_.selves();
  size_t pairs = selves_.size();
  selves_.resize(pairs + npcs.size());
  targets_.resize(pairs + npcs.size());
  for (size_t lane = 0; lane < npcs.size(); ++lane) {
    const Row target = rows[lane];
    selves_[pairs] = npcs[lane];
    targets_[pairs] = target;
    pairs += alive[target] > 0 ? 1 : 0;
  }
  selves_.resize(pairs);
  targets_.resize(pairs);
}

void Candidates::PairWithSet(const Targets& targets, const LaneSet& lanes) {
  if (lanes.empty()) return;
  const Row* const owners = batch_.RowsOf(targets.owner);
  SetFinder& sets = batch_.scene().sets;
  for (const size_t lane : lanes) sets.Expect(targets.set, owners[lane]);
  for (const size_t lane : lanes) {
    const Row self = batch_.self(lane);
    lister_.Append(targets, owners[lane], self, {}, targets_);
    selves_.resize(targets_.size(), self);
  }
}

}  // namespace wits
