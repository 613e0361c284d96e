#ifndef WITS_CORE_SESSION_MATCHER_H_
#define WITS_CORE_SESSION_MATCHER_H_

#include <span>
#include <vector>

#include "core/pack/pack.h"
#include "core/rules/rule_search.h"
#include "core/session/supposition.h"
#include "wits/messages.h"

namespace wits {

// Gives the answers of MatchSupposing, but sets up no session for a query whose
// rules test only what the pack does not declare. Holds scratch space, so keep
// one for each thread.
class Matcher : private QuerySource {
 public:
  // `pack` must outlive the matcher and its results.
  explicit Matcher(const Pack& pack);

  MatchResult Match(std::span<const NamedValue> facts);

 private:
  Code Answer(ProbeId id, const Probe& probe) override;

  const Pack& pack_;
  RuleSearch search_;
  std::vector<const Value*> values_;  // By key; null between queries.
  std::vector<KeyId> given_;
  bool needs_session_ = false;
};

}  // namespace wits

#endif  // WITS_CORE_SESSION_MATCHER_H_
