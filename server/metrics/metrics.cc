#include "server/metrics/metrics.h"

#include <unistd.h>

#include <array>
#include <ctime>
#include <fstream>
#include <utility>

#include "prometheus/text_serializer.h"

#include "core/base/text.h"
#include "core/pack/pack.h"
#include "server/log.h"

namespace wits {
namespace {

using prometheus::Counter;
using prometheus::Family;
using prometheus::Gauge;
using prometheus::MetricFamily;
using prometheus::MetricType;
using prometheus::Registry;

// By StreamEnd and by QueryOutcome.
constexpr auto kEndNames = std::to_array<std::string_view>(
    {"finished", "cancelled", "protocol", "limit", "timeout", "shutdown",
     "moved", "refused"});
constexpr auto kOutcomeNames = std::to_array<std::string_view>(
    {"spoken", "silent", "unmatched", "blocked"});

// Prometheus drops a whole scrape for one label that is not UTF-8.
std::string LabelValue(std::string_view name) {
  return ToUtf8(name).value_or("");
}

Family<Counter>& CounterFamily(Registry& registry, const char* name,
                               const char* help) {
  return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
}

Family<Gauge>& GaugeFamily(Registry& registry, const char* name,
                           const char* help) {
  return prometheus::BuildGauge().Name(name).Help(help).Register(registry);
}

prometheus::Histogram& LatencyHistogram(Registry& registry) {
  return prometheus::BuildHistogram()
      .Name("wits_decision_latency_seconds")
      .Help("Time from receiving a tick to having written its reply.")
      .Register(registry)
      .Add({}, prometheus::Histogram::BucketBoundaries{
                   0.00005, 0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008,
                   0.016, 0.033, 0.066, 0.125, 0.25, 1});
}

// One series for each of `values`, in their order.
template <typename Names>
std::vector<Counter*> SeriesBy(Family<Counter>& family, const char* label,
                               const Names& values,
                               prometheus::Labels labels = {}) {
  std::vector<Counter*> series;
  for (const auto& value : values) {
    labels[label] = LabelValue(value);
    series.push_back(&family.Add(labels));
  }
  return series;
}

std::vector<std::vector<Counter*>> QuerySeries(Registry& registry,
                                               const NameTable& concepts) {
  Family<Counter>& family =
      CounterFamily(registry, "wits_concept_queries_total",
                    "Concepts raised in sessions, by what came of them.");
  std::vector<std::vector<Counter*>> series;
  const auto add = [&](std::string_view name) {
    series.push_back(SeriesBy(family, "outcome", kOutcomeNames,
                              {{"concept", LabelValue(name)}}));
  };
  for (const std::string& name : concepts.names()) add(name);
  add("(unknown)");
  return series;
}

MetricFamily Sample(const char* name, const char* help, MetricType type,
                    double value) {
  prometheus::ClientMetric metric;
  metric.counter.value = metric.gauge.value = value;
  return {name, help, type, {std::move(metric)}};
}

void AddProcessMetrics(std::vector<MetricFamily>& families) {
  families.push_back(Sample("wits_log_lines_dropped_total",
                            "Lines that the log's reader did not take.",
                            MetricType::Counter,
                            static_cast<double>(DroppedLogLines())));
  families.push_back(Sample(
      "process_cpu_seconds_total", "User and system CPU time spent.",
      MetricType::Counter, static_cast<double>(std::clock()) / CLOCKS_PER_SEC));
  double all_pages = 0;
  double resident_pages = 0;
  if (std::ifstream("/proc/self/statm") >> all_pages >> resident_pages) {
    families.push_back(Sample("process_resident_memory_bytes",
                              "Resident memory.", MetricType::Gauge,
                              resident_pages * getpagesize()));
  }
}

}  // namespace

std::string_view NameOf(StreamEnd end) {
  return kEndNames[static_cast<size_t>(end)];
}

Metrics::Metrics(size_t max_sessions)
    : latency_(LatencyHistogram(registry_)),
      ticks_(CounterFamily(registry_, "wits_ticks_total", "Ticks decided.")
                 .Add({})),
      npc_decisions_(CounterFamily(registry_, "wits_npc_decisions_total",
                                   "Active NPCs, summed over all ticks.")
                         .Add({})),
      resumes_(CounterFamily(registry_, "wits_resumes_total",
                             "Sessions opened from a checkpoint.")
                   .Add({})),
      sessions_(
          GaugeFamily(registry_, "wits_sessions", "Open sessions.").Add({})),
      npcs_(GaugeFamily(registry_, "wits_npcs",
                        "NPCs that are alive and not paused, in all sessions.")
                .Add({})),
      notices_(SeriesBy(CounterFamily(registry_, "wits_notices_total",
                                      "Faults found in ticks."),
                        "kind", kNoticeKindNames)),
      streams_ended_(
          SeriesBy(CounterFamily(registry_, "wits_streams_ended_total",
                                 "Play streams that have ended."),
                   "reason", kEndNames)),
      reloads_(
          SeriesBy(CounterFamily(registry_, "wits_reloads_total",
                                 "Times the pack's files were loaded again."),
                   "result", std::array{"ok", "failed"})) {
  GaugeFamily(registry_, "wits_max_sessions", "The limit on open sessions.")
      .Add({})
      .Set(static_cast<double>(max_sessions));
}

Metrics::PackSeries Metrics::Serve(const Pack& pack) {
  // The registry hands back a family, or a series, that it already has.
  Family<Gauge>& info = GaugeFamily(registry_, "wits_pack_info",
                                    "The pack being served; always 1.");
  Gauge& revision = info.Add({{"revision", pack.revision()}}, 1.0);
  if (pack_info_ != nullptr && pack_info_ != &revision) info.Remove(pack_info_);
  pack_info_ = &revision;
  return {SeriesBy(CounterFamily(registry_, "wits_rule_hits_total",
                                 "Times a response rule won."),
                   "rule", pack.responses().rule_names().names()),
          SeriesBy(CounterFamily(registry_, "wits_option_starts_total",
                                 "Times a behavior or tactic was started."),
                   "option", pack.npcs().options.names().names()),
          QuerySeries(registry_, pack.responses().concept_names())};
}

void Metrics::Reloaded(bool ok) { reloads_[ok ? 0 : 1]->Increment(); }

void Metrics::SecretsChecked(const SecretsState& state) {
  GaugeFamily(registry_, "wits_secrets_refused",
              "Tokens or certificates whose files cannot be used.")
      .Add({})
      .Set(state.refused);
  const auto set = [&](const char* which, std::optional<double> seconds) {
    if (!seconds) return;
    GaugeFamily(registry_, "wits_certificate_expiry_seconds",
                "Time left until a certificate in use expires.")
        .Add({{"certificate", which}}, *seconds)
        .Set(*seconds);
  };
  set("server", state.certificate_seconds);
  set("client_ca", state.client_ca_seconds);
}

void Metrics::SessionOpened(bool from_checkpoint) {
  sessions_.Increment();
  if (from_checkpoint) resumes_.Increment();
}

void Metrics::SessionClosed(uint32_t npcs) {
  npcs_.Decrement(npcs);
  sessions_.Decrement();
}

void Metrics::StreamEnded(StreamEnd end) {
  streams_ended_[static_cast<size_t>(end)]->Increment();
}

void Metrics::TickDecided(const PackSeries& series, const TickStats& stats,
                          uint32_t npcs_before) {
  ticks_.Increment();
  npc_decisions_.Increment(stats.npcs);
  npcs_.Increment(static_cast<double>(stats.npcs) - npcs_before);
  for (const uint32_t rule : stats.rule_hits)
    series.rule_hits[rule]->Increment();
  for (const TickStats::Start& start : stats.option_starts) {
    series.option_starts[start.option]->Increment();
  }
  for (const auto& [topic, outcome, busy, speaker] : stats.queries) {
    const Counters& outcomes =
        topic == kNoIndex ? series.queries.back() : series.queries[topic];
    outcomes[static_cast<size_t>(outcome)]->Increment();
  }
  for (size_t kind = 0; kind < notices_.size(); ++kind) {
    if (stats.notices[kind] > 0) notices_[kind]->Increment(stats.notices[kind]);
  }
}

void Metrics::TickAnswered(std::chrono::duration<double> latency) {
  latency_.Observe(latency.count());
}

std::string Metrics::Render() const {
  std::vector<MetricFamily> families = registry_.Collect();
  AddProcessMetrics(families);
  return prometheus::TextSerializer().Serialize(families);
}

}  // namespace wits
