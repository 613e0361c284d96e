#ifndef WITS_CLIENT_SDK_TICK_MERGER_H_
#define WITS_CLIENT_SDK_TICK_MERGER_H_

#include <cstddef>

#include "client_sdk/tick_log.h"

namespace wits::sdk {

// Joins logs into one, as if the game had said it all before the last Submit.
// Its size follows the number of distinct facts, not the number of logs.
class TickMerger {
 public:
  // Empties `log`.
  void Add(TickLog& log);

  size_t Bytes() const { return merged_.Bytes(); }

  // Returns what was added, and starts anew.
  TickLog Take();

 private:
  void Append(TickLog& log);
  void KeepLastWrites();
  void KeepLastWorldFacts();
  void KeepLastUpdates();

  TickLog merged_;
  size_t compact_bytes_ = 0;  // Its size when it was last free of repeats.
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_TICK_MERGER_H_
