#ifndef WITS_CORE_RULES_RULE_SEARCH_H_
#define WITS_CORE_RULES_RULE_SEARCH_H_

#include <cstdint>
#include <span>
#include <vector>

#include "core/rules/criteria.h"
#include "core/rules/program.h"

namespace wits {

// The facts of one query, which a search fetches only as it needs them.
class QuerySource {
 public:
  virtual ~QuerySource() = default;
  // Never asked about a nested criterion.
  virtual Code Answer(ProbeId id, const Probe& probe) = 0;
};

// Has the last word on the rules that may stand aside.
class RuleFilter {
 public:
  virtual ~RuleFilter() = default;
  virtual bool Admits(uint32_t rule) = 0;
};

// Finds the best rules for one query at a time.
class RuleSearch {
 public:
  // `program` must outlive the search.
  explicit RuleSearch(const ResponseProgram& program);

  // Returns the best score, or zero if no rule wins. `retired` is empty, or
  // says of each rule whether to leave it out. Without a filter, none stands
  // aside.
  float Run(QuerySource& source, std::span<const uint8_t> retired = {},
            RuleFilter* filter = nullptr);
  // The rules that tied in the last run, in written order.
  std::span<const uint32_t> winners() const { return winners_; }

  // Whether one criterion matches.
  bool Passes(uint32_t criterion, QuerySource& source);

  // For explanations: after Begin, these share what the query has fetched.
  void Begin(QuerySource& source);
  bool Passes(uint32_t criterion);
  float Points(const Term& term);
  // Of a rule whose requirements are met.
  float Score(const ResponseProgram::Rule& rule);

 private:
  struct Answer {
    uint32_t query = 0;
    Code code = 0;
  };

  Code Ask(ProbeId probe) {
    const Answer& answer = answers_[probe];
    return answer.query == query_ ? answer.code : Fetch(probe);
  }
  Code Fetch(ProbeId id);
  void Visit(uint32_t node);
  void VisitLeaf(const RuleIndex::Node& leaf);

  const ResponseProgram& program_;
  std::vector<Answer> answers_;  // By probe.
  uint32_t query_ = 0;
  QuerySource* source_ = nullptr;
  std::span<const uint8_t> retired_;
  RuleFilter* filter_ = nullptr;
  bool has_concept_ = false;
  float best_ = 0;
  std::vector<uint32_t> winners_;
};

}  // namespace wits

#endif  // WITS_CORE_RULES_RULE_SEARCH_H_
