#include "server/stats/findings.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_join.h"

#include "core/base/text.h"
#include "core/explain/explanation.h"

namespace wits {
namespace {

constexpr size_t kLeastTimes = 3;
constexpr size_t kLongRun = 8;
constexpr size_t kOneIn = 5;
// In any crowded fight, some barks collide and some are heard twice.
constexpr size_t kOneInOfBarks = 3;

bool StandsOut(const Trouble& trouble, size_t out_of, size_t one_in = kOneIn) {
  return trouble.count >= kLeastTimes &&
         (trouble.count * one_in >= out_of || trouble.longest_run >= kLongRun);
}

// A rare line matters as much as a common one, so lines are ranked by share.
// That of very few counts for less.
double ShareOf(const Trouble& trouble, size_t out_of) {
  return static_cast<double>(trouble.count) /
         static_cast<double>(out_of + kLeastTimes);
}

std::string InQuotes(std::string_view line) {
  const std::string_view shown = Prefix(line, 80);
  return Cat("\"", shown, shown.size() < line.size() ? "...\"" : "\"");
}

std::string InARow(const Trouble& trouble) {
  return trouble.longest_run < kLeastTimes
             ? "."
             : Cat(", up to ", trouble.longest_run, " in a row.");
}

// "a", "a and b", "a, b and c".
template <typename Names>
std::string Listed(const Names& names, const char* last_joint) {
  const auto last = std::prev(names.end());
  if (last == names.begin()) return *last;
  return Cat(absl::StrJoin(names.begin(), last, ", "), last_joint, *last);
}

class Finder {
 public:
  void LookAt(const std::string& archetype, const ArchetypeTally& tally) {
    FindDithering(archetype, tally);
    FindIdling(archetype, tally);
    for (const auto& [name, orders] : tally.orders) {
      if (!StandsOut(orders.failures, orders.given)) continue;
      Add(FindingKind::kFailing, orders.failures,
          Cat(archetype, " failed ", orders.failures.count, " of ",
              orders.given, " orders to ", name, InARow(orders.failures)));
    }
  }

  void LookAt(const std::string& topic, const ConceptTally& tally) {
    const size_t spoken = tally.spoken.count;
    const size_t asked = spoken + tally.dropped.count;
    const auto dropped = [&](const Trouble& trouble, size_t one_in,
                             const char* cause) {
      const bool never_heard = spoken == 0 && trouble.count > 0;
      if (!never_heard && !StandsOut(trouble, asked, one_in)) return;
      Add({FindingKind::kDropped,
           Cat(topic, " was dropped ", trouble.count, " of ", asked,
               asked == 1 ? " time" : " times", ", as ", cause, "."),
           trouble.worst},
          ShareOf(trouble, asked));
    };
    dropped(tally.busy, kOneInOfBarks, "its speaker was busy");
    dropped(tally.unmatched, kOneIn, "no rule could answer");
    if (StandsOut(tally.repeats, spoken, kOneInOfBarks)) {
      Add({FindingKind::kRepeated,
           Cat(topic, " repeated a recent line ", tally.repeats.count, " of ",
               spoken, " times, such as ", InQuotes(tally.repeated_text)),
           tally.repeats.worst},
          ShareOf(tally.repeats, spoken));
    }
  }

  void Add(Finding finding, double weight) {
    finding.text = OneLine(std::move(finding.text));
    found_.emplace_back(std::move(finding), weight);
  }

  std::vector<Finding> Finish() && {
    std::ranges::stable_sort(found_, {}, [](const auto& each) {
      return std::pair(each.first.kind, -each.second);
    });
    std::vector<Finding> findings;
    findings.reserve(found_.size());
    for (auto& [finding, weight] : found_)
      findings.push_back(std::move(finding));
    return findings;
  }

 private:
  // Options and states dither alike. One that is in no pair which stands out
  // may still be left for many others in turn.
  void FindFlips(const std::string& archetype, const auto& tallies,
                 const std::map<ArchetypeTally::Pair, Trouble>& pairs,
                 auto times_begun, bool of_states) {
    const auto figures = [&](const Trouble& flips, size_t begun) {
      return Cat(": ", flips.count, " flips in ", begun,
                 of_states ? " entries" : " starts", InARow(flips));
    };
    std::set<std::string> named;
    for (const auto& [pair, flips] : pairs) {
      const auto& [a, b] = pair;
      const size_t begun =
          times_begun(tallies.at(a)) + times_begun(tallies.at(b));
      if (!StandsOut(flips, begun)) continue;
      named.insert({a, b});
      Add(FindingKind::kDithering, flips,
          Cat(archetype, " dithers between ", of_states ? "the states " : "", a,
              " and ", b, figures(flips, begun)));
    }
    for (const auto& [name, each] : tallies) {
      if (named.contains(name) || !StandsOut(each.returns, times_begun(each)))
        continue;
      Add(FindingKind::kDithering, each.returns,
          Cat(archetype, " dithers between ", of_states ? "the state " : "",
              name, " and others", figures(each.returns, times_begun(each))));
    }
  }

