#ifndef WITS_LOADTEST_PLAN_H_
#define WITS_LOADTEST_PLAN_H_

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>

#include "wits/client.h"

namespace wits::loadtest {

using Instant = std::chrono::steady_clock::time_point;

inline Instant Now() { return std::chrono::steady_clock::now(); }

inline std::chrono::nanoseconds FromSeconds(double seconds) {
  return std::chrono::round<std::chrono::nanoseconds>(
      std::chrono::duration<double>(seconds));
}

inline double SecondsSince(Instant start) {
  return std::chrono::duration<double>(Now() - start).count();
}

// The load to apply.
struct Plan {
  uint64_t ticks_per_session() const {
    return std::max<uint64_t>(1, std::llround(seconds * hz));
  }

  std::string target;
  size_t sessions = 1;
  size_t npcs = 1000;  // In each session.
  double hz = 60;
  double seconds = 10;
  uint64_t seed = 1;

  // In seconds: the wait for a connection, the wait for an answer, and how long
  // past its end a run may go on sending.
  double timeout = 5;

  RemoteOptions remote;  // For its token and TLS.
};

}  // namespace wits::loadtest

#endif  // WITS_LOADTEST_PLAN_H_
