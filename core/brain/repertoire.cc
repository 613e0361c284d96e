#include "core/brain/repertoire.h"

#include <algorithm>
#include <functional>

#include "absl/container/flat_hash_set.h"

#include "core/base/text.h"

namespace wits {
namespace {

Repertoire::Tier& TierAt(float priority, std::vector<Repertoire::Tier>& tiers) {
  const auto tier = std::ranges::lower_bound(tiers, priority, std::greater(),
                                             &Repertoire::Tier::priority);
  if (tier != tiers.end() && tier->priority == priority) return *tier;
  return *tiers.insert(tier, {priority});
}

// A tactic that a state names has the weight that the sheet gives it, or 1.
std::vector<SheetEntrySpec> SheetFor(const StateSpec& state,
                                     const ArchetypeSpec& archetype) {
  if (state.sheet) return archetype.sheet;
  NameMap<float> weights;
  for (const auto& [tactic, weight] : archetype.sheet)
    weights[tactic.text] = weight;
  std::vector<SheetEntrySpec> sheet;
  sheet.reserve(state.tactics.size());
  for (const Word& tactic : state.tactics) {
    sheet.push_back(
        {tactic, weights.try_emplace(tactic.text, 1).first->second});
  }
  return sheet;
}

template <typename Set>
bool Contains(const Set& set, OptionId option) {
  return std::ranges::any_of(set.groups, [&](const auto& group) {
    return std::ranges::count(group.members, option, &Set::Member::option) > 0;
  });
}

}  // namespace

bool Repertoire::Offers(OptionId option) const {
  return option == job || std::ranges::any_of(tiers, [&](const Tier& tier) {
           return Contains(tier.tactics, option) ||
                  Contains(tier.behaviors, option);
         });
}

Repertoire CompileRepertoire(const StateSpec& state,
                             const ArchetypeSpec& archetype,
                             const OptionTable& options,
                             const UtilityProgram& utility,
                             const TacticProgram& tactics,
                             ExprCompiler& compiler) {
  Repertoire repertoire;
  absl::flat_hash_set<OptionId> listed;
  const auto resolve = [&](const Word& name, Option::Kind kind) {
    const OptionId id = options.Resolve(name, kind, compiler.diagnostics());
    return listed.insert(id).second ? id : kNoIndex;
  };
  const auto note = [&](const Option& option) {
    repertoire.prompted =
        compiler.builder().Or(repertoire.prompted, option.prompted);
    repertoire.reads_event |= option.event != kNoEventNode;
  };
  uint32_t place = 0;
  for (const Word& name : state.behaviors) {
    const OptionId id = resolve(name, Option::Kind::kBehavior);
    if (id == kNoIndex) continue;
    note(options[id]);
    utility.AddToSet(id, place++, options, compiler.builder(),
                     TierAt(options[id].priority, repertoire.tiers).behaviors);
  }
  for (const auto& [name, weight] : SheetFor(state, archetype)) {
    const OptionId id = resolve(name, Option::Kind::kTactic);
    if (id == kNoIndex || weight <= 0 || tactics[id].rank > archetype.rank)
      continue;
    const Option& option = options[id];
    note(option);
    GroupFor(option, compiler.builder(),
             TierAt(option.priority, repertoire.tiers).tactics.groups)
        .push_back({id, place++, weight});
  }
  return repertoire;
}

}  // namespace wits
