#include "core/brain/recruiter.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace wits {

void Recruiter::Sort(std::vector<Ranked>& ranked) {
  std::ranges::sort(ranked, {}, [](const Ranked& each) {
    return std::tuple(each.has_failed, -each.rating, each.key);
  });
}

void Recruiter::Serve(Row leader) {
  leader_ = leader;
  choice_ = claims_.ChoiceOf(leader);
  weighing_ = FindWeighing(record_, leader, choice_);
  first_recruit_ = recruits_.size();
  const Option& option = program_.options[choice_.option];
  const Work::Blame blame(batch_.scene().sets.work(), option.text);
  if (!claims_.Reserve(leader, choice_)) return claims_.TurnDown(leader);

  std::array<uint8_t, kMostRoles> roles{};
  const std::span<uint8_t> order = std::span(roles).first(option.roles.size());
  std::iota(order.begin(), order.end(), 0);
  for (const uint8_t role : order) ListVolunteers(role);
  bool filled = TryRoles(order);
  // An early role may have taken the only one who would do for a later.
  const auto choosiness = [&](uint8_t role) {
    return std::pair(castings_[role].volunteers.size(), role);
  };
  if (!filled && !std::ranges::is_sorted(order, {}, choosiness)) {
    std::ranges::sort(order, {}, choosiness);
    filled = claims_.Reserve(leader, choice_) && TryRoles(order);
  }
  if (filled) {
    claims_.PinReservations();
    return leaders_.push_back(leader);
  }
  claims_.TurnDown(leader);
  if (weighing_ == nullptr) return;
  weighing_->fate = Weighing::Fate::kNoPartners;
  weighing_->role = short_role_;
  weighing_->excuses = castings_[short_role_].excuses;
  std::ranges::sort(weighing_->excuses);
  weighing_->excuses.erase(std::ranges::unique(weighing_->excuses).begin(),
                           weighing_->excuses.end());
}

void Recruiter::NoteExcuse(size_t role, Row row, Excuse excuse) {
  if (weighing_ != nullptr)
    castings_[role].excuses.emplace_back(roster_.id(row), excuse);
}

void Recruiter::ListVolunteers(size_t role) {
  const Role& wanted = program_.options[choice_.option].roles[role];
  Casting& casting = castings_[role];
  casting.volunteers.clear();
  casting.excuses.clear();
  batch_.Aim(leader_, choice_.target).ListMembers(wanted.who, 0, members_);
  std::erase_if(members_, [&](Row row) {
    if (row == leader_) return true;
    const std::optional<Excuse> excuse = WhyNotFree(row, wanted);
    if (excuse) NoteExcuse(role, row, *excuse);
    return excuse.has_value();
  });
  batch_.ForEachOther(0, members_, [&](Batch& pairs, size_t) {
    const LaneSet willing = pairs.Where(wanted.when);
    for (const size_t pair : pairs.lanes() - willing)
      NoteExcuse(role, pairs.other(pair), Excuse::kNotWanted);
    for (const size_t pair : willing) {
      const float pick = pairs.Evaluate(wanted.pick)[pair];
      casting.volunteers.push_back({std::isnan(pick) ? -kHuge : pick, false,
                                    roster_.id(pairs.other(pair)),
                                    pairs.other(pair)});
    }
  });
  Sort(casting.volunteers);
}

std::optional<Recruiter::Excuse> Recruiter::WhyNotFree(Row row,
                                                       const Role& role) const {
  if (!brains_.IsUnderWay(row)) return Excuse::kNotFree;
  const State& state = program_.brains.states[brains_.state_of(row)];
  if (!state.name.empty() && !state.repertoire.has_options())
    return Excuse::kNotFree;
  const Activity& activity = activities_[row];
  if (activity.part != Activity::Part::kNone || claims_.IsPinned(row))
    return Excuse::kInJointAction;
  const Proposal& own = claims_.ChoiceOf(row);
  const bool runs_to_end = own.option != kNoIndex &&
                           own.standing == Proposal::Standing::kHeld &&
                           program_.options[own.option].runs_to_end;
  if (own.option != kNoIndex &&
      (own.priority > choice_.priority ||
       (own.priority == choice_.priority && runs_to_end)))
    return Excuse::kBusy;
  if (program_.options[role.option].rank >
      program_.brains.by_archetype[roster_.archetype(row)].rank)
    return Excuse::kRankTooLow;
  if (activities_.IsCooling(row, role.option)) return Excuse::kCooling;
  return std::nullopt;
}

