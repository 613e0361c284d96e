#include "server/stats/findings.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_join.h"

#include "core/base/text.h"
#include "core/explain/explanation.h"

namespace wits {
namespace {

constexpr size_t kLeastTimes = 3;
constexpr size_t kOneIn = 5;
constexpr size_t kLongRun = 8;

bool StandsOut(const Trouble& trouble, size_t out_of) {
  return trouble.count >= kLeastTimes &&
         (trouble.count * kOneIn >= out_of || trouble.longest_run >= kLongRun);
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
    const size_t asked = tally.spoken.count + tally.dropped.count;
    const auto dropped = [&](const Trouble& trouble, const char* cause) {
      if (!StandsOut(trouble, asked)) return;
      Add(FindingKind::kDropped, trouble,
          Cat(topic, " was dropped ", trouble.count, " of ", asked,
              " times, as ", cause, "."));
    };
    dropped(tally.busy, "its speaker was busy");
    dropped(tally.unmatched, "no rule could answer");
    if (StandsOut(tally.repeats, tally.spoken.count)) {
      Add(FindingKind::kRepeated, tally.repeats,
          Cat(topic, " repeated a recent line ", tally.repeats.count, " of ",
              tally.spoken.count, " times, such as ",
              Quoted(tally.repeated_text), "."));
    }
  }

  // An option that ran for nobody comes before one that only some never ran.
  void FindUnused(const Tallies& tallies) {
    struct Use {
      std::vector<std::string> never_by;
      bool ran = false;
      size_t chances = 0;
      std::optional<Moment> moment;
    };
    std::map<std::string, Use> uses;
    for (const auto& [archetype, tally] : tallies.archetypes) {
      if (tally.states.empty()) continue;
      for (const auto& [name, option] : tally.options) {
        Use& use = uses[name];
        use.ran |= option.ran;
        if (option.ran) continue;
        use.never_by.push_back(archetype);
        for (const std::string& offering : option.offered_in) {
          const auto state = tally.states.find(offering);
          if (state == tally.states.end() ||
              (use.moment && state->second.choices <= use.chances))
            continue;
          use.chances = state->second.choices;
          use.moment = state->second.choice;
        }
      }
    }
    for (const auto& [name, use] : uses) {
      if (use.never_by.empty()) continue;
      std::string text =
          Cat(name, " never ran for ", Listed(use.never_by, " or "),
              use.ran ? ", though it did for others." : ".");
      const double weight = use.ran ? 0 : 1;
      if (use.moment) {
        Add({FindingKind::kNeverRan, text, *use.moment, name}, weight);
        continue;
      }
      const ArchetypeTally& tally = tallies.archetypes.at(use.never_by[0]);
      const auto busiest = std::ranges::max_element(
          tally.states, {},
          [](const auto& each) { return each.second.choices; });
      text += Cat(" No ", use.never_by[0], " came to the state ",
                  Listed(tally.options.at(name).offered_in, " or "), ".");
      Add({FindingKind::kNeverRan, text, busiest->second.choice, name}, weight);
    }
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
  void FindDithering(const std::string& archetype,
                     const ArchetypeTally& tally) {
    for (const auto& [pair, flips] : tally.option_flips) {
      const size_t starts = tally.options.at(pair.first).starts.count +
                            tally.options.at(pair.second).starts.count;
      if (!StandsOut(flips, starts)) continue;
      Add(FindingKind::kDithering, flips,
          Cat(archetype, " dithers between ", pair.first, " and ", pair.second,
              ": ", flips.count, " flips in ", starts, " starts",
              InARow(flips)));
    }
    for (const auto& [pair, flips] : tally.state_flips) {
      const size_t entries = tally.states.at(pair.first).entries +
                             tally.states.at(pair.second).entries;
      if (!StandsOut(flips, entries)) continue;
      Add(FindingKind::kDithering, flips,
          Cat(archetype, " dithers between the states ", pair.first, " and ",
              pair.second, ": ", flips.count, " flips in ", entries, " entries",
              InARow(flips)));
    }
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
  void Add(Finding finding, double weight) {
    finding.text = OneLine(std::move(finding.text));
    found_.emplace_back(std::move(finding), weight);
  }

  std::vector<std::pair<Finding, double>> found_;
};

}  // namespace

std::vector<Finding> FindingsIn(const Tallies& tallies) {
  Finder finder;
  for (const auto& [name, tally] : tallies.archetypes)
    finder.LookAt(name, tally);
  for (const auto& [name, tally] : tallies.concepts) finder.LookAt(name, tally);
  finder.FindUnused(tallies);
  return std::move(finder).Finish();
}

}  // namespace wits
