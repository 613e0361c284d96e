#include "server/rpc/checkpoint_pacer.h"

#include <ctime>

namespace wits {
namespace {

// Holds checkpoints to about 6% of a stream's CPU time.
constexpr int kWorkPerCheckpoint = 16;

CheckpointPacer::Duration ThreadCpu() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) +
         std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

CheckpointPacer::CheckpointPacer(Duration interval, double phase)
    : interval_(interval),
      due_(std::chrono::steady_clock::now() +
           std::chrono::duration_cast<Duration>(interval * phase)) {}

bool CheckpointPacer::IsDue() const {
  return interval_.count() > 0 && std::chrono::steady_clock::now() >= due_ &&
         ThreadCpu() >= cpu_due_;
}

void CheckpointPacer::Begin() { cpu_at_begin_ = ThreadCpu(); }

void CheckpointPacer::End() {
  const Duration cpu = ThreadCpu();
  cpu_due_ = cpu + kWorkPerCheckpoint * (cpu - cpu_at_begin_);
  due_ = std::chrono::steady_clock::now() + interval_;
}

}  // namespace wits
