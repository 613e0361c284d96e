#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/lint/checks.h"
#include "core/lint/requirements.h"
#include "core/scripts/same_definitions.h"

namespace wits {
namespace {

// A probe, and the one answer to it that a rule accepts.
using Equality = std::pair<ProbeId, Code>;
constexpr Equality kNoEquality = {kNoIndex, 0};

struct ScoreBounds {
  double least = 0;
  double most = 0;
  double size = 0;  // Of all that was added, which bounds the rounding.
};

class RuleChecker {
 public:
  explicit RuleChecker(const Review& review)
      : review_(review),
        spec_(review.specs.responses),
        criteria_(review.pack.responses().criteria()) {}

  void Run() {
    CheckNames();
    ListRivals();
    for (const RuleSpec& rule : spec_.rules) {
      if (!Competes(rule)) continue;
      Requirements given(review_);
      for (const uint32_t criterion : Required(rule)) given.Require(criterion);
      if (CheckConditions(rule) && CheckMatches(rule, given)) {
        CheckWins(rule, given);
      }
    }
  }

 private:
  void CheckNames() {
    NameMap<const RuleSpec*> seen;
    for (const RuleSpec& rule : spec_.rules) {
      const auto [first, added] = seen.try_emplace(rule.name.text, &rule);
      if (added || IsHarmlessCopy(rule, *first->second)) continue;
      review_.Warn(rule.name.pos, {"rule-named-twice", rule.name.text}, "rule ",
                   Quoted(rule.name.text), " is also defined at ",
                   Describe(first->second->name.pos),
                   "; both compete, and count as one in metrics");
    }
  }

  // A copy gives a `matchonce` rule a second turn, and any rule a second chance
  // in a tie.
  bool IsHarmlessCopy(const RuleSpec& copy, const RuleSpec& rule) const {
    if (rule.matchonce || !SayTheSame(copy, rule, spec_)) return false;
    Requirements given(review_);
    for (const uint32_t criterion : Required(rule)) given.Require(criterion);
    return std::ranges::none_of(spec_.rules, [&](const RuleSpec& other) {
      return !review_.budget.Spend(1) ||
             (Competes(other) && !SayTheSame(other, rule, spec_) &&
              MayTie(rule, other, given));
    });
  }

  bool MayTie(const RuleSpec& rule, const RuleSpec& other,
              Requirements& given) const {
    for (const uint32_t criterion : Required(other)) {
      if (given.Judge(criterion) == Verdict::kNo) return false;
    }
    if (rule.forceweight != 0 || other.forceweight != 0) return true;
    Requirements both = given;
    for (const uint32_t criterion : Required(other)) both.Require(criterion);
    const ScoreBounds ours = Bounds(rule.bonus, rule.criteria, both);
    const ScoreBounds theirs = Bounds(other.bonus, other.criteria, both);
    return ours.least <= theirs.most && theirs.least <= ours.most;
  }

  bool Competes(const RuleSpec& rule) const {
    return spec_.speech.conceptless_rules ||
           std::ranges::any_of(rule.criteria, [&](uint32_t criterion) {
             return criteria_.reach(criterion).reads_concept;
           });
  }

  std::vector<uint32_t> Required(const RuleSpec& rule) const {
    std::vector<uint32_t> required = rule.criteria;
    std::erase_if(required, [&](uint32_t criterion) {
      return !criteria_.term(criterion).required;
    });
    return required;
  }

  std::vector<Equality> Equalities(const RuleSpec& rule) const {
    std::vector<Equality> equalities;
    for (const uint32_t criterion : Required(rule)) {
      const CodeTest& test = criteria_.term(criterion).test;
      if (test.span == 0 && spec_.criteria[criterion].condition == kNoIndex) {
        equalities.emplace_back(test.probe, test.first);
      }
    }
    return equalities;
  }

  // A rule can only always beat those that require all that it does. So each is
  // listed under its rarest equality.
  void ListRivals() {
    std::map<Equality, size_t> counts;
    for (const RuleSpec& rule : spec_.rules) {
      for (const Equality& equality : Equalities(rule)) ++counts[equality];
    }
    for (const RuleSpec& rule : spec_.rules) {
      if (rule.matchonce || rule.may_stand_aside() || !Competes(rule)) continue;
      const std::vector<Equality> equalities = Equalities(rule);
      const auto rarest = std::ranges::min_element(
          equalities, {}, [&](const Equality& each) { return counts[each]; });
      rivals_[equalities.empty() ? kNoEquality : *rarest].push_back(&rule);
    }
  }

  // Of a rule in YAML, one by one. Returns whether each can hold.
  bool CheckConditions(const RuleSpec& rule) {
    bool possible = true;
    for (const uint32_t criterion : rule.criteria) {
      const uint32_t condition = spec_.criteria[criterion].condition;
      if (condition == kNoIndex) continue;
      possible &=
          CheckCondition(review_, review_.specs.rule_conditions[condition].when,
                         review_.pack.rule_conditions()[condition]);
    }
    return possible;
  }

  std::string Label(uint32_t criterion) const {
    const CriterionSpec& spec = spec_.criteria[criterion];
    if (spec.name) return Quoted(spec.name.text);
    if (spec.condition == kNoIndex) {
      return Cat("the test at line ", spec.name.pos.line);
    }
    return Quoted(review_.specs.rule_conditions[spec.condition].when.text);
  }

