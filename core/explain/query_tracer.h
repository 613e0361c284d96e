#ifndef WITS_CORE_EXPLAIN_QUERY_TRACER_H_
#define WITS_CORE_EXPLAIN_QUERY_TRACER_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/explain/explanation.h"
#include "core/explain/expr_tracer.h"
#include "core/speech/dialogue.h"

namespace wits {

// Such as "health < 50", for a criterion that is no expression.
std::string DescribeTest(const ResponseProgram& program,
                         const CriterionSpec& spec);

// Watches what one entity is asked in one tick, and writes down how rules
// fared.
class QueryTracer final : public QueryWatcher {
 public:
  // The arguments must outlive the tracer. `conditions` are those of YAML
  // rules.
  QueryTracer(const ResponseProgram& program,
              std::span<const NodeId> conditions, ExprTracer& expressions,
              const Inquiry& inquiry, Explanation& explanation)
      : program_(program),
        conditions_(conditions),
        expressions_(expressions),
        inquiry_(inquiry),
        explanation_(explanation),
        search_(program) {}

  EntityId watched() const override { return inquiry_.id; }
  void OnBlocked(QueryFacts& view, const Obstacle& obstacle) override;
  void OnSearched(QueryFacts& view, std::span<const uint8_t> retired,
                  RuleGate& gate, std::span<const uint32_t> tied,
                  uint32_t winner) override;
  void OnPlayed(QueryReason reason, uint32_t cuts) override;

 private:
  // Also begins the search that the methods below share.
  QueryTrace BeginQuery(QueryFacts& view, const Obstacle& obstacle);
  Seconds now() const { return expressions_.batch().scene().clock.now; }
  bool IsForOtherConcept(const ResponseProgram::Rule& rule);
  bool HasConcept(const ResponseProgram::Rule& rule) const;
  std::vector<uint32_t> NearestRules(uint32_t winner);
  RuleTrace TraceRule(uint32_t rule, QueryFacts& view);
  std::vector<FactValue> ReadsOf(NodeId condition, QueryFacts& view);
  std::string TestOf(const CriterionSpec& spec) const;
  void AddLevers(uint32_t criterion, const QueryFacts& view, int depth);

  const ResponseProgram& program_;
  std::span<const NodeId> conditions_;
  ExprTracer& expressions_;
  const Inquiry& inquiry_;
  Explanation& explanation_;
  RuleSearch search_;
  bool tracing_ = false;  // The last query was kept.
};

}  // namespace wits

#endif  // WITS_CORE_EXPLAIN_QUERY_TRACER_H_
