#ifndef WITS_SERVER_METRICS_METRICS_H_
#define WITS_SERVER_METRICS_METRICS_H_

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "prometheus/counter.h"
#include "prometheus/gauge.h"
#include "prometheus/histogram.h"
#include "prometheus/registry.h"

#include "core/base/tick_stats.h"

namespace wits {

class Pack;

// Why a Play stream ended.
enum class StreamEnd : uint8_t {
  kFinished,
  kCancelled,
  kProtocol,
  kLimit,
  kTimeout,
  kShutdown,
};

std::string_view NameOf(StreamEnd end);

// What one server has done. Every series is made up front from the pack, so a
// client can add none and recording needs no lookup. Thread safe.
class Metrics {
 public:
  explicit Metrics(const Pack& pack);

  void SessionOpened(bool from_checkpoint);
  // `npcs` is as in the session's last tick.
  void SessionClosed(uint32_t npcs);
  void StreamEnded(StreamEnd end);

  // `npcs_before` is as in the same session's tick before.
  void TickDecided(const TickStats& stats, uint32_t npcs_before);
  void TickAnswered(std::chrono::duration<double> latency);

  // In Prometheus's text format.
  std::string Render() const;

 private:
  using Counters = std::vector<prometheus::Counter*>;

  prometheus::Registry registry_;
  prometheus::Histogram& latency_;
  prometheus::Counter& ticks_;
  prometheus::Counter& npc_decisions_;
  prometheus::Counter& resumes_;
  prometheus::Gauge& sessions_;
  prometheus::Gauge& npcs_;
  Counters rule_hits_;
  Counters option_starts_;
  Counters notices_;
  Counters streams_ended_;
  // By concept, then outcome. The last concept stands for all unknown ones.
  std::vector<Counters> queries_;
};

}  // namespace wits

#endif  // WITS_SERVER_METRICS_METRICS_H_
