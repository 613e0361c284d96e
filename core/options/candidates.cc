#include "core/options/candidates.h"

#include <algorithm>

#include "core/facts/values.h"

namespace wits {

template <typename Pair>
void Candidates::ForEachPair(std::span<const Row> npcs, const Option& option,
                             Pair pair, Use use) {
  const Work::Blame blame(batch_.scene().sets.work(), option.text);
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

void Candidates::ForEach(const Offering& offering, std::span<const Row> npcs,
                         Use use) {
  const std::optional<Targets>& targets = offering.targets;
  if (!targets) return batch_.ForEach(npcs, {}, [&](size_t) { use(batch_); });
  const OptionId first = offering.members[0].option;
  const auto pair = [&] {
    if (targets->is_single()) return PairWithOne(*targets, first);
    PairWithSet(*targets, Worthwhile(offering.members, offering.worthwhile));
  };
  ForEachPair(npcs, activities_.options()[first], pair, use);
}

void Candidates::ForEachOf(OptionId option, NodeId worthwhile,
                           const TargetHistory& history,
                           std::span<const Row> npcs, Row shown, Use use) {
  const std::optional<Targets>& targets = activities_.options()[option].targets;
  if (!targets) return batch_.ForEach(npcs, {}, [&](size_t) { use(batch_); });
  const auto pair = [&] {
    if (targets->is_single()) return PairWithOne(*targets, option);
    const Listing member{option};
    LaneSet lanes = Worthwhile({&member, 1}, worthwhile);
    if (const auto at = std::ranges::find(batch_.selves(), shown);
        at != batch_.selves().end())
      lanes.insert(at - batch_.selves().begin());
    if (!targets->is_set()) return PairWithRing(*targets, lanes);
    for (const size_t lane : lanes) {
      const Row self = batch_.self(lane);
      passed_over_.clear();
      for (const TargetRecord& record : history.Of(self, option)) {
        if (history.IsPending(
                std::max(history.RetryAt(record), history.RevisitAt(record))))
          passed_over_.push_back(record.target);
      }
      lister_.Append(*targets, lane, passed_over_, targets_);
      selves_.resize(targets_.size(), self);
    }
  };
  ForEachPair(npcs, activities_.options()[option], pair, use);
}

void Candidates::ForEachRunning(std::span<const Row> npcs, Use use) {
  for (const Row row : npcs) Add(row, activities_[row].target);
  batch_.ForEach(selves_, targets_, [&](size_t) { use(batch_); });
  selves_.clear();
  targets_.clear();
}

LaneSet Candidates::Worthwhile(std::span<const Listing> members,
                               NodeId condition) {
  const LaneSet lanes = batch_.Where(condition);
  LaneSet ready;
  for (const Listing& member : members) {
    if (!activities_.options()[member.option].cooldown) return lanes;
    ready = ready | activities_.NotCooling(member.option, batch_.selves(),
                                           lanes - ready);
  }
  return ready;
}

void Candidates::PairWithOne(const Targets& targets, OptionId option) {
  const Row* const rows = batch_.RowsOf(targets.aim.entity);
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
  if (targets.aim.place == kNoIndex) return;
  for (size_t lane = 0; lane < npcs.size(); ++lane) {
    if (rows[lane] == kNobody) PairWithPlace(targets, option, lane);
  }
}

void Candidates::PairWithPlace(const Targets& targets, OptionId option,
                               size_t lane) {
  const Scene& scene = batch_.scene();
  const Row self = batch_.self(lane);
  const Activity& activity = activities_[self];
  const bool has_place =
      activity.option == option && Places::IsPlace(activity.target);
  if (has_place && !targets.follows) return Add(self, activity.target);
  const Position at = batch_.PositionOf(targets.aim.place, lane);
  if (has_place && at == scene.places[activity.target].at)
    return Add(self, activity.target);
  if (IsKnown(at)) Add(self, scene.places.Offer({at}, scene.sets.work()));
}

void Candidates::PairWithRing(const Targets& targets, const LaneSet& lanes) {
  const Scene& scene = batch_.scene();
  for (const size_t lane : lanes) {
    const Position centre = batch_.PositionOf(targets.aim.place, lane);
    if (!IsKnown(centre) || !scene.sets.work().Spend(targets.ring.size()))
      continue;
    for (uint32_t point = 0; point < targets.ring.size(); ++point) {
      const auto [x, y, z] = targets.ring[point];
      const Position at = {centre[0] + x, centre[1] + y, centre[2] + z};
      if (IsKnown(at))
        Add(batch_.self(lane),
            scene.places.Offer({at, point}, scene.sets.work()));
    }
  }
}

// Unless it is inlined early, GCC takes Expect for a call with no effect.
[[gnu::flatten]] void Candidates::PairWithSet(const Targets& targets,
                                              const LaneSet& lanes) {
  if (lanes.empty()) return;
  const Row* const owners = batch_.RowsOf(targets.aim.entity);
  SetFinder& sets = batch_.scene().sets;
  for (const size_t lane : lanes) sets.Expect(targets.set, owners[lane]);
  for (const size_t lane : lanes) {
    lister_.Append(targets, lane, {}, targets_);
    selves_.resize(targets_.size(), batch_.self(lane));
  }
}

}  // namespace wits