// Every role gets its least before any gets more. After a failure nothing is
// left reserved, not even for the leader.
bool Recruiter::TryRoles(std::span<const uint8_t> order) {
  const std::vector<Role>& roles = program_.options[choice_.option].roles;
  for (const uint8_t role : order) {
    castings_[role].asked = 0;
    castings_[role].filled = 0;
  }
  for (const uint8_t role : order) {
    if (Fill(role, roles[role].least)) continue;
    short_role_ = role;
    for (const Recruit& recruit : std::span(recruits_).subspan(first_recruit_))
      columns_.SetLeader(recruit.partner.row, kNobody);
    recruits_.resize(first_recruit_);
    claims_.CancelReservations();
    return false;
  }
  for (const uint8_t role : order) Fill(role, roles[role].most);
  return true;
}

bool Recruiter::Fill(uint8_t role, uint32_t count) {
  Casting& casting = castings_[role];
  while (casting.filled < count && casting.asked < casting.volunteers.size()) {
    const Row row = casting.volunteers[casting.asked++].target;
    const auto is_it = [&](const Recruit& each) {
      return each.partner.row == row;
    };
    if (std::ranges::any_of(std::span(recruits_).subspan(first_recruit_),
                            is_it))
      continue;
    columns_.SetLeader(row, leader_);
    if (const std::optional<Excuse> excuse =
            Enlist(row, program_.options[choice_.option].roles[role])) {
      columns_.SetLeader(row, kNobody);
      NoteExcuse(role, row, *excuse);
    } else {
      recruits_.push_back({leader_, {row, role}});
      ++casting.filled;
    }
  }
  return casting.filled >= count;
}

LaneSet Recruiter::WhereEligible(const Option& option, Batch& batch) {
  return batch.Where(option.can_begin, batch.Where(option.when));
}

std::optional<Recruiter::Excuse> Recruiter::Enlist(Row row, const Role& role) {
  const Option& option = program_.options[role.option];
  targets_.clear();
  if (option.targets) {
    if (!RankTargets(row, role.option)) return Excuse::kNotEligible;
    if (targets_.empty()) return Excuse::kNoTarget;
  } else {
    const Target target = choice_.target == row ? leader_ : choice_.target;
    if (WhereEligible(option, batch_.Aim(row, target)).empty())
      return Excuse::kNotEligible;
    targets_.push_back({.target = target});
  }
  for (const Ranked& ranked : targets_) {
    if (claims_.Reserve(row, {.priority = choice_.priority,
                              .standing = Proposal::Standing::kHeld,
                              .option = role.option,
                              .target = ranked.target,
                              .score = choice_.score})) {
      return std::nullopt;
    }
  }
  return Excuse::kNoRoom;
}

bool Recruiter::RankTargets(Row row, OptionId id) {
  const Option& option = program_.options[id];
  const std::span<const TargetRecord> records = history_.Of(row, id);
  bool any = false;
  bool any_eligible = false;
  candidates_.ForEachOf(
      id, kTrueNode, history_, {&row, 1}, row, [&](Batch& batch) {
        Lanes ratings;
        program_.chooser(option.kind).Rate(id, batch, ratings);
        any = true;
        for (const size_t lane : WhereEligible(option, batch)) {
          any_eligible = true;
          const Target target = batch.target(lane);
          const TargetHistory::Bars bars = history_.BarsTo(target, records);
          if (std::isnan(ratings[lane]) || bars.given_up ||
              history_.IsPending(bars.revisit_at))
            continue;
          targets_.push_back({ratings[lane], history_.IsPending(bars.retry_at),
                              batch.scene().places.KeyOf(target, roster_),
                              target});
        }
      });
  Sort(targets_);
  return any_eligible || !any;
}

}  // namespace wits
