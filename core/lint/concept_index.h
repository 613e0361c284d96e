#ifndef WITS_CORE_LINT_CONCEPT_INDEX_H_
#define WITS_CORE_LINT_CONCEPT_INDEX_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/lint/checks.h"

namespace wits {

// The concepts that rules ask for. A rule that has none, or only rules one out,
// answers by accident.
class ConceptIndex {
 public:
  // `review` must outlive the index.
  explicit ConceptIndex(const Review& review);

  const NameTable& names() const { return names_; }

  // Assumes so once the budget is used up.
  bool IsAnswered(std::string_view topic) const;
  // The criteria by which rules ask for `topic`, or nothing if that is unknown.
  std::optional<std::vector<uint32_t>> CriteriaFor(
      std::string_view topic) const;

 private:
  const Review& review_;
  NameTable names_;
  std::vector<std::vector<uint32_t>> by_name_;
  std::vector<uint32_t> patterns_;
};

}  // namespace wits

#endif  // WITS_CORE_LINT_CONCEPT_INDEX_H_
