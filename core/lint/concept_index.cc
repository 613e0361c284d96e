#include "core/lint/concept_index.h"

#include "core/lint/survey.h"

namespace wits {

ConceptIndex::ConceptIndex(const Review& review) : review_(review) {
  const ResponseSpec& spec = review.specs.responses;
  for (const uint32_t index : CriteriaOfRules(spec)) {
    const CriterionSpec& criterion = spec.criteria[index];
    if (!EqualsIgnoringCase(criterion.key, kConceptKey) ||
        criterion.comparison.negated)
      continue;
    if (criterion.comparison.kind == Comparison::Kind::kText) {
      const uint32_t name = names_.Intern(criterion.comparison.text);
      by_name_.resize(names_.size());
      by_name_[name].push_back(index);
    } else if (criterion.members.empty()) {
      patterns_.push_back(index);
    }
  }
}

bool ConceptIndex::IsAnswered(std::string_view topic) const {
  if (names_.Contains(topic)) return true;
  const std::optional<std::vector<uint32_t>> criteria = CriteriaFor(topic);
  return !criteria || !criteria->empty();
}

std::optional<std::vector<uint32_t>> ConceptIndex::CriteriaFor(
    std::string_view topic) const {
  if (!review_.budget.Spend(4 * patterns_.size())) return std::nullopt;
  const uint32_t name = names_.Find(topic);
  std::vector<uint32_t> found;
  if (name != kNoIndex) found = by_name_[name];
  const Criteria& criteria = review_.pack.responses().criteria();
  for (const uint32_t pattern : patterns_) {
    const CodeTest& test = criteria.term(pattern).test;
    if (test.Passes(criteria.Encode(criteria.probes()[test.probe],
                                    ScriptValue::Text(topic)))) {
      found.push_back(pattern);
    }
  }
  return found;
}

}  // namespace wits
