#ifndef WITS_CORE_OPTIONS_TARGET_LISTER_H_
#define WITS_CORE_OPTIONS_TARGET_LISTER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "core/expr/batch.h"
#include "core/options/activities.h"

namespace wits {

// Lists the members of a set that an NPC considers: the nearest `max_targets`
// that meet its `where`, not counting those whose claim is full or that it
// passes over.
class TargetLister {
 public:
  // The arguments must outlive the lister.
  TargetLister(const Activities& activities, Batch& batch)
      : activities_(activities), batch_(batch), sets_(batch.scene().sets) {}

  // Call whenever activities have changed.
  void Invalidate() {
    ++version_;
    sets_.InvalidateFiltered();
  }

  // Appends those of one lane to `rows`, in no particular order. `passed_over`
  // is sorted.
  void Append(const Targets& targets, size_t lane,
              std::span<const Row> passed_over, std::vector<Row>& rows) {
    const size_t first = rows.size();
    AppendNearest(targets, lane, targets.most, {}, rows);
    if (rows.size() - first == targets.most &&
        (targets.claim > 0 || !passed_over.empty())) {
      Widen(targets, lane, passed_over, first, rows);
    }
  }

 private:
  // Whose claim is full in one pool.
  struct Occupancy {
    uint64_t version = 0;
    std::vector<uint32_t> room;  // By row.
  };

  void AppendNearest(const Targets& targets, size_t lane, size_t most,
                     const SetFinder::Filter& filter, std::vector<Row>& rows) {
    if (targets.where != kTrueNode)
      return AppendWhere(targets, lane, most, filter, rows);
    sets_.AppendMembers(targets.set, batch_.RowsOf(targets.aim.entity)[lane],
                        batch_.self(lane), most, rows, filter);
  }
  void AppendWhere(const Targets& targets, size_t lane, size_t most,
                   const SetFinder::Filter& filter, std::vector<Row>& rows);
  void Widen(const Targets& targets, size_t lane,
             std::span<const Row> passed_over, size_t first,
             std::vector<Row>& rows);
  std::span<const uint32_t> RoomFor(const Targets& targets);

  const Activities& activities_;
  Batch& batch_;
  SetFinder& sets_;
  uint64_t version_ = 1;
  absl::flat_hash_map<PoolId, Occupancy> occupancy_;
  std::vector<Row> tested_;
  std::vector<Row> usable_;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_TARGET_LISTER_H_
