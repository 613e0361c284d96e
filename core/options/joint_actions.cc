#include "core/options/joint_actions.h"

#include <algorithm>
#include <utility>

#include "core/facts/fact_archive.h"

namespace wits {

using Part = Activity::Part;

void JointActions::Join(Row row, Row leader) {
  leaders_.resize(roster_.row_count(), kNobody);
  leaders_[row] = leader;
  activities_[row].part = row == leader ? Part::kLeader : Part::kPartner;
}

void JointActions::Form(Row leader) {
  const Option& option = activities_.options()[activities_[leader].option];
  Action& action = actions_[leader] = {option.priority};
  for (size_t role = 0; role < option.roles.size(); ++role)
    action.spare[role] = static_cast<int16_t>(0 - option.roles[role].least);
  Join(leader, leader);
}

void JointActions::Add(Row leader, Partner partner) {
  Action& action = actions_.at(leader);
  action.partners.push_back(partner);
  ++action.spare[partner.role];
  Join(partner.row, leader);
}

bool JointActions::Leave(Row row, bool loss) {
  const Row leader = std::exchange(leaders_[row], kNobody);
  if (leader == row) actions_.erase(row);
  const auto found = actions_.find(leader);
  if (found == actions_.end()) return true;
  Action& action = found->second;
  const auto partner = std::ranges::find(action.partners, row, &Partner::row);
  int16_t& spare = action.spare[partner->role];
  action.partners.erase(partner);
  if (!loss) return true;
  if (spare <= 0) return false;
  --spare;
  return true;
}

void JointActions::Save(ArchiveWriter& out) const {
  std::vector<Row> leaders;
  leaders.reserve(actions_.size());
  for (const auto& [leader, action] : actions_) leaders.push_back(leader);
  roster_.SortById(leaders);
  out.PutCount(leaders.size());
  for (const Row leader : leaders) {
    const Action& action = actions_.at(leader);
    PutRow(roster_, leader, out);
    for (const int16_t spare : action.spare) out.Put<int16_t>(spare);
    out.PutCount(action.partners.size());
    for (const auto& [row, role] : action.partners) {
      PutRow(roster_, row, out);
      out.Put<uint8_t>(role);
    }
  }
}

bool JointActions::IsWhole(Row leader, const Action& action) const {
  if (activities_[leader].part != Part::kLeader) return false;
  const std::vector<Role>& roles =
      activities_.options()[activities_[leader].option].roles;
  return std::ranges::all_of(action.partners, [&](const Partner& partner) {
    const Activity& activity = activities_[partner.row];
    return activity.part == Part::kPartner && partner.role < roles.size() &&
           activity.option == roles[partner.role].option;
  });
}

void JointActions::Load(CheckpointReader& in) {
  leaders_.resize(roster_.row_count(), kNobody);
  const auto enter = [&](Row row, Row leader) {
    if (std::exchange(leaders_[row], leader) != kNobody) in.Fail();
  };
  for (size_t n = in.format() == 1 ? 0 : in.GetCount(); n > 0 && in.ok(); --n) {
    const Row leader = GetRow(roster_, in);
    Action action;
    for (int16_t& spare : action.spare) spare = in.Get<int16_t>();
    for (size_t left = in.GetCount(); left > 0 && in.ok(); --left)
      action.partners.push_back({GetRow(roster_, in), in.Get<uint8_t>()});
    if (!in.ok() || !IsWhole(leader, action)) continue;
    action.priority =
        activities_.options()[activities_[leader].option].priority;
    enter(leader, leader);
    for (const Partner& partner : action.partners) enter(partner.row, leader);
    actions_[leader] = std::move(action);
  }
  for (Row row = kWorldRow; row < leaders_.size(); ++row) {
    if (activities_[row].part != Part::kNone && leaders_[row] == kNobody)
      activities_[row] = {};
  }
}

}  // namespace wits
