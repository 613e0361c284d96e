#include "core/session/why_not.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <set>
#include <utility>

#include "absl/strings/str_join.h"

#include "core/base/text.h"
#include "core/facts/event_board.h"
#include "core/pack/pack.h"
#include "core/session/session.h"

namespace wits {
namespace {

// Every trial loads the checkpoint, so a large session gets fewer.
constexpr size_t kMostTrials = 3000;
constexpr size_t kMostTrialBytes = size_t{256} << 20;

absl::StatusOr<Explanation> Replay(const Moment& moment, const Tick& tick,
                                   const Inquiry& inquiry) {
  absl::StatusOr<Session> session =
      Session::Load(moment.pack, moment.checkpoint, moment.limits);
  if (!session.ok()) return session.status();
  absl::Status status = session->AddNames(moment.names);
  Decisions decisions;
  Explanation explanation;
  if (status.ok())
    status = session->Step(tick, decisions, inquiry, explanation);
  if (!status.ok()) return status;
  return explanation;
}

// The tick as it would be if the game had sent `change` too.
Tick With(const FactValue& change, const Moment& moment) {
  Tick tick = moment.tick;
  if (change.id == 0) {
    tick.world.push_back({change.name, change.value});
    return tick;
  }
  for (Event& event : tick.events) {
    if (event.id == change.id && FindFact(event, change.name) != nullptr) {
      event.facts.push_back({change.name, change.value});
    }
  }
  // Columns apply last, so the change is one more.
  for (FactColumn& column : tick.columns) {
    if (!column.rows.empty()) continue;
    column.rows.resize(tick.ids.size());
    std::iota(column.rows.begin(), column.rows.end(), 0);
  }
  tick.columns.push_back(
      {.key = static_cast<uint32_t>(moment.names.size() + tick.names.size()),
       .rows = {static_cast<uint32_t>(tick.ids.size())},
       .values = {change.value}});
  tick.names.push_back(change.name);
  tick.ids.push_back(change.id);
  return tick;
}

// An option and a rule may share a name. It means the option, unless it is
// spelt just as the rule is and the option is not.
bool NamesOption(const Pack& pack, std::string_view name) {
  const auto spells = [name](const NameTable& names) {
    return names.Contains(name) && names[names.Find(name)] == name;
  };
  const NameTable& options = pack.npcs().options.names();
  return spells(options) ||
         (options.Contains(name) && !spells(pack.responses().rule_names()));
}

bool Wins(const Explanation& explanation, const Pack& pack,
          std::string_view name) {
  const auto chosen = [&](const auto& each) {
    return each.chosen && EqualsIgnoringCase(each.name, name);
  };
  if (NamesOption(pack, name))
    return std::ranges::any_of(explanation.options, chosen);
  return std::ranges::any_of(explanation.queries, [&](const QueryTrace& query) {
    return std::ranges::any_of(query.rules, chosen);
  });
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
  return Cat(explanation.archetype, " never has it",
             npcs.options[id].kind == Option::Kind::kTactic
                 ? Cat(": it needs rank ", npcs.tactics[id].rank,
                       " and a weight on the sheet")
                 : "");
}

std::string WhyNotRule(const Explanation& explanation, std::string_view name) {
  std::string reason = "the entity was asked to speak no concept in this tick";
  size_t fewest_misses = SIZE_MAX;
  for (const QueryTrace& query : explanation.queries) {
    if (query.rules.empty() && fewest_misses == SIZE_MAX)
      reason = query.verdict;
    for (const RuleTrace& rule : query.rules) {
      const auto misses = static_cast<size_t>(
          std::ranges::count(rule.criteria, false, &CriterionTrace::matches));
      if (!EqualsIgnoringCase(rule.name, name) || misses >= fewest_misses)
        continue;
      fewest_misses = misses;
      reason = rule.verdict == "the best rule" ? query.verdict : rule.verdict;
    }
  }
  return reason;
}

// Looks for the smallest change of one fact that lets something win.
class ChangeSearch {
 public:
  ChangeSearch(const Moment& moment, const Inquiry& inquiry)
      : moment_(moment),
        inquiry_(inquiry),
        trials_left_(std::min(
            kMostTrials, kMostTrialBytes / (moment.checkpoint.size() + 1))) {}

