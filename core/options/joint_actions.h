#ifndef WITS_CORE_OPTIONS_JOINT_ACTIONS_H_
#define WITS_CORE_OPTIONS_JOINT_ACTIONS_H_

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "core/base/archive.h"
#include "core/options/activities.h"

namespace wits {

// Who is acting with whom.
class JointActions {
 public:
  struct Partner {
    Row row;
    uint8_t role;
  };
  struct Action {
    float priority = 0;
    std::vector<Partner> partners;  // Those that are still in it.
    // By role: how many more it may lose. Those who are done are no loss.
    std::array<int16_t, kMostRoles> spare{};
  };

  // The arguments must outlive this.
  JointActions(Activities& activities, const Roster& roster)
      : activities_(activities), roster_(roster) {}

  // For those that have just started their options. Each role must then be
  // given at least its least.
  void Form(Row leader);
  void Add(Row leader, Partner partner);
  // For one whose option is about to end. False if that was a `loss` that
  // leaves a role under its least.
  bool Leave(Row row, bool loss);

  // These are about an NPC that has a part.
  Row LeaderOf(Row row) const { return leaders_[row]; }
  const Action& ActionOf(Row row) const { return actions_.at(LeaderOf(row)); }
  // By their leaders' rows.
  const std::map<Row, Action>& actions() const { return actions_; }

  void Save(ArchiveWriter& out) const;
  // After the activities. If an edit has ended one's part, all choose anew.
  void Load(CheckpointReader& in);

 private:
  bool IsWhole(Row leader, const Action& action) const;
  void Join(Row row, Row leader);

  Activities& activities_;
  const Roster& roster_;
  std::map<Row, Action> actions_;
  std::vector<Row> leaders_;  // By row; nobody for one that has no part.
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_JOINT_ACTIONS_H_
