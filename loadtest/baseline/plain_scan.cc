#include "loadtest/baseline/plain_scan.h"

#include <utility>

#include "re2/re2.h"

#include "core/responses/comparison.h"

namespace wits {

using Kind = Comparison::Kind;

PlainScan::PlainScan(const ResponseSpec& spec) : spec_(spec) {
  RE2::Options options(RE2::Quiet);
  options.set_case_sensitive(false);
  for (const CriterionSpec& criterion : spec.criteria) {
    const Comparison& test = criterion.comparison;
    criteria_.push_back({test.kind, test.negated, criterion.required,
                         !criterion.members.empty(),
                         keys_.Intern(criterion.key),
                         symbols_.Intern(test.text), test.number,
                         criterion.weight, test.low, test.high});
    regexes_.push_back(test.kind == Kind::kRegex
                           ? std::make_shared<RE2>(test.text, options)
                           : nullptr);
  }
  facts_.assign(keys_.size(), &missing_);
}

PlainScan::Query PlainScan::Prepare(std::span<const NamedValue> facts) const {
  Query query;
  for (const auto& [name, value] : facts) {
    Fact fact{
        .weight = EqualsIgnoringCase(name, kConceptKey) ? kConceptWeight : 1,
        .key = keys_.Find(name),
        .text = std::get<std::string>(value).substr(0, kMostFactBytes)};
    if (fact.key == kNoIndex) continue;
    const auto symbol = spec_.enumerations.find(fact.text);
    fact.number = symbol != spec_.enumerations.end()
                      ? symbol->second
                      : ToFloat(LeadingNumber(fact.text));
    fact.symbol = symbols_.Find(fact.text);
    query.push_back(std::move(fact));
  }
  return query;
}

inline bool PlainScan::Compare(uint32_t index, const Fact& fact) const {
  const Criterion& test = criteria_[index];
  const Comparison& written = spec_.criteria[index].comparison;
  const float number = fact.number;
  switch (test.kind) {
    case Kind::kText:
      return (fact.symbol == test.symbol) != test.negated;
    case Kind::kNumber:
      if (test.negated) return number != test.number;
      return number == test.number && !fact.text.empty();
    case Kind::kRange:
      return (test.low.inclusive ? number >= test.low.value
                                 : number > test.low.value) &&
             (test.high.inclusive ? number <= test.high.value
                                  : number < test.high.value);
    case Kind::kWildcard:
      return MatchesWildcard(written.text, fact.text) != test.negated;
    case Kind::kRegex:
      return regexes_[index]->ok() &&
             RE2::FullMatch(fact.text, *regexes_[index]) != test.negated;
    case Kind::kBits:
      return ((ToWhole(number) & written.bits) != 0) != test.negated;
    case Kind::kNothing:
      break;
  }
  return false;
}

inline bool PlainScan::AddScore(uint32_t index, float& score) const {
  const Criterion& criterion = criteria_[index];
  if (criterion.nested) {
    float sum = 0;
    for (const uint32_t member : spec_.criteria[index].members) {
      AddScore(member, sum);
    }
    score += sum * criterion.weight;
    return sum != 0;
  }
  const Fact& fact = *facts_[criterion.key];
  if (!Compare(index, fact)) return false;
  score += fact.weight * criterion.weight;
  return true;
}

inline float PlainScan::ScoreRule(const RuleSpec& rule) const {
  float score = 0;
  for (const uint32_t index : rule.criteria) {
    if (!AddScore(index, score) && criteria_[index].required) return 0;
  }
  return score > 0 && rule.forceweight != 0 ? rule.forceweight : score;
}

float PlainScan::Run(const Query& query) {
  for (const Fact& fact : query) facts_[fact.key] = &fact;
  float best = 0.001F;
  winners_.clear();
  for (uint32_t rule = 0; rule < spec_.rules.size(); ++rule) {
    const float score = ScoreRule(spec_.rules[rule]);
    if (score < best) continue;
    if (score > best) winners_.clear();
    best = score;
    winners_.push_back(rule);
  }
  for (const Fact& fact : query) facts_[fact.key] = &missing_;
  return winners_.empty() ? 0 : best;
}

}  // namespace wits
