#ifndef WITS_LOADTEST_TALLY_H_
#define WITS_LOADTEST_TALLY_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "loadtest/latencies.h"
#include "wits/messages.h"

namespace wits::loadtest {

struct Totals {
  uint64_t ticks = 0;  // That were answered.
  uint64_t late_ticks = 0;
  uint64_t unanswered_ticks = 0;
  uint64_t npc_decisions = 0;
  uint64_t orders = 0;
  uint64_t lines = 0;
  uint64_t spawns = 0;
  uint64_t notices = 0;
  uint64_t errors = 0;  // Sessions that failed.
  Latencies latencies;
  std::string first_notice;
  std::map<std::string, size_t> sessions_by_error;
};

// What all the sessions of a run have seen. Thread-safe.
class Tally {
 public:
  // A tick is late if its answer takes longer than a period of `hz`.
  explicit Tally(double hz) : period_ms_(1000 / hz) {}

  // `ms` is empty for a tick that set its match up.
  void CountAnswer(const Decisions& decisions, size_t npcs,
                   std::optional<double> ms);

  void CountUnanswered(uint64_t ticks);

  // Counts an unanswered tick as late, with the time it had waited so far.
  void CountOverdue(double ms);

  void CountError(const std::string& error);

  Totals totals() const;

 private:
  const double period_ms_;
  mutable std::mutex mutex_;
  Totals totals_;
};

}  // namespace wits::loadtest

#endif  // WITS_LOADTEST_TALLY_H_
