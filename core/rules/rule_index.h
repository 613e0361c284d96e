#ifndef WITS_CORE_RULES_RULE_INDEX_H_
#define WITS_CORE_RULES_RULE_INDEX_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "core/base/names.h"
#include "core/rules/criteria.h"
#include "core/rules/spec.h"

namespace wits {

// A rule must score this much to win.
inline constexpr float kLeastScore = 0.001F;

// A decision tree over the equalities that rules require. It leads a query to
// the few rules that can match it, best first.
class RuleIndex {
 public:
  struct Candidate {
    float best = 0;  // It cannot score more.
    uint32_t rule = 0;
    uint32_t first_filter = 0;
    uint32_t filter_count : 30 = 0;
    uint32_t may_stand_aside : 1 = 0;
    // Once the filters pass, a query with a concept scores exactly `best`.
    uint32_t exact : 1 = 0;
  };

  // A leaf lists candidates. Any other node asks a probe, and a query goes on
  // both to the child for its answer and to `rest`.
  struct Node {
    float best = 0;  // Of all the rules below.
    ProbeId probe = kNoIndex;
    uint32_t rest = kNoIndex;  // The rules that take any answer.
    uint32_t first_candidate = 0;
    uint32_t candidate_count = 0;
  };

  static constexpr uint32_t kRoot = 0;

  // Indexes the `rules` that `included` lists.
  static RuleIndex Build(std::span<const RuleSpec> rules,
                         std::span<const uint32_t> included,
                         const Criteria& criteria);

  const Node& node(uint32_t index) const { return nodes_[index]; }
  // Returns kNoIndex if no rule requires that answer.
  uint32_t Child(uint32_t node, Code answer) const {
    const auto found = children_.find(Edge(node, answer));
    return found == children_.end() ? kNoIndex : found->second;
  }
  std::span<const Candidate> candidates(const Node& leaf) const {
    return {candidates_.data() + leaf.first_candidate, leaf.candidate_count};
  }
  // The requirements that the way to its leaf has not proven.
  std::span<const CodeTest> filters(const Candidate& candidate) const {
    return {filters_.data() + candidate.first_filter, candidate.filter_count};
  }

 private:
  friend class IndexBuilder;

  static uint64_t Edge(uint32_t node, Code answer) {
    return uint64_t{node} << 32 | answer;
  }

  std::vector<Node> nodes_;
  absl::flat_hash_map<uint64_t, uint32_t> children_;
  std::vector<Candidate> candidates_;
  std::vector<CodeTest> filters_;
};

}  // namespace wits

#endif  // WITS_CORE_RULES_RULE_INDEX_H_