  void FindDithering(const std::string& archetype,
                     const ArchetypeTally& tally) {
    FindFlips(
        archetype, tally.options, tally.option_flips,
        [](const OptionTally& option) { return option.starts.count; },
        /*of_states=*/false);
    FindFlips(
        archetype, tally.states, tally.state_flips,
        [](const StateTally& state) { return state.entries; },
        /*of_states=*/true);
    for (const auto& [name, option] : tally.options) {
      if (!StandsOut(option.restarts, option.starts.count)) continue;
      Add(FindingKind::kDithering, option.restarts,
          Cat(archetype, " starts ", name,
              " over and over: ", option.restarts.count, " restarts in ",
              option.starts.count, " starts", InARow(option.restarts)));
    }
  }

  void FindIdling(const std::string& archetype, const ArchetypeTally& tally) {
    for (const auto& [name, state] : tally.states) {
      if (state.idle_spells == 0) continue;
      const bool once = state.idle_spells == 1;
      Add({FindingKind::kIdle,
           Cat(archetype, " stood idle", name.empty() ? "" : " in the state ",
               name, once ? "" : Cat(" ", state.idle_spells, " times,"),
               once ? " for " : " for up to ",
               std::round(state.longest_idle * 10) / 10, " s."),
           state.longest_idle_began},
          state.longest_idle);
    }
  }

  void Add(FindingKind kind, const Trouble& trouble, std::string text) {
    Add({kind, std::move(text), trouble.worst},
        static_cast<double>(trouble.count));
  }

  std::vector<std::pair<Finding, double>> found_;
};

// Of the states that an archetype came to, the one with the most choices among
// those that `counts`. Null if there is none.
const StateTally* BusiestState(const ArchetypeTally& tally, auto counts) {
  const StateTally* busiest = nullptr;
  for (const auto& [name, state] : tally.states) {
    if (counts(name) &&
        (busiest == nullptr || state.choices > busiest->choices))
      busiest = &state;
  }
  return busiest;
}

// Options with one cause share a finding. Those that ran for nobody lead.
void FindUnused(const Tallies& tallies, Finder& finder) {
  struct Unused {
    std::vector<std::string> names;
    const StateTally* state = nullptr;  // Where to ask why not the first.
    bool ran_for_others = true;
  };
  std::set<std::string> ran;
  for (const auto& [archetype, tally] : tallies.archetypes) {
    for (const auto& [name, option] : tally.options) {
      if (option.ran) ran.insert(name);
    }
  }
  std::map<std::string, Unused> by_nobody;  // Archetypes, by option.
  for (const auto& [archetype, tally] : tallies.archetypes) {
    if (tally.states.empty()) continue;
    std::map<std::set<std::string>, Unused> out_of_reach;  // By their states.
    Unused left_to_others;
    for (const auto& [name, option] : tally.options) {
      if (option.ran) continue;
      const std::set<std::string>& offered_in = option.offered_in;
      const StateTally* const state = BusiestState(
          tally, [&](const auto& each) { return offered_in.contains(each); });
      const bool own_finding = state != nullptr && !ran.contains(name);
      Unused& unused = own_finding        ? by_nobody[name]
                       : state != nullptr ? left_to_others
                                          : out_of_reach[offered_in];
      unused.names.push_back(own_finding ? archetype : name);
      if (unused.state == nullptr) unused.state = state;
      unused.ran_for_others &= ran.contains(name);
    }
    for (const auto& [states, unused] : out_of_reach) {
      finder.Add(
          {FindingKind::kNeverRan,
           Cat(archetype, " never came to the state ", Listed(states, " or "),
               ", so it never ran ", Listed(unused.names, " or "), "."),
           BusiestState(tally, [](const auto&) { return true; })->choice,
           unused.names[0]},
          unused.ran_for_others ? 1 : 2);
    }
    if (left_to_others.names.empty()) continue;
    finder.Add(
        {FindingKind::kNeverRan,
         Cat(archetype, " never ran ", Listed(left_to_others.names, " or "),
             ", though others did."),
         left_to_others.state->choice, left_to_others.names[0]},
        0);
  }
  for (const auto& [option, unused] : by_nobody) {
    finder.Add(
        {FindingKind::kNeverRan,
         Cat(option, " never ran for ", Listed(unused.names, " or "), "."),
         unused.state->choice, option},
        2);
  }
}

}  // namespace

std::vector<Finding> FindingsIn(const Tallies& tallies) {
  Finder finder;
  for (const auto& [name, tally] : tallies.archetypes)
    finder.LookAt(name, tally);
  for (const auto& [name, tally] : tallies.concepts) finder.LookAt(name, tally);
  FindUnused(tallies, finder);
  return std::move(finder).Finish();
}

}  // namespace wits
