#ifndef WITS_SERVER_STATS_LINE_COUNTER_H_
#define WITS_SERVER_STATS_LINE_COUNTER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "absl/container/flat_hash_map.h"

#include "core/session/movable_session.h"
#include "server/stats/tallies.h"

namespace wits {

// Counts what was said in one match, and what was asked for in vain.
class LineCounter {
 public:
  // `session` plays along. The arguments must outlive this.
  LineCounter(Tallies& tallies, const MovableSession& session)
      : tallies_(tallies), session_(session) {}

  // `lines` are those that were recorded.
  void AfterStep(std::span<const EntitySummary> entities,
                 std::span<const Line> lines, const Now& now);

 private:
  ConceptTally& TallyOf(const std::string& topic);
  void CountDropped(const TickStats::Query& query, const Now& now);
  // Notes a saying, and tells whether the one before it was within `span`.
  bool Repeats(uint64_t saying, Seconds span, const Now& now);

  Tallies& tallies_;
  const MovableSession& session_;
  // By a hash of the text, and of who said it.
  absl::flat_hash_map<uint64_t, Seconds> said_at_;
  size_t sweep_at_ = 0;  // The size at which the old ones go.
};

}  // namespace wits

#endif  // WITS_SERVER_STATS_LINE_COUNTER_H_