  void Consider(const Explanation::Lever& lever, WhyNot& result) {
    const auto* const was = std::get_if<double>(&lever.fact.value);
    std::optional<Value> value =
        was != nullptr ? NearestNumber(lever, *was) : std::nullopt;
    for (const Value& each : lever.values) {
      if (value) break;
      const bool tried = was != nullptr && std::holds_alternative<double>(each);
      if (!tried && each != lever.fact.value && WinsWith(lever.fact, each))
        value = each;
    }
    if (!value) return;
    // A number's change is measured against its size, and then by itself. Any
    // other counts as whole.
    const auto* const now = std::get_if<double>(&*value);
    std::pair size(1.0, 1.0);
    if (was != nullptr && now != nullptr) {
      size.second = std::abs(*now - *was);
      size.first =
          size.second / std::max({std::abs(*now), std::abs(*was), 1.0});
    }
    if (result.change && size >= smallest_) return;
    smallest_ = size;
    result.change = FactValue{lever.fact.id, lever.fact.name, *value};
    result.was = lever.fact.value;
  }

 private:
  bool WinsWith(FactValue fact, const Value& value) {
    if (trials_left_ == 0) return false;
    --trials_left_;
    fact.value = value;
    const auto explanation = Replay(moment_, With(fact, moment_), inquiry_);
    return explanation.ok() &&
           Wins(*explanation, *moment_.pack, inquiry_.about);
  }

  std::optional<Value> NearestNumber(const Explanation::Lever& lever,
                                     double was) {
    std::vector<double> numbers;
    for (const Value& value : lever.values) {
      if (const auto* number = std::get_if<double>(&value))
        numbers.push_back(*number);
    }
    for (const double step :
         {0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1e3, 3e3, 1e4}) {
      numbers.insert(numbers.end(), {was - step, was + step});
    }
    // Whole numbers stay whole if they can: nobody has 0.01 of a medkit.
    const auto is_whole = [](double number) {
      return number == std::floor(number);
    };
    std::ranges::stable_sort(numbers, {}, [&](double number) {
      return std::pair(is_whole(was) && !is_whole(number),
                       std::abs(number - was));
    });
    const auto winner = std::ranges::find_if(numbers, [&](double number) {
      return number != was && WinsWith(lever.fact, number);
    });
    if (winner == numbers.end()) return std::nullopt;
    const double per_unit = is_whole(was) && is_whole(*winner) ? 1 : 100;
    double loses = was;
    double wins = *winner;
    while (true) {
      const double middle =
          std::round((loses + wins) / 2 * per_unit) / per_unit;
      if (!(std::min(loses, wins) < middle && middle < std::max(loses, wins)))
        return wins;
      (WinsWith(lever.fact, middle) ? wins : loses) = middle;
    }
  }

  const Moment& moment_;
  const Inquiry& inquiry_;
  size_t trials_left_;
  std::pair<double, double> smallest_;
};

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

absl::StatusOr<Explanation> ReplayUnchanged(const Moment& moment,
                                            const Inquiry& inquiry) {
  absl::StatusOr<Explanation> explanation =
      Replay(moment, moment.tick, inquiry);
  if (!explanation.ok() || explanation->exists) return explanation;
  return absl::NotFoundError(Cat("there is no entity ", inquiry.id));
}

WhyNot WhyNotFrom(const Explanation& explanation, const std::string& name,
                  const Moment& moment, const Inquiry& inquiry) {
  const Pack& pack = *moment.pack;
  WhyNot result{.name = name, .won = Wins(explanation, pack, inquiry.about)};
  if (result.won) return result;
  result.reason = NamesOption(pack, inquiry.about)
                      ? WhyNotOption(explanation, pack, name)
                      : WhyNotRule(explanation, name);
  ChangeSearch search(moment, inquiry);
  for (const Explanation::Lever& lever : explanation.levers)
    search.Consider(lever, result);
  return result;
}

}  // namespace

absl::StatusOr<WhyNot> ExplainWhyNot(const Moment& moment,
                                     const Inquiry& inquiry) {
  const auto name = SpellingOf(*moment.pack, inquiry.about);
  if (!name.ok()) return name.status();
  const auto explanation = ReplayUnchanged(moment, inquiry);
  if (!explanation.ok()) return explanation.status();
  return WhyNotFrom(*explanation, *name, moment, inquiry);
}

absl::StatusOr<Account> Explain(const Moment& moment, const Inquiry& inquiry) {
  absl::StatusOr<Explanation> explanation = ReplayUnchanged(moment, inquiry);
  if (!explanation.ok()) return explanation.status();
  Account account{*std::move(explanation)};
  if (inquiry.about.empty()) return account;
  const auto name = SpellingOf(*moment.pack, inquiry.about);
  if (!name.ok()) return name.status();
  account.why_not = WhyNotFrom(account.explanation, *name, moment, inquiry);
  return account;
}

}  // namespace wits
