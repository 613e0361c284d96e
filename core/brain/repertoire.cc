#include "core/brain/repertoire.h"

#include <algorithm>
#include <functional>
#include <tuple>

#include "absl/container/flat_hash_set.h"

namespace wits {
namespace {

// A tactic that a state names has the weight that the sheet gives it, or 1.
std::vector<SheetEntrySpec> SheetFor(const StateSpec& state,
                                     const ArchetypeSpec& archetype) {
  if (state.sheet) return archetype.sheet;
  NameMap<NumberSpec> weights;
  for (const auto& [tactic, weight] : archetype.sheet)
    weights[tactic.text] = weight;
  std::vector<SheetEntrySpec> sheet;
  sheet.reserve(state.tactics.size());
  for (const Word& tactic : state.tactics) {
    sheet.push_back(
        {tactic,
         weights.try_emplace(tactic.text, NumberSpec{1}).first->second});
  }
  return sheet;
}

auto TurnOf(const Offering& offering) {
  return std::tuple(offering.kind == Option::Kind::kStateJob,
                    -offering.priority, offering.kind != Option::Kind::kTactic);
}

}  // namespace

void Repertoire::Add(const Listing& listing, const OptionTable& options,
                     ExprBuilder& builder) {
  const Option& option = options[listing.option];
  const std::optional<Targets>& targets = option.targets;
  const Offering added{
      .kind = option.kind,
      .priority = option.priority,
      .targets = targets,
      .weighed = targets && (option.revisit > 0 || !targets->ring.empty())};
  // A place is the running option's own, so those share no lanes.
  const bool shares =
      !added.weighed && (!targets || targets->aim.place == kNoIndex);
  const auto peers =
      std::ranges::equal_range(offerings, TurnOf(added), {}, TurnOf);
  auto offering = std::ranges::find_if(peers, [&](const Offering& each) {
    return shares && !each.weighed && each.targets == targets;
  });
  if (offering == peers.end()) offering = offerings.insert(offering, added);
  offering->worthwhile =
      builder.Or(offering->worthwhile, builder.WithoutTarget(option.eligible));

  std::vector<Listing>& members = offering->members;
  const auto heaviness = [&](const Listing& each) {
    return option.kind == Option::Kind::kBehavior ? each.weight.fixed : 0;
  };
  members.insert(std::ranges::upper_bound(members, heaviness(listing),
                                          std::greater(), heaviness),
                 listing);
  if (option.kind == Option::Kind::kStateJob) return;
  prompted = builder.Or(prompted, option.prompted);
  reads_event |= option.event != kNoEventNode;
}

bool Repertoire::Offers(OptionId option) const {
  return std::ranges::any_of(offerings, [&](const Offering& offering) {
    return std::ranges::count(offering.members, option, &Listing::option) > 0;
  });
}

Repertoire CompileRepertoire(const StateSpec& state,
                             const ArchetypeSpec& archetype,
                             const OptionTable& options,
                             const UtilityProgram& utility,
                             ExprCompiler& compiler) {
  Repertoire repertoire;
  absl::flat_hash_set<OptionId> listed;
  const auto resolve = [&](const Word& name, Option::Kind kind) {
    const OptionId id = options.Resolve(name, kind, compiler.diagnostics());
    return listed.insert(id).second ? id : kNoIndex;
  };
  uint32_t place = 0;
  for (const Word& name : state.behaviors) {
    const OptionId id = resolve(name, Option::Kind::kBehavior);
    if (id != kNoIndex)
      repertoire.Add({id, place++, utility.weight(id)}, options,
                     compiler.builder());
  }
  for (const auto& [name, spec] : SheetFor(state, archetype)) {
    const OptionId id = resolve(name, Option::Kind::kTactic);
    const Amount weight =
        compiler.CompileAmount(spec, {.owner = name.text, .choosing = true});
    if (id != kNoIndex && weight.may_be_positive() &&
        options[id].rank <= archetype.rank)
      repertoire.Add({id, place++, weight}, options, compiler.builder());
  }
  return repertoire;
}

}  // namespace wits
