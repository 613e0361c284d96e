#include "server/studio/rule_finder.h"

#include <algorithm>

#include "server/lines/listing.h"

namespace wits::studio {

RuleFinder::RuleFinder(std::string_view search, const WrittenPack& written)
    : spec_(written.specs.responses), search_(search) {
  for (uint32_t i = 0; i < spec_.groups.size(); ++i)
    groups_by_name_.try_emplace(spec_.groups[i].name.text, i);
  if (search_.empty()) return;
  for (const CriterionSpec& each : spec_.criteria) {
    Found found = search_.In(each.name.text) |
                  search_.In(TestOf(each, *written.pack, written.specs));
    // A part is defined before what is made of it.
    for (const uint32_t member : each.members) {
      if (member < criteria_.size()) found |= criteria_[member];
    }
    criteria_.push_back(found);
  }
  for (const GroupSpec& group : spec_.groups) {
    groups_.push_back(search_.In(group.name.text));
    for (const EntrySpec& entry : group.entries) groups_.back() |= In(entry);
  }
}

RuleFinder::Found RuleFinder::In(const EntrySpec& entry) {
  return search_.In(entry.text.text) | search_.In(entry.key.text) |
         search_.In(entry.note);
}

RuleFinder::Fit RuleFinder::FitOf(Found found) const {
  if (found == 0) return Fit::kNot;
  if (TextSearch::HasPhrase(found)) return Fit::kPhrase;
  return search_.HasAllWords(found) ? Fit::kAllWords : Fit::kSomeWords;
}

RuleFinder::Fit RuleFinder::FitOf(const RuleSpec& rule) {
  if (search_.empty()) return Fit::kAllWords;
  Found found = search_.In(rule.name.text);
  for (const uint32_t criterion : rule.criteria) found |= criteria_[criterion];
  for (const uint32_t group : GroupsOf(rule)) found |= groups_[group];
  return FitOf(found);
}

RuleFinder::Fit RuleFinder::FitOf(const EntrySpec& entry) {
  return FitOf(In(entry));
}

std::vector<uint32_t> RuleFinder::GroupsOf(const RuleSpec& rule) const {
  constexpr size_t kMostGroups = 64;
  std::vector<uint32_t> groups = rule.groups;
  for (size_t i = 0; i < groups.size(); ++i) {
    for (const EntrySpec& entry : spec_.groups[groups[i]].entries) {
      if (groups.size() >= kMostGroups) return groups;
      if (entry.type != EntryType::kResponse) continue;
      const auto inner = groups_by_name_.find(entry.text.text);
      if (inner != groups_by_name_.end() &&
          std::ranges::count(groups, inner->second) == 0)
        groups.push_back(inner->second);
    }
  }
  return groups;
}

std::vector<const EntrySpec*> RuleFinder::EntriesOf(
    const RuleSpec& rule) const {
  std::vector<const EntrySpec*> entries;
  for (const uint32_t group : GroupsOf(rule)) {
    for (const EntrySpec& entry : spec_.groups[group].entries)
      entries.push_back(&entry);
  }
  return entries;
}

}  // namespace wits::studio
