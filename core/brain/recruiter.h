#ifndef WITS_CORE_BRAIN_RECRUITER_H_
#define WITS_CORE_BRAIN_RECRUITER_H_

#include <array>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/brain/npc_columns.h"
#include "core/brain/proposer.h"
#include "core/options/candidates.h"
#include "core/options/claims.h"
#include "core/options/joint_actions.h"

namespace wits {

// Finds partners for an NPC that has chosen a joint action.
class Recruiter {
 public:
  struct Recruit {
    Row leader;
    JointActions::Partner partner;
  };

  // What the arguments refer to must outlive the recruiter.
  Recruiter(const Proposer::Inputs& inputs, Claims& claims,
            Candidates& candidates, NpcColumns& columns, Batch& batch)
      : program_(inputs.program),
        brains_(inputs.brains),
        activities_(inputs.activities),
        history_(inputs.history),
        claims_(claims),
        candidates_(candidates),
        columns_(columns),
        batch_(batch),
        roster_(batch.scene().facts.roster()) {}

  // `record` may be null; otherwise its weighings learn why a role was not
  // filled.
  void BeginTick(ChoiceRecord* record) {
    record_ = record;
    leaders_.clear();
    recruits_.clear();
  }
  // Pins a waiting leader with its partners, or turns it down.
  void Serve(Row leader);

  // Of this tick. The recruits are in the order of their leaders.
  std::span<const Row> leaders() const { return leaders_; }
  std::span<const Recruit> recruits() const { return recruits_; }

 private:
  struct Ranked {
    float rating;
    bool has_failed;
    uint64_t key;  // The lowest wins a tie.
    Target target;
  };
  using Excuse = Weighing::Excuse;

  static void Sort(std::vector<Ranked>& ranked);
  void ListVolunteers(size_t role);
  std::optional<Excuse> WhyNotFree(Row row, const Role& role) const;
  bool TryRoles(std::span<const uint8_t> order);
  // Goes on through a role's volunteers, until it has so many partners.
  bool Fill(uint8_t role, uint32_t count);
  std::optional<Excuse> Enlist(Row row, const Role& role);
  // False if it has targets, but the option is eligible for none.
  bool RankTargets(Row row, OptionId id);
  static LaneSet WhereEligible(const Option& option, Batch& batch);
  void NoteExcuse(size_t role, Row row, Excuse excuse);

  const NpcProgram& program_;
  const Brains& brains_;
  const Activities& activities_;
  const TargetHistory& history_;
  Claims& claims_;
  Candidates& candidates_;
  NpcColumns& columns_;
  Batch& batch_;
  const Roster& roster_;
  ChoiceRecord* record_ = nullptr;
  std::vector<Row> leaders_;
  std::vector<Recruit> recruits_;

  // About the leader that is being served.
  struct Casting {
    std::vector<Ranked> volunteers;
    size_t asked = 0;
    uint32_t filled = 0;
    std::vector<std::pair<EntityId, Excuse>> excuses;  // If it is on record.
  };
  Row leader_ = kNobody;
  Proposal choice_;
  Weighing* weighing_ = nullptr;
  size_t first_recruit_ = 0;
  uint8_t short_role_ = 0;
  std::array<Casting, kMostRoles> castings_;
  std::vector<Row> members_;
  std::vector<Ranked> targets_;
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_RECRUITER_H_
