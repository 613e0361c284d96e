// The load test, on `wits serve` and on two servers that only echo. They take
// turns, so all meet the same noise.

#include <memory>
#include <string>

#include "benchmark/benchmark.h"

#include "loadtest/own_server.h"
#include "loadtest/run.h"

namespace wits::loadtest {
namespace {

// Adds the server's CPU time for a tick, and the p99, under `name`.
bool Measure(const std::string& name, Plan plan,
             const absl::StatusOr<std::unique_ptr<OwnServer>>& server,
             benchmark::State& state) {
  if (!server.ok()) return false;
  plan.target = (*server)->address();
  const Result result = Run(plan, server->get(), [](const Result&) {});
  if (result.totals.errors > 0 || !result.server) return false;
  const auto add = [&](const std::string& unit, double value) {
    benchmark::Counter& counter = state.counters[name + unit];
    counter = {counter.value + value, benchmark::Counter::kAvgIterations};
  };
  add("_us", 1e6 * result.server->cpu_seconds /
                 static_cast<double>(result.totals.ticks));
  add("_p99_ms", result.totals.latencies.Quantile(0.99));
  return true;
}

void ServeSmall(benchmark::State& state) {
  const Plan plan{.sessions = 200, .npcs = 50, .hz = 30, .seconds = 8};
  while (state.KeepRunning()) {
    bool ok = Measure("wits", plan, OwnServer::Start(plan), state);
    for (const std::string kind : {"threads", "queue"}) {
      ok = ok && Measure("echo_" + kind, plan,
                         OwnServer::Run({"wits-echo", kind}), state);
    }
    if (!ok) return state.SkipWithError("a server did not start, or failed");
  }
}

BENCHMARK(ServeSmall)
    ->Name("Serve/small")
    ->Iterations(1)
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace wits::loadtest
