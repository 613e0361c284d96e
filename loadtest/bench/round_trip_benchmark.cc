// From Submit until the game has its decisions, through the SDK and a `wits
// serve` on loopback. A riot and a match with no entities take turns, so both
// meet the same noise.
#include <chrono>
#include <string>

#include "benchmark/benchmark.h"

#include "loadtest/latencies.h"
#include "loadtest/own_server.h"
#include "loadtest/riot.h"

namespace wits::loadtest {
namespace {

constexpr double kHz = 60;
constexpr int kWarmUpTicks = 300;
constexpr int kTimedTicks = 5000;

// In seconds; negative if no answer came.
double RoundTripOf(Client& client, double time, Decisions& decisions) {
  const Instant start = Now();
  const bool answered = client.Submit(time) == SubmitResult::kQueued &&
                        client.Wait(decisions, std::chrono::seconds(10));
  return answered ? SecondsSince(start) : -1;
}

void RoundTrip(benchmark::State& state) {
  const auto npcs = static_cast<size_t>(state.range(0));
  const auto server = OwnServer::Start({.sessions = 2, .npcs = npcs});
  if (!server.ok()) {
    return state.SkipWithError(server.status().ToString().c_str());
  }
  const RemoteOptions remote{.address = (*server)->address()};
  Client empty = Client::Connect(remote, {});
  Client busy = Client::Connect(remote, {});
  Riot riot(busy, npcs, 1);

  Latencies of_empty;
  Latencies of_busy;
  Decisions decisions;
  for (int tick = 0; tick < kWarmUpTicks || state.KeepRunning(); ++tick) {
    const double time = tick / kHz;
    riot.Step(time);
    const double empty_seconds = RoundTripOf(empty, time, decisions);
    const double busy_seconds = RoundTripOf(busy, time, decisions);
    if (empty_seconds < 0 || busy_seconds < 0) {
      return state.SkipWithError("the server did not answer");
    }
    riot.Obey(decisions);
    if (tick < kWarmUpTicks) continue;
    state.SetIterationTime(busy_seconds);
    of_empty.Add(1000 * empty_seconds);
    of_busy.Add(1000 * busy_seconds);
  }
  for (const int percent : {50, 99}) {
    const std::string name = "p" + std::to_string(percent);
    const double ms = of_busy.Quantile(percent / 100.0);
    state.counters[name + "_ms"] = ms;
    state.counters[name + "_ratio"] = ms / of_empty.Quantile(percent / 100.0);
  }
}

BENCHMARK(RoundTrip)
    ->Arg(100)
    ->Iterations(kTimedTicks)
    ->UseManualTime()
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace wits::loadtest
