#ifndef WITS_LOADTEST_BASELINE_PLAIN_SCAN_H_
#define WITS_LOADTEST_BASELINE_PLAIN_SCAN_H_

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/names.h"
#include "core/rules/spec.h"
#include "wits/messages.h"

namespace re2 {
class RE2;
}

namespace wits {

// Matches the obvious way: it scores rule after rule, and leaves one at its
// first failed requirement. The index is tested and timed against it.
class PlainScan {
 public:
  // Interned and parsed ahead of the scan.
  struct Fact {
    float number = 0;
    float weight = 1;
    uint32_t symbol = kNoIndex;
    uint32_t key = 0;
    std::string_view text;
  };
  using Query = std::vector<Fact>;

  // As engines do, kByConcept leaves out the rules that require another.
  enum class Rules : uint8_t { kAll, kByConcept };

  // `spec` must outlive the scan.
  explicit PlainScan(const ResponseSpec& spec, Rules rules = Rules::kAll);

  // The values must be texts, and outlive the query.
  Query Prepare(std::span<const NamedValue> facts) const;

  // The best score, or zero; `winners()` then lists the rules that have it.
  float Run(const Query& query);
  std::span<const uint32_t> winners() const { return winners_; }

 private:
  struct Criterion {
    Comparison::Kind kind;
    bool negated;
    bool required;
    uint32_t key;
    uint32_t symbol;
    float number;
    float weight;
    Comparison::Bound low;
    Comparison::Bound high;
  };

  struct Rule {
    std::span<const uint32_t> criteria;
    float forceweight;
    uint32_t index;
  };

  // The symbol that the rule requires of the concept, or kNoIndex.
  uint32_t ConceptOf(const RuleSpec& rule) const;
  void Scan(std::span<const Rule> rules, float& best);
  float ScoreRule(const Rule& rule) const;
  // These return false if the criterion fails, and else add what it scores.
  bool AddScore(uint32_t index, float& score) const;
  bool AddRareScore(uint32_t index, float& score) const;

  const ResponseSpec& spec_;
  NameTable keys_;
  NameTable symbols_;
  std::vector<Criterion> criteria_;
  std::vector<std::shared_ptr<const re2::RE2>> regexes_;  // By criterion.
  std::vector<uint32_t> listed_;  // The criteria of all the rules, end to end.
  std::vector<std::vector<Rule>> by_concept_;  // By symbol.
  std::vector<Rule> others_;
  uint32_t concept_key_ = keys_.Intern(kConceptKey);
  std::vector<Fact> facts_;  // By key.
  std::vector<uint32_t> winners_;
};

}  // namespace wits

#endif  // WITS_LOADTEST_BASELINE_PLAIN_SCAN_H_
