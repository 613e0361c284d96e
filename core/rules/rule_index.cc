#include "core/rules/rule_index.h"

#include <algorithm>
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
constexpr double kLeastGain = 12;

// A rule on its way down the tree.
struct Entrant {
  RuleIndex::Candidate candidate;
  std::vector<CodeTest> filters;
};

// Returns nothing for a rule that cannot win.
std::optional<Entrant> Enter(const RuleSpec& rule, uint32_t index,
                             const Criteria& criteria) {
  Entrant entrant;
  bool exact = true;
  // Float addition is monotonic, so summing in written order gives a true
  // bound.
  float best = rule.bonus;
  for (const uint32_t criterion : rule.criteria) {
    const Term& term = criteria.term(criterion);
    if (term.required) entrant.filters.push_back(term.test);
    exact &= term.weight == 0 || (term.required && term.weight > 0 &&
                                  term.factor != Term::Factor::kSum);
    best += criteria.reach(criterion).most;
  }
  if (best > 0 && rule.forceweight != 0) best = rule.forceweight;
  if (best < kLeastScore) return std::nullopt;
  entrant.candidate = {.best = best,
                       .rule = index,
                       .may_stand_aside = rule.may_stand_aside(),
                       .exact = exact};
  return entrant;
}

}  // namespace

class IndexBuilder {
 public:
  explicit IndexBuilder(const Criteria& criteria) : criteria_(criteria) {}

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
        rest.push_back(std::move(entrant));
        continue;
      }
      const CodeTest proven = *found;
      std::erase(entrant.filters, proven);
      by_answer[proven.first].push_back(std::move(entrant));
    }
    for (auto& [answer, group] : by_answer) {
      const uint32_t child = AddNode(std::move(group), depth + 1);
      out_.children_[RuleIndex::Edge(node, answer)] = child;
    }
    if (rest.empty()) return;
    const uint32_t others = AddNode(std::move(rest), depth + 1);
    out_.nodes_[node].rest = others;
  }

  // The probe that leaves a query the fewest rules, or kNoIndex if none helps.
  ProbeId BestQuestion(std::span<const Entrant> entrants) const {
    std::vector<std::pair<ProbeId, Code>> required;
    for (const Entrant& entrant : entrants) {
      for (const CodeTest& test : entrant.filters) {
        if (test.span == 0 && !IsCostly(test)) {
          required.emplace_back(test.probe, test.first);
        }
      }
    }
    std::ranges::sort(required);

    ProbeId best = kNoIndex;
    double best_gain = kLeastGain;
    for (auto run = required.begin(); run != required.end();) {
      const ProbeId probe = run->first;
      double rules = 0;
      double squares = 0;
      double answers = 0;
      for (; run != required.end() && run->first == probe; ++answers) {
        const auto next = std::upper_bound(run, required.end(), *run);
        const auto count = static_cast<double>(next - run);
        rules += count;
        squares += count * count;
        run = next;
      }
      // Answers are taken to be as common as the rules that want them, with
      // room for one that no rule wants.
      const double gain = rules - squares / rules * answers / (answers + 1);
      if (gain > best_gain) std::tie(best, best_gain) = std::pair(probe, gain);
    }
    return best;
  }

  void FillLeaf(RuleIndex::Node& leaf, std::span<Entrant> entrants) {
    leaf.first_candidate = static_cast<uint32_t>(out_.candidates_.size());
    leaf.candidate_count = static_cast<uint32_t>(entrants.size());
    for (auto& [candidate, filters] : entrants) {
      // An equality is the most likely to fail, and so to spare the others.
      std::ranges::stable_sort(filters, {}, [&](const CodeTest& test) {
        return std::pair(IsCostly(test), test.span != 0);
      });
      candidate.first_filter = static_cast<uint32_t>(out_.filters_.size());
      candidate.filter_count = filters.size();
      out_.candidates_.push_back(candidate);
      out_.filters_.insert(out_.filters_.end(), filters.begin(), filters.end());
    }
  }

  bool IsCostly(const CodeTest& test) const {
    const Probe::Kind kind = criteria_.probes()[test.probe].kind;
    return kind == Probe::Kind::kCondition || kind == Probe::Kind::kRegex;
  }

  const Criteria& criteria_;
  RuleIndex out_;
};

RuleIndex RuleIndex::Build(std::span<const RuleSpec> rules,
                           std::span<const uint32_t> included,
                           const Criteria& criteria) {
  std::vector<Entrant> entrants;
  for (const uint32_t rule : included) {
    if (std::optional<Entrant> entrant = Enter(rules[rule], rule, criteria)) {
      entrants.push_back(*std::move(entrant));
    }
  }
  return IndexBuilder(criteria).Build(std::move(entrants));
}

}  // namespace wits
