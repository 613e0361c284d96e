// The engine's CPU time for one tick of the load test's game, with no network.

#include "benchmark/benchmark.h"

#include "core/pack/pack.h"
#include "loadtest/bench/timed_match.h"
#include "loadtest/riot.h"

namespace wits::loadtest {
namespace {

constexpr double kWarmUpSeconds = 5;

void RiotStep(benchmark::State& state) {
  const auto pack = LoadPackFromDisk(WITS_SOURCE_DIR "/examples/riot").pack;
  if (pack == nullptr) return state.SkipWithError("cannot load examples/riot");
  TimedMatch match(pack);
  Riot riot(match.client(), state.range(0), 1);
  match.PlayUntil(kWarmUpSeconds, TimedMatch::kHz, riot);
  match.Measure(riot, state);
}

BENCHMARK(RiotStep)->Name("Riot/step")->Apply(AtTwoSizes);

}  // namespace
}  // namespace wits::loadtest
