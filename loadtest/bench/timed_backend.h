#ifndef WITS_LOADTEST_BENCH_TIMED_BACKEND_H_
#define WITS_LOADTEST_BENCH_TIMED_BACKEND_H_

#include <ctime>

#include "client_sdk/session_backend.h"

namespace wits::loadtest {

// Plays a session, and measures the CPU time of its step alone.
class TimedBackend : public sdk::SessionBackend {
 public:
  using SessionBackend::SessionBackend;

  // Of the tick that was last answered.
  double seconds() const { return seconds_; }

 private:
  static double ThreadCpuSeconds() {
    timespec now = {};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) +
           static_cast<double>(now.tv_nsec) / 1e9;
  }

  absl::Status Step(const Tick& tick, Decisions& decisions) override {
    const double start = ThreadCpuSeconds();
    absl::Status status = SessionBackend::Step(tick, decisions);
    seconds_ = ThreadCpuSeconds() - start;
    return status;
  }

  double seconds_ = 0;
};

}  // namespace wits::loadtest

#endif  // WITS_LOADTEST_BENCH_TIMED_BACKEND_H_
