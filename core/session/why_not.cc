#include "core/session/why_not.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/str_join.h"

#include "core/base/text.h"
#include "core/pack/pack.h"
#include "core/session/trials.h"

namespace wits {
namespace {

// The options that have a role which does `id`.
std::vector<std::string> LeadersOf(OptionId id, const OptionTable& options) {
  std::vector<std::string> names;
  for (OptionId each = 0; each < options.size(); ++each) {
    if (std::ranges::count(options[each].roles, id, &Role::option) > 0)
      names.push_back(options[each].name);
  }
  return names;
}

std::string WhyNotOption(const Explanation& explanation, const Pack& pack,
                         std::string_view name) {
  const auto option =
      std::ranges::find(explanation.options, name, &OptionTrace::name);
  if (option != explanation.options.end()) return option->verdict;
  if (explanation.path.empty() && explanation.options.empty()) {
    return "the entity is dead or paused, or has no options";
  }
  const NpcProgram& npcs = pack.npcs();
  const OptionId id = npcs.options.Find(name);
  const ArchetypeId archetype =
      pack.schema().archetypes().Find(explanation.archetype);
  std::set<std::string> offering;
  for (const auto& [state_name, state] :
       npcs.brains.by_archetype[archetype].states) {
    if (npcs.brains.states[state].repertoire.Offers(id))
      offering.insert(state_name);
  }
  if (!offering.empty() && !explanation.path.empty()) {
    return Cat("it is in the state ", explanation.path.back().name,
               ", and has this option only in ", absl::StrJoin(offering, ", "));
  }
  if (const auto leaders = LeadersOf(id, npcs.options); !leaders.empty()) {
    return Cat(explanation.archetype, " can only do it as a partner in ",
               absl::StrJoin(leaders, " or "), ", and has no such part now");
  }
  return Cat(explanation.archetype, " never has it",
             npcs.options[id].kind == Option::Kind::kTactic
                 ? Cat(": it needs rank ", npcs.options[id].rank,
                       " and a weight on the sheet")
                 : "");
}

std::string WhyNotRule(const Explanation& explanation, std::string_view name) {
  std::string reason = "the entity was asked to speak no concept in this tick";
  // The query in which it came nearest: one for its concept, with few misses.
  std::pair nearest(true, SIZE_MAX);
  for (const QueryTrace& query : explanation.queries) {
    const auto consider = [&](size_t misses, const std::string& verdict) {
      const std::pair distance(!query.suits_inquiry, misses);
      if (distance >= nearest) return;
      nearest = distance;
      reason = verdict;
    };
    if (query.rules.empty()) consider(SIZE_MAX - 1, query.verdict);
    for (const RuleTrace& rule : query.rules) {
      if (!EqualsIgnoringCase(rule.name, name)) continue;
      consider(
          std::ranges::count(rule.criteria, false, &CriterionTrace::matches),
          rule.reason == RuleReason::kBest ? query.verdict : rule.verdict);
    }
  }
  return reason;
}

// The pack's own spelling of an option's or a rule's name.
absl::StatusOr<std::string> SpellingOf(const Pack& pack,
                                       std::string_view name) {
  const NameTable& options = pack.npcs().options.names();
  const NameTable& rules = pack.responses().rule_names();
  const NameTable& names = NamesOption(pack, name) ? options : rules;
  if (names.Contains(name)) return names[names.Find(name)];
  const std::string hint = DidYouMean(name, options.names());
  return absl::NotFoundError(
      Cat("the pack has no option or rule ", Quoted(name),
          hint.empty() ? DidYouMean(name, rules.names()) : hint));
}

absl::StatusOr<Explanation> ReplayUnchanged(const SavedTick& saved,
                                            const Inquiry& inquiry) {
  absl::StatusOr<Explanation> explanation = Replay(saved, saved.tick, inquiry);
  if (!explanation.ok() || explanation->exists) return explanation;
  return absl::NotFoundError(Cat("there is no entity ", inquiry.id));
}

WhyNot WhyNotFrom(const Explanation& explanation, const std::string& name,
                  const SavedTick& saved, const Inquiry& inquiry) {
  const Pack& pack = *saved.pack;
  const auto [chosen, share] = StandingOf(explanation, pack, inquiry.about);
  WhyNot result{.name = name, .won = chosen};
  if (result.won) return result;
  result.reason = NamesOption(pack, inquiry.about)
                      ? WhyNotOption(explanation, pack, name)
                      : WhyNotRule(explanation, name);
  result.share = share;
  if (!share) FindSmallestChange(saved, inquiry, explanation.levers, result);
  return result;
}

}  // namespace

bool NamesOption(const Pack& pack, std::string_view name) {
  const auto spells = [name](const NameTable& names) {
    return names.Contains(name) && names[names.Find(name)] == name;
  };
  const NameTable& options = pack.npcs().options.names();
  return spells(options) ||
         (options.Contains(name) && !spells(pack.responses().rule_names()));
}

absl::StatusOr<WhyNot> ExplainWhyNot(const SavedTick& saved,
                                     const Inquiry& inquiry) {
  const auto name = SpellingOf(*saved.pack, inquiry.about);
  if (!name.ok()) return name.status();
  const auto explanation = ReplayUnchanged(saved, inquiry);
  if (!explanation.ok()) return explanation.status();
  return WhyNotFrom(*explanation, *name, saved, inquiry);
}

absl::StatusOr<Account> Explain(const SavedTick& saved,
                                const Inquiry& inquiry) {
  absl::StatusOr<Explanation> explanation = ReplayUnchanged(saved, inquiry);
  if (!explanation.ok()) return explanation.status();
  Account account{*std::move(explanation)};
  if (inquiry.about.empty()) return account;
  const auto name = SpellingOf(*saved.pack, inquiry.about);
  if (!name.ok()) return name.status();
  account.why_not = WhyNotFrom(account.explanation, *name, saved, inquiry);
  return account;
}

}  // namespace wits
