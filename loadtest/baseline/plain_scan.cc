#include "loadtest/baseline/plain_scan.h"

#include <string>

#include "re2/re2.h"

#include "core/rules/comparison.h"

namespace wits {

using Kind = Comparison::Kind;

PlainScan::PlainScan(const ResponseSpec& spec) : spec_(spec) {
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
  for (const RuleSpec& rule : spec.rules) {
    listed_.insert(listed_.end(), rule.criteria.begin(), rule.criteria.end());
  }
  std::span<const uint32_t> rest = listed_;
  for (const RuleSpec& rule : spec.rules) {
    rules_.push_back({rest.first(rule.criteria.size()),
                      static_cast<float>(rule.forceweight)});
    rest = rest.subspan(rule.criteria.size());
  }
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

float PlainScan::Run(const Query& query) {
  for (const Fact& fact : query) facts_[fact.key] = fact;
  float best = 0.001F;
  winners_.clear();
  for (const Rule& rule : rules_) {
    const float score = ScoreRule(rule);
    if (score < best) continue;
    if (score > best) winners_.clear();
    best = score;
    winners_.push_back(static_cast<uint32_t>(&rule - rules_.data()));
  }
  for (const Fact& fact : query) facts_[fact.key] = Fact();
  return winners_.empty() ? 0 : best;
}

}  // namespace wits
