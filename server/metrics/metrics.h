#ifndef WITS_SERVER_METRICS_METRICS_H_
#define WITS_SERVER_METRICS_METRICS_H_

#include <chrono>
#include <cstdint>
#include <optional>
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
  kMoved,    // It reached its greatest age, and goes on elsewhere.
  kRefused,  // For its token, or for the pack that it requires.
};

std::string_view NameOf(StreamEnd end);

struct SecretsState {
  int refused = 0;  // Those whose files now hold something unusable.
  // Until each expires, if the server has it.
  std::optional<double> certificate_seconds;
  std::optional<double> client_ca_seconds;
};

// What one server has done. Every series is made up front from a pack, so a
// client can add none and recording needs no lookup. Thread safe.
class Metrics {
 public:
  using Counters = std::vector<prometheus::Counter*>;

  // The counters of one pack's names. A name keeps its count through reloads.
  struct PackSeries {
    Counters rule_hits;      // By rule.
    Counters option_starts;  // By option.
    // By concept, then outcome. The last concept stands for all unknown ones.
    std::vector<Counters> queries;
  };

  explicit Metrics(size_t max_sessions);

  // Marks `pack` as the one being served. For one thread at a time.
  PackSeries Serve(const Pack& pack);
  void Reloaded(bool ok);
  void SecretsChecked(const SecretsState& state);

  void SessionOpened(bool from_checkpoint);
  // `npcs` is as in the session's last tick.
  void SessionClosed(uint32_t npcs);
  void StreamEnded(StreamEnd end);

  // `npcs_before` is as in the same session's tick before.
  void TickDecided(const PackSeries& series, const TickStats& stats,
                   uint32_t npcs_before);
  void TickAnswered(std::chrono::duration<double> latency);

  // In Prometheus's text format.
  std::string Render() const;

 private:
  prometheus::Registry registry_;
  prometheus::Histogram& latency_;
  prometheus::Counter& ticks_;
  prometheus::Counter& npc_decisions_;
  prometheus::Counter& resumes_;
  prometheus::Gauge& sessions_;
  prometheus::Gauge& npcs_;
  Counters notices_;
  Counters streams_ended_;
  Counters reloads_;
  prometheus::Gauge* pack_info_ = nullptr;
};

}  // namespace wits

#endif  // WITS_SERVER_METRICS_METRICS_H_
