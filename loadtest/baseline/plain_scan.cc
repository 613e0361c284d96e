#include "loadtest/baseline/plain_scan.h"

#include <algorithm>
#include <string>

#include "re2/re2.h"

#include "core/rules/comparison.h"

namespace wits {

using Kind = Comparison::Kind;

PlainScan::PlainScan(const ResponseSpec& spec, Rules rules) : spec_(spec) {
  for (const CriterionSpec& criterion : spec.criteria) {
    const Comparison& test = criterion.comparison;
    criteria_.push_back({criterion.members.empty() ? test.kind : Kind::kNothing,
                         test.negated, criterion.required,
                         keys_.Intern(criterion.key),
                         symbols_.Intern(test.text), test.number,
                         criterion.weight, test.low, test.high});
    regexes_.push_back(test.kind == Kind::kRegex
                           ? std::make_shared<RE2>(test.text, RE2::Quiet)
                           : nullptr);
  }
  facts_.resize(keys_.size());
  by_concept_.resize(symbols_.size());
  size_t listed = 0;
  for (uint32_t i = 0; i < spec.rules.size(); ++i) {
    const RuleSpec& rule = spec.rules[i];
    const uint32_t topic = rules == Rules::kAll ? kNoIndex : ConceptOf(rule);
    (topic == kNoIndex ? others_ : by_concept_[topic])
        .push_back({rule.criteria, static_cast<float>(rule.forceweight), i});
    listed += rule.criteria.size();
  }
  listed_.reserve(listed);
  const auto lay_out = [this](std::vector<Rule>& bucket) {
    for (Rule& rule : bucket) {
      listed_.insert(listed_.end(), rule.criteria.begin(), rule.criteria.end());
      rule.criteria = std::span(listed_).last(rule.criteria.size());
    }
  };
  std::ranges::for_each(by_concept_, lay_out);
  lay_out(others_);
}

uint32_t PlainScan::ConceptOf(const RuleSpec& rule) const {
  for (const uint32_t index : rule.criteria) {
    const Criterion& test = criteria_[index];
    if (test.key == concept_key_ && test.kind == Kind::kText && test.required &&
        !test.negated) {
      return test.symbol;
    }
  }
  return kNoIndex;
}

PlainScan::Query PlainScan::Prepare(std::span<const NamedValue> facts) const {
  Query query;
  for (const auto& [name, value] : facts) {
    Fact fact{
        .weight = EqualsIgnoringCase(name, kConceptKey) ? kConceptWeight : 1,
        .key = keys_.Find(name),
        .text = std::string_view(std::get<std::string>(value))
                    .substr(0, kMostFactBytes)};
    if (fact.key == kNoIndex) continue;
    const auto symbol = spec_.enumerations.find(fact.text);
    fact.number = symbol != spec_.enumerations.end()
                      ? symbol->second
                      : ToFloat(LeadingNumber(fact.text));
    fact.symbol = symbols_.Find(fact.text);
    query.push_back(fact);
  }
  return query;
}

[[gnu::always_inline]] inline bool PlainScan::AddScore(uint32_t index,
                                                       float& score) const {
  const Criterion& test = criteria_[index];
  const Fact& fact = facts_[test.key];
  const float number = fact.number;
  bool matches = false;
  if (test.kind == Kind::kText) {
    matches = (fact.symbol == test.symbol) != test.negated;
  } else if (test.kind == Kind::kNumber) {
    matches = test.negated ? number != test.number
                           : number == test.number && !fact.text.empty();
  } else if (test.kind == Kind::kRange) {
    matches = (test.low.inclusive ? number >= test.low.value
                                  : number > test.low.value) &&
              (test.high.inclusive ? number <= test.high.value
                                   : number < test.high.value);
  } else {
    return AddRareScore(index, score);
  }
  if (matches) score += fact.weight * test.weight;
  return matches;
}

bool PlainScan::AddRareScore(uint32_t index, float& score) const {
  const CriterionSpec& criterion = spec_.criteria[index];
  if (!criterion.members.empty()) {
    float sum = 0;
    for (const uint32_t member : criterion.members) AddScore(member, sum);
    score += sum * criterion.weight;
    return sum != 0;
  }
  const Comparison& test = criterion.comparison;
  const Fact& fact = facts_[criteria_[index].key];
  bool holds = false;
  if (test.kind == Kind::kWildcard) {
    holds = MatchesWildcard(test.text, fact.text);
  } else if (test.kind == Kind::kBits) {
    holds = (ToWhole(fact.number) & test.bits) != 0;
  } else if (test.kind == Kind::kRegex && regexes_[index]->ok()) {
    holds = RE2::FullMatch(std::string(fact.text), *regexes_[index]);
  } else {
    return false;
  }
  if (holds == test.negated) return false;
  score += fact.weight * criterion.weight;
  return true;
}

inline float PlainScan::ScoreRule(const Rule& rule) const {
  float score = 0;
  for (const uint32_t index : rule.criteria) {
    if (!AddScore(index, score) && criteria_[index].required) return 0;
  }
  return score > 0 && rule.forceweight != 0 ? rule.forceweight : score;
}

void PlainScan::Scan(std::span<const Rule> rules, float& best) {
  for (const Rule& rule : rules) {
    const float score = ScoreRule(rule);
    if (score < best) continue;
    if (score > best) winners_.clear();
    best = score;
    winners_.push_back(rule.index);
  }
}

float PlainScan::Run(const Query& query) {
  for (const Fact& fact : query) facts_[fact.key] = fact;
  float best = 0.001F;
  winners_.clear();
  if (const uint32_t topic = facts_[concept_key_].symbol; topic != kNoIndex) {
    Scan(by_concept_[topic], best);
  }
  Scan(others_, best);
  std::ranges::sort(winners_);
  for (const Fact& fact : query) facts_[fact.key] = Fact();
  return winners_.empty() ? 0 : best;
}

}  // namespace wits
