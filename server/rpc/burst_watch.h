#ifndef WITS_SERVER_RPC_BURST_WATCH_H_
#define WITS_SERVER_RPC_BURST_WATCH_H_

#include <algorithm>
#include <cstddef>

namespace wits {

// Tells when buffers that grew for a burst, such as a match's first tick, have
// long been too large for what goes through them.
class BurstWatch {
 public:
  // Call with each size. True once for each burst, when it is over.
  bool IsOver(size_t size) {
    largest_ = std::max(largest_, size);
    calm_ = largest_ > kSmall && size < largest_ / 4 ? calm_ + 1 : 0;
    if (calm_ < kCalmTicks) return false;
    *this = {};
    return true;
  }

 private:
  static constexpr size_t kSmall = 1024;
  static constexpr int kCalmTicks = 16;

  size_t largest_ = 0;
  int calm_ = 0;
};

}  // namespace wits

#endif  // WITS_SERVER_RPC_BURST_WATCH_H_
