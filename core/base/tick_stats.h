#ifndef WITS_CORE_BASE_TICK_STATS_H_
#define WITS_CORE_BASE_TICK_STATS_H_

#include <cstdint>
#include <vector>

#include "core/base/notices.h"
#include "wits/messages.h"

namespace wits {

enum class QueryOutcome : uint8_t {
  kSpoken,
  kSilent,     // A rule won but gave no line.
  kUnmatched,  // No rule won.
  kBlocked,    // The speaker was busy, or may not use the concept yet.
};

// What one tick did, for metrics and statistics. Indexes refer to the pack's
// lists of names.
struct TickStats {
  struct Query {
    uint32_t topic;  // kNoIndex for a concept that the pack never names.
    QueryOutcome outcome;
    bool busy = false;     // It was blocked by another line or a conversation.
    EntityId speaker = 0;  // Zero if a follow-up found nobody to ask.
  };
  struct Start {
    uint32_t option;
    uint32_t archetype;
    EntityId id;
  };

  uint32_t npcs = 0;  // Those that were decided for: alive and not paused.
  std::vector<uint32_t> rule_hits;
  std::vector<Query> queries;
  std::vector<Start> option_starts;
  NoticeCounts notices{};
};

}  // namespace wits

#endif  // WITS_CORE_BASE_TICK_STATS_H_
