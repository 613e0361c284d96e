#ifndef WITS_CORE_RULES_RULE_INDEX_H_
#define WITS_CORE_RULES_RULE_INDEX_H_

#include <cstdint>
#include <span>
#include <vector>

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
    // The requirements that the way to its leaf has not proven: the one most
    // likely to fail, and the others.
    CodeTest gate = {kConceptProbe, 0, UINT32_MAX};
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
    // Its candidates, or else its branches, whose count is a power of two.
    uint32_t first = 0;
    uint32_t count = 0;
  };

  static constexpr uint32_t kRoot = 0;

  // Indexes the `rules` that `included` lists.
  static RuleIndex Build(std::span<const RuleSpec> rules,
                         std::span<const uint32_t> included,
                         const Criteria& criteria);

  const Node& node(uint32_t index) const { return nodes_[index]; }
  // Returns kNoIndex if no rule requires that answer.
  uint32_t Child(const Node& node, Code answer) const {
    return branches_[BranchOf(node, answer)].child;
  }
  std::span<const Candidate> candidates(const Node& leaf) const {
    return {candidates_.data() + leaf.first, leaf.count};
  }
  std::span<const CodeTest> filters(const Candidate& candidate) const {
    return {filters_.data() + candidate.first_filter, candidate.filter_count};
  }

 private:
  friend class IndexBuilder;

  struct Branch {
    Code answer = 0;
    uint32_t child = kNoIndex;
  };

  // A node's branches are a hash table that is at most half full. This gives
  // the answer's, or else the free one that it would take.
  uint32_t BranchOf(const Node& node, Code answer) const {
    auto at = static_cast<uint32_t>(
        uint64_t{node.count} * static_cast<uint32_t>(answer * 0x9E3779B9U) >>
        32);
    while (branches_[node.first + at].answer != answer &&
           branches_[node.first + at].child != kNoIndex) {
      at = (at + 1) & (node.count - 1);
    }
    return node.first + at;
  }

  std::vector<Node> nodes_;
  std::vector<Branch> branches_;
  std::vector<Candidate> candidates_;
  std::vector<CodeTest> filters_;
};

}  // namespace wits

#endif  // WITS_CORE_RULES_RULE_INDEX_H_
