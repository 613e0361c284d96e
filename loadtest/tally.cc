#include "loadtest/tally.h"

namespace wits::loadtest {

void Tally::CountAnswer(const Decisions& decisions, size_t npcs,
                        std::optional<double> ms) {
  const std::lock_guard lock(mutex_);
  ++totals_.ticks;
  if (ms > period_ms_) ++totals_.late_ticks;
  if (ms) totals_.latencies.Add(*ms);
  totals_.npc_decisions += npcs;
  totals_.orders += decisions.orders.size();
  totals_.lines += decisions.lines.size();
  totals_.spawns += decisions.spawns.size();
  if (totals_.notices == 0 && !decisions.notices.empty()) {
    totals_.first_notice = decisions.notices.front().message;
  }
  totals_.notices += decisions.notices.size();
}

void Tally::CountUnanswered(uint64_t ticks) {
  const std::lock_guard lock(mutex_);
  totals_.unanswered_ticks += ticks;
}

void Tally::CountOverdue(double ms) {
  const std::lock_guard lock(mutex_);
  ++totals_.late_ticks;
  totals_.latencies.Add(ms);
}

void Tally::CountError(const std::string& error) {
  const std::lock_guard lock(mutex_);
  ++totals_.errors;
  ++totals_.sessions_by_error[error];
}

Totals Tally::totals() const {
  const std::lock_guard lock(mutex_);
  return totals_;
}

}  // namespace wits::loadtest
