#ifndef WITS_CORE_OPTIONS_BID_H_
#define WITS_CORE_OPTIONS_BID_H_

#include <cstdint>

#include "wits/messages.h"

namespace wits {

// One NPC's request for a seat in a claim or a limit.
struct Bid {
  enum class Tenure : uint8_t {
    kNew,
    kHeld,    // It had the seat when the tick began.
    kPinned,  // For a joint action that has formed, which nothing may undo.
  };

  // The stronger comes first.
  bool operator<(const Bid& other) const {
    if (tenure != other.tenure) return tenure > other.tenure;
    if (priority != other.priority) return priority > other.priority;
    return score != other.score ? score > other.score : id < other.id;
  }

  EntityId id;
  float priority;
  float score;
  uint32_t bidder;
  Tenure tenure;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_BID_H_
