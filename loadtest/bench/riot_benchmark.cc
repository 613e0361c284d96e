// The engine's CPU time for one tick of the load test's game, with no network.
#include <chrono>
#include <memory>
#include <utility>

#include "benchmark/benchmark.h"

#include "client_sdk/session_backend.h"
#include "core/pack/pack.h"
#include "loadtest/bench/timed_backend.h"
#include "loadtest/riot.h"

namespace wits::loadtest {
namespace {

constexpr double kHz = 60;
constexpr int kWarmUpTicks = 300;
constexpr int kTimedTicks = 1200;

void RiotStep(benchmark::State& state) {
  const auto pack = LoadPackFromDisk(WITS_SOURCE_DIR "/examples/riot").pack;
  if (pack == nullptr) return state.SkipWithError("cannot load examples/riot");
  auto owned_backend = std::make_unique<TimedBackend>(Session(pack, 1));
  const TimedBackend& backend = *owned_backend;
  Client client = sdk::ClientFactory::Make(std::move(owned_backend));
  Riot riot(client, state.range(0), 1);

  int ticks = 0;
  Decisions decisions;
  const auto play = [&] {
    const double time = ticks++ / kHz;
    riot.Step(time);
    if (client.Submit(time) != SubmitResult::kQueued ||
        !client.Wait(decisions, std::chrono::nanoseconds::max())) {
      return false;
    }
    riot.Obey(decisions);
    return true;
  };
  while (ticks < kWarmUpTicks) play();
  while (state.KeepRunning()) {
    if (!play()) return state.SkipWithError(client.error().c_str());
    state.SetIterationTime(backend.seconds());
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

BENCHMARK(RiotStep)
    ->Name("Riot/step")
    ->Arg(1'000)
    ->Arg(10'000)
    ->Iterations(kTimedTicks)
    ->UseManualTime()
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace wits::loadtest
