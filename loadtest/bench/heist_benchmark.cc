// The engine's CPU time for one tick of examples/heist, with no network.
#include <chrono>
#include <memory>
#include <utility>

#include "benchmark/benchmark.h"
#include "examples/heist/game/game.h"

#include "core/pack/pack.h"
#include "loadtest/bench/timed_backend.h"

namespace wits::loadtest {
namespace {

constexpr double kHz = 60;
constexpr int kTimedTicks = 1200;

// The thieves start one after another. By this time some museums are still
// calm, some are in a fight, and some are being searched.
constexpr double kWarmUpSeconds = 80;
constexpr double kWarmUpHz = 5;

void HeistStep(benchmark::State& state) {
  const auto pack = LoadPackFromDisk(WITS_SOURCE_DIR "/examples/heist").pack;
  if (pack == nullptr) return state.SkipWithError("cannot load examples/heist");
  auto owned_backend = std::make_unique<TimedBackend>(Session(pack, 1));
  const TimedBackend& backend = *owned_backend;
  Client client = sdk::ClientFactory::Make(std::move(owned_backend));
  heist::Chronicle silent;
  const auto museums = static_cast<int>(state.range(0) / heist::kBeats.size());
  heist::Game game(client, silent, {.museums = museums});

  double time = 0;
  Decisions decisions;
  const auto play = [&](double hz) {
    time += 1 / hz;
    game.Step(time);
    if (client.Submit(time) != SubmitResult::kQueued ||
        !client.Wait(decisions, std::chrono::nanoseconds::max())) {
      return false;
    }
    game.Obey(decisions);
    return true;
  };
  while (time < kWarmUpSeconds) play(kWarmUpHz);
  while (state.KeepRunning()) {
    if (!play(kHz)) return state.SkipWithError(client.error().c_str());
    state.SetIterationTime(backend.seconds());
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

BENCHMARK(HeistStep)
    ->Name("Heist/step")
    ->Arg(1'000)
    ->Arg(10'000)
    ->Iterations(kTimedTicks)
    ->UseManualTime()
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace wits::loadtest
