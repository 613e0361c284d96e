#ifndef WITS_CORE_LINT_REQUIREMENTS_H_
#define WITS_CORE_LINT_REQUIREMENTS_H_

#include <cstdint>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "core/lint/checks.h"
#include "core/rules/criteria.h"

namespace wits {

// Whether a criterion matches.
enum class Verdict : uint8_t { kNo, kMaybe, kYes };

// The answers that a probe can give, as ranges with both ends included.
using CodeSet = std::vector<std::pair<Code, Code>>;

// Those of `codes` that pass `test`.
CodeSet Passing(const CodeSet& codes, const CodeTest& test);

// What is known of a query in a session, given that some criteria match it.
class Requirements {
 public:
  // `review` must outlive this object.
  explicit Requirements(const Review& review)
      : review_(review), criteria_(review.pack.responses().criteria()) {}

  void Require(uint32_t criterion);
  // Call once all are required. If they contradict one another, then one of
  // them gets kNo.
  Verdict Judge(uint32_t criterion);

 private:
  CodeSet Answers(ProbeId id) const;
  Verdict JudgeCondition(NodeId condition);
  Verdict JudgeMembers(const Probe& nested);

  const Review& review_;
  const Criteria& criteria_;
  std::map<ProbeId, CodeSet> answers_;
  std::map<KeyId, std::string_view> texts_;  // That facts must equal.
  std::vector<Claim> conditions_;
  std::map<ProbeId, Verdict> nested_;
};

}  // namespace wits

#endif  // WITS_CORE_LINT_REQUIREMENTS_H_