  bool CheckMatches(const RuleSpec& rule, Requirements& given) {
    const std::vector<uint32_t> required = Required(rule);
    if (std::ranges::none_of(required, [&](uint32_t criterion) {
          return given.Judge(criterion) == Verdict::kNo;
        })) {
      return true;
    }
    review_.Warn(rule.name.pos, {"never-matches", rule.name.text}, "rule ",
                 Quoted(rule.name.text),
                 " can never match: ", Contradiction(required));
    return false;
  }

  // Names one or two of `required` that are to blame, if so few are.
  std::string Contradiction(const std::vector<uint32_t>& required) {
    for (const uint32_t criterion : required) {
      if (Requirements(review_).Judge(criterion) != Verdict::kNo) continue;
      return Cat("it requires ", Label(criterion), ", which nothing matches");
    }
    for (const uint32_t first : required) {
      if (review_.budget.exhausted()) break;
      Requirements alone(review_);
      alone.Require(first);
      for (const uint32_t second : required) {
        if (alone.Judge(second) != Verdict::kNo) continue;
        return Cat("it requires both ", Label(first), " and ", Label(second),
                   ", which contradict each other");
      }
    }
    return "its requirements contradict one another";
  }

  void CheckWins(const RuleSpec& rule, Requirements& given) {
    const double most = Bounds(rule.bonus, rule.criteria, given).most;
    if (most <= 0) {
      return review_.Warn(rule.name.pos, {"never-scores", rule.name.text},
                          "rule ", Quoted(rule.name.text),
                          " can never win: it cannot score above zero");
    }
    std::vector<Equality> equalities = Equalities(rule);
    equalities.push_back(kNoEquality);
    for (const Equality& equality : equalities) {
      for (const RuleSpec* rival : rivals_[equality]) {
        if (!review_.budget.Spend(1 + rival->criteria.size())) return;
        if (rival == &rule || !AlwaysBeats(*rival, rule, given)) continue;
        return review_.Warn(rule.name.pos, {"always-beaten", rule.name.text},
                            "rule ", Quoted(rule.name.text),
                            " can never win: ", Quoted(rival->name.text),
                            " at ", Describe(rival->name.pos),
                            " matches whenever it does, and scores more");
      }
    }
  }

  ScoreBounds Bounds(float bonus, const std::vector<uint32_t>& criteria,
                     Requirements& given) const {
    ScoreBounds sum{bonus, bonus, std::abs(bonus)};
    for (const uint32_t criterion : criteria) {
      const Verdict verdict = given.Judge(criterion);
      if (verdict == Verdict::kNo) continue;
      const auto [least, most, reads_concept] = criteria_.reach(criterion);
      const bool exact = verdict == Verdict::kYes &&
                         criteria_.term(criterion).factor != Term::Factor::kSum;
      sum.least += exact ? least + most : least;
      sum.most += exact ? least + most : most;
      sum.size += most - least;
    }
    return sum;
  }

  bool AlwaysBeats(const RuleSpec& rival, const RuleSpec& rule,
                   Requirements& given) const {
    for (const uint32_t criterion : rival.criteria) {
      if (criteria_.term(criterion).required &&
          given.Judge(criterion) != Verdict::kYes) {
        return false;
      }
    }
    ScoreBounds theirs = Bounds(rival.bonus, rival.criteria, given);
    ScoreBounds ours = Bounds(rule.bonus, rule.criteria, given);
    const auto terms =
        static_cast<double>(rival.criteria.size() + rule.criteria.size() + 2);
    const double rounding = (theirs.size + ours.size) * terms * 0x1p-23;
    if (rival.forceweight != 0 || rule.forceweight != 0) {
      if (theirs.least <= rounding) return false;
      if (rival.forceweight != 0) theirs.least = rival.forceweight;
      if (rule.forceweight != 0) ours.most = rule.forceweight;
      return theirs.least - ours.most > rounding;
    }
    // What both rules test adds the same to each, whether or not it matches.
    if (!review_.budget.Spend(rival.criteria.size() * rule.criteria.size())) {
      return false;
    }
    std::vector<uint32_t> only_theirs = rival.criteria;
    std::vector<uint32_t> only_ours;
    for (const uint32_t criterion : rule.criteria) {
      const auto twin = std::ranges::find_if(
          only_theirs, [&](uint32_t other) { return Alike(criterion, other); });
      if (twin == only_theirs.end()) {
        only_ours.push_back(criterion);
      } else {
        only_theirs.erase(twin);
      }
    }
    return Bounds(rival.bonus, only_theirs, given).least -
               Bounds(rule.bonus, only_ours, given).most >
           rounding;
  }

  bool Alike(uint32_t a, uint32_t b) const {
    return criteria_.term(a).test == criteria_.term(b).test &&
           criteria_.term(a).weight == criteria_.term(b).weight;
  }

  const Review& review_;
  const ResponseSpec& spec_;
  const Criteria& criteria_;
  std::map<Equality, std::vector<const RuleSpec*>> rivals_;
};

}  // namespace

void CheckRules(const Review& review) { RuleChecker(review).Run(); }

}  // namespace wits
