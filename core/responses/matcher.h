#ifndef WITS_CORE_RESPONSES_MATCHER_H_
#define WITS_CORE_RESPONSES_MATCHER_H_

#include <span>
#include <string_view>
#include <vector>

#include "core/facts/schema.h"
#include "core/responses/program.h"
#include "core/responses/rule_search.h"
#include "wits/messages.h"

namespace wits {

struct MatchResult {
  float score = 0;                      // Zero if no rule wins.
  std::vector<std::string_view> rules;  // All that tie, in written order.
};

// Finds the best rules for a set of facts, without a session: it adds no facts
// and remembers nothing. Expressions need a session, so a YAML rule with a
// `when` never matches here. Holds scratch space, so keep one for each thread.
class Matcher : private QuerySource {
 public:
  // `schema` is the one that `program` was compiled with. Both must outlive the
  // matcher, and `program` its results too.
  Matcher(const ResponseProgram& program, const Schema& schema);

  // Of two facts with one name, the later counts. A value that is no bool,
  // finite number or text counts as missing.
  MatchResult Match(std::span<const NamedValue> facts);

 private:
  Code Answer(ProbeId id, const Probe& probe) override;

  const ResponseProgram& program_;
  const Schema& schema_;
  RuleSearch search_;
  std::vector<const Value*> values_;  // By key; null between queries.
  std::vector<KeyId> given_;
};

}  // namespace wits

#endif  // WITS_CORE_RESPONSES_MATCHER_H_
