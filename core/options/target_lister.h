#ifndef WITS_CORE_OPTIONS_TARGET_LISTER_H_
#define WITS_CORE_OPTIONS_TARGET_LISTER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/expr/batch.h"
#include "core/options/activities.h"
#include "core/options/option.h"

namespace wits {

// Lists the members of a set that an NPC considers: the nearest `max_targets`,
// not counting those whose claim is full or on which it has failed.
class TargetLister {
 public:
  // `activities`, and what `scene` refers to, must outlive the lister. No
  // activity may change between two calls in one tick.
  TargetLister(const Activities& activities, const Scene& scene)
      : activities_(activities), scene_(scene) {}

  // Appends them to `rows`, in no particular order. `failed` is sorted.
  void Append(const Targets& targets, Row owner, Row self,
              std::span<const Row> failed, std::vector<Row>& rows) {
    const size_t first = rows.size();
    scene_.sets.AppendMembers(targets.set, owner, self, targets.most, rows);
    if (rows.size() - first == targets.most &&
        (targets.claim > 0 || !failed.empty())) {
      Widen(targets, owner, self, failed, first, rows);
    }
  }

 private:
  // Whose claim is full in one pool.
  struct Occupancy {
    uint64_t tick = 0;
    std::vector<uint32_t> room;  // By row.
  };

  void Widen(const Targets& targets, Row owner, Row self,
             std::span<const Row> failed, size_t first, std::vector<Row>& rows);
  std::span<const uint32_t> RoomFor(const Targets& targets);

  const Activities& activities_;
  Scene scene_;
  absl::flat_hash_map<PoolId, Occupancy> occupancy_;
  std::vector<Row> usable_;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_TARGET_LISTER_H_
