#ifndef WITS_SERVER_RPC_CHECKPOINT_PACER_H_
#define WITS_SERVER_RPC_CHECKPOINT_PACER_H_

#include <chrono>

namespace wits {

// Says when a stream should send its next checkpoint: after `interval`, and not
// before its ticks have cost far more CPU than the last checkpoint did. So a
// quiet match spends little on them, and a busy one has little to replay.
// For the stream's own thread, whose CPU clock it reads.
class CheckpointPacer {
 public:
  using Duration = std::chrono::nanoseconds;

  // Zero means never. The first is due after `phase` of it, from 0 to 1, which
  // keeps sessions that began together apart.
  CheckpointPacer(Duration interval, double phase);

  bool IsDue() const;

  // Call these around the making and sending of each.
  void Begin();
  void End();

 private:
  const Duration interval_;
  std::chrono::steady_clock::time_point due_;
  Duration cpu_at_begin_{};
  Duration cpu_due_{};
};

}  // namespace wits

#endif  // WITS_SERVER_RPC_CHECKPOINT_PACER_H_
