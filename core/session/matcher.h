#ifndef WITS_CORE_SESSION_MATCHER_H_
#define WITS_CORE_SESSION_MATCHER_H_

#include <cstdint>
#include <span>
#include <string_view>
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
  struct Slot {
    uint32_t hash = 0;
    const NamedValue* fact = nullptr;
  };

  Code Answer(ProbeId id, const Probe& probe) override;
  // That of the query's fact, or else the free one that it would take.
  Slot& SlotOf(std::string_view name);

  const Pack& pack_;
  RuleSearch search_;
  // The query's facts, as a hash table. A search asks for few of them, so that
  // is quicker than finding the pack's key for each.
  std::vector<Slot> slots_;
  bool needs_session_ = false;
};

}  // namespace wits

#endif  // WITS_CORE_SESSION_MATCHER_H_
