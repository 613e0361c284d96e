#include "loadtest/summary.h"

#include <cmath>
#include <cstdint>

#include "absl/strings/str_format.h"
#include "nlohmann/json.hpp"

#include "core/base/text.h"

namespace wits::loadtest {
namespace {

int64_t Per(double amount, double unit) {
  return unit > 0 ? std::llround(amount / unit) : 0;
}

double Thousandths(double value) { return std::round(value * 1000) / 1000; }

int64_t DecisionsPer(const Result& result, double seconds) {
  return Per(static_cast<double>(result.totals.npc_decisions), seconds);
}

int64_t BytesPerNpc(const Plan& plan, const Usage& server) {
  return Per(server.resident_bytes,
             static_cast<double>(plan.sessions * plan.npcs));
}

double Cores(const Result& result, double cpu_seconds) {
  return Thousandths(cpu_seconds / result.seconds);
}

}  // namespace

std::string ProgressLine(const Plan& plan, const Result& result) {
  const Totals& totals = result.totals;
  return absl::StrFormat(
      "%.0f/%g s  %d decisions/s  p50 %.2f ms  p99 %.2f ms  %d late  %d errors",
      result.seconds, plan.seconds, DecisionsPer(result, result.seconds),
      totals.latencies.Quantile(0.5), totals.latencies.Quantile(0.99),
      totals.late_ticks, totals.errors);
}

std::string TextSummary(const Plan& plan, const Result& result) {
  const Totals& totals = result.totals;
  std::string text = absl::StrFormat(
      "load       %d x %d NPCs at %g Hz for %.1f s\n"
      "set-up     %.0f ms\n"
      "decisions  %d a second\n"
      "latency    p50 %.2f ms, p99 %.2f ms, max %.2f ms\n"
      "ticks      %d answered, %d late, %d unanswered\n"
      "answers    %d orders, %d lines, %d spawns, %d notices\n"
      "errors     %d\n"
      "client     %.2f cores\n",
      plan.sessions, plan.npcs, plan.hz, result.seconds,
      1000 * result.setup_seconds, DecisionsPer(result, result.seconds),
      totals.latencies.Quantile(0.5), totals.latencies.Quantile(0.99),
      totals.latencies.max(), totals.ticks, totals.late_ticks,
      totals.unanswered_ticks, totals.orders, totals.lines, totals.spawns,
      totals.notices, totals.errors, Cores(result, result.client_cpu_seconds));
  if (const auto& server = result.server) {
    absl::StrAppendFormat(
        &text,
        "server     %.2f cores, %d decisions a CPU second, %d bytes an NPC\n",
        Cores(result, server->cpu_seconds),
        DecisionsPer(result, server->cpu_seconds), BytesPerNpc(plan, *server));
  }
  return text;
}

std::string JsonSummary(const Plan& plan, const Result& result) {
  const Totals& totals = result.totals;
  nlohmann::ordered_json json = {
      {"npc_decisions_per_second", DecisionsPer(result, result.seconds)},
      {"p50_ms", Thousandths(totals.latencies.Quantile(0.5))},
      {"p99_ms", Thousandths(totals.latencies.Quantile(0.99))},
      {"max_ms", Thousandths(totals.latencies.max())},
      {"ticks", totals.ticks},
      {"late_ticks", totals.late_ticks},
      {"unanswered_ticks", totals.unanswered_ticks},
      {"errors", totals.errors},
      {"orders", totals.orders},
      {"lines", totals.lines},
      {"spawns", totals.spawns},
      {"notices", totals.notices},
      {"npc_decisions", totals.npc_decisions},
      {"seconds", Thousandths(result.seconds)},
      {"setup_ms", Thousandths(1000 * result.setup_seconds)},
      {"client_cores", Cores(result, result.client_cpu_seconds)}};
  if (const auto& server = result.server) {
    json["server_cores"] = Cores(result, server->cpu_seconds);
    json["npc_decisions_per_server_cpu_second"] =
        DecisionsPer(result, server->cpu_seconds);
    json["server_bytes_per_npc"] = BytesPerNpc(plan, *server);
  }
  return json.dump() + "\n";
}

std::string Complaints(const Result& result) {
  const Totals& totals = result.totals;
  std::string text;
  for (const auto& [error, sessions] : totals.sessions_by_error) {
    text += Cat("error: ", error,
                sessions > 1 ? Cat(" (", sessions, " sessions)") : "", "\n");
  }
  if (totals.errors == 0 && totals.unanswered_ticks > 0) {
    text += Cat("warning: the run fell so far behind that ",
                totals.unanswered_ticks, " ticks were never sent\n");
  }
  if (totals.notices > 0) {
    text += Cat("warning: the figures hold only for the riot pack, and the ",
                "server sent ", totals.notices,
                " notices; the first: ", totals.first_notice, "\n");
  }
  return text;
}

}  // namespace wits::loadtest
