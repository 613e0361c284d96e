#include "core/options/candidates.h"

namespace wits {

void Candidates::ForEach(const std::optional<Targets>& targets,
                         NodeId worthwhile, std::span<const Row> npcs,
                         absl::FunctionRef<void(Batch&)> use) {
  if (!targets) return batch_.ForEach(npcs, {}, [&](size_t) { use(batch_); });
  const auto flush = [&] {
    batch_.ForEach(selves_, targets_, [&](size_t) { use(batch_); });
    selves_.clear();
    targets_.clear();
  };
  SetFinder& sets = batch_.scene().sets;
  batch_.ForEach(npcs, {}, [&](size_t) {
    const float* const wanted = batch_.Evaluate(worthwhile);
    const float* const owners = batch_.Evaluate(targets->owner);
    for (size_t lane = 0; lane < batch_.size(); ++lane) {
      if (!(wanted[lane] > 0)) continue;
      const Row self = batch_.self(lane);
      sets.AppendMembers(targets->set, ToIndex(owners[lane]), self,
                         targets->most, targets_);
      while (selves_.size() < targets_.size()) selves_.push_back(self);
    }
    if (selves_.size() >= 4 * kBatchSize) flush();
  });
  flush();
}

}  // namespace wits
