#ifndef WITS_CORE_FACTS_GROUP_COUNTER_H_
#define WITS_CORE_FACTS_GROUP_COUNTER_H_

#include <vector>

#include "core/facts/roster.h"

namespace wits {

// Keeps each row's `group.alive` and `group.spawned` up to date. It counts only
// the groups that may have changed.
class GroupCounter {
 public:
  struct Columns {
    const float* alive;
    float* group_alive;
    float* group_spawned;
  };

  // `roster` must outlive the counter.
  explicit GroupCounter(Roster& roster) : roster_(roster) {}

  // Has the group that `row` is in now counted anew. Births and deaths need no
  // call.
  void Touch(Row row);
  void Count(const Columns& columns);

 private:
  void TouchBirthsAndDeaths(const float* alive);

  Roster& roster_;
  std::vector<float> was_alive_;  // By row.
  std::vector<GroupId> groups_;
  std::vector<Row> loners_;
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_GROUP_COUNTER_H_
