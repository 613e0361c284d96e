#include "core/rules/rule_index.h"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

namespace wits {
namespace {

// Each level costs a pass over its rules, so this keeps building linear.
constexpr int kMostDepth = 12;
// A question must spare the average query this many rules. Those of a leaf lie
// side by side, while each question is a cache miss.
constexpr double kLeastGain = 6;

// A rule on its way down the tree.
struct Entrant {
  RuleIndex::Candidate candidate;
  std::span<CodeTest> filters;
};

// Returns nothing for a rule that cannot win. Its filters go into `tests`,
// which must have room for them.
std::optional<Entrant> Enter(const RuleSpec& rule, uint32_t index,
                             const Criteria& criteria,
                             std::vector<CodeTest>& tests) {
  const size_t first = tests.size();
  Entrant entrant;
  bool exact = true;
  // Float addition is monotonic, so summing in written order gives a true
  // bound.
  float best = rule.bonus;
  for (const uint32_t criterion : rule.criteria) {
    const Term& term = criteria.term(criterion);
    if (term.required) tests.push_back(term.test);
    exact &= term.weight == 0 || (term.required && term.weight > 0 &&
                                  term.factor != Term::Factor::kSum);
    best += criteria.reach(criterion).most;
  }
  if (best > 0 && rule.forceweight != 0) best = rule.forceweight;
  if (best < kLeastScore) return std::nullopt;
  entrant.filters = std::span(tests).subspan(first);
  entrant.candidate = {.best = best,
                       .rule = index,
                       .may_stand_aside = rule.may_stand_aside(),
                       .exact = exact};
  return entrant;
}

}  // namespace

class IndexBuilder {
 public:
  explicit IndexBuilder(const Criteria& criteria)
      : criteria_(criteria), required_(criteria.probes().size()) {}

  RuleIndex Build(std::vector<Entrant> entrants) && {
    std::ranges::stable_sort(
        entrants, std::greater(),
        [](const Entrant& entrant) { return entrant.candidate.best; });
    AddNode(std::move(entrants), 0);
    return std::move(out_);
  }

 private:
  // `entrants` are sorted, best first.
  uint32_t AddNode(std::vector<Entrant> entrants, int depth) {
    const auto index = static_cast<uint32_t>(out_.nodes_.size());
    out_.nodes_.push_back(
        {.best = entrants.empty() ? 0 : entrants[0].candidate.best,
         .probe = depth < kMostDepth ? BestQuestion(entrants) : kNoIndex});
    if (out_.nodes_[index].probe == kNoIndex) {
      FillLeaf(out_.nodes_[index], entrants);
    } else {
      Split(index, std::move(entrants), depth);
    }
    return index;
  }

  void Split(uint32_t node, std::vector<Entrant> entrants, int depth) {
    const ProbeId probe = out_.nodes_[node].probe;
    std::map<Code, std::vector<Entrant>> by_answer;
    std::vector<Entrant> rest;
    for (Entrant& entrant : entrants) {
      const auto found =
          std::ranges::find_if(entrant.filters, [&](const CodeTest& test) {
            return test.probe == probe && test.span == 0;
          });
      if (found == entrant.filters.end()) {
        rest.push_back(entrant);
        continue;
      }
      const CodeTest proven = *found;
      const size_t dropped =
          std::ranges::remove(entrant.filters, proven).size();
      entrant.filters = entrant.filters.first(entrant.filters.size() - dropped);
      by_answer[proven.first].push_back(entrant);
    }
    out_.nodes_[node].first = static_cast<uint32_t>(out_.branches_.size());
    out_.nodes_[node].count =
        std::bit_ceil(static_cast<uint32_t>(2 * by_answer.size()));
    out_.branches_.resize(out_.branches_.size() + out_.nodes_[node].count);
    for (auto& [answer, group] : by_answer) {
      const uint32_t child = AddNode(std::move(group), depth + 1);
      out_.branches_[out_.BranchOf(out_.nodes_[node], answer)] = {answer,
                                                                  child};
    }
    if (rest.empty()) return;
    const uint32_t others = AddNode(std::move(rest), depth + 1);
    out_.nodes_[node].rest = others;
  }

  // The probe that leaves a query the fewest rules, or kNoIndex if none helps.
  ProbeId BestQuestion(std::span<const Entrant> entrants) {
    if (static_cast<double>(entrants.size()) <= kLeastGain) return kNoIndex;
    std::vector<ProbeId> probes;
    for (const Entrant& entrant : entrants) {
      for (const CodeTest& test : entrant.filters) {
        if (test.span != 0 || IsCostly(test)) continue;
        if (required_[test.probe].empty()) probes.push_back(test.probe);
        required_[test.probe].push_back(test.first);
      }
    }
    std::ranges::sort(probes);
    ProbeId best = kNoIndex;
    double best_gain = kLeastGain;
    for (const ProbeId probe : probes) {
      std::vector<Code>& codes = required_[probe];
      if (static_cast<double>(codes.size()) > best_gain) {
        const double gain = GainOf(codes);
        if (gain > best_gain)
          std::tie(best, best_gain) = std::pair(probe, gain);
      }
      codes.clear();
    }
    return best;
  }

  // Answers are taken to be as common as the rules that want them, with room
  // for one that no rule wants.
  static double GainOf(std::span<Code> required) {
    std::ranges::sort(required);
    double squares = 0;
    double answers = 0;
    for (auto run = required.begin(); run != required.end(); ++answers) {
      const auto next = std::upper_bound(run, required.end(), *run);
      const auto count = static_cast<double>(next - run);
      squares += count * count;
      run = next;
    }
    const auto rules = static_cast<double>(required.size());
    return rules - squares / rules * answers / (answers + 1);
  }

  void FillLeaf(RuleIndex::Node& leaf, std::span<Entrant> entrants) {
    leaf.first = static_cast<uint32_t>(out_.candidates_.size());
    leaf.count = static_cast<uint32_t>(entrants.size());
    for (auto& [candidate, filters] : entrants) {
      // An equality is the most likely to fail, and so to spare the others.
      candidate.first_filter = static_cast<uint32_t>(out_.filters_.size());
      size_t placed = 0;
      for (int turn = 0; placed < filters.size(); ++turn) {
        for (const CodeTest& test : filters) {
          if (2 * int{IsCostly(test)} + int{test.span != 0} != turn) continue;
          (placed++ == 0 ? candidate.gate : out_.filters_.emplace_back()) =
              test;
        }
      }
      candidate.filter_count = out_.filters_.size() - candidate.first_filter;
      out_.candidates_.push_back(candidate);
    }
  }

  bool IsCostly(const CodeTest& test) const {
    const Probe::Kind kind = criteria_.probes()[test.probe].kind;
    return kind == Probe::Kind::kCondition || kind == Probe::Kind::kRegex;
  }

  const Criteria& criteria_;
  RuleIndex out_;
  std::vector<std::vector<Code>> required_;  // By probe, within BestQuestion.
};

RuleIndex RuleIndex::Build(std::span<const RuleSpec> rules,
                           std::span<const uint32_t> included,
                           const Criteria& criteria) {
  size_t most_tests = 0;
  for (const uint32_t rule : included)
    most_tests += rules[rule].criteria.size();
  std::vector<CodeTest> tests;
  tests.reserve(most_tests);
  std::vector<Entrant> entrants;
  entrants.reserve(included.size());
  for (const uint32_t rule : included) {
    if (const auto entrant = Enter(rules[rule], rule, criteria, tests)) {
      entrants.push_back(*entrant);
    }
  }
  return IndexBuilder(criteria).Build(std::move(entrants));
}

}  // namespace wits
