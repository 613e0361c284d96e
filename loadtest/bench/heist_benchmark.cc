// The engine's CPU time for one tick of examples/heist, with no network.

#include "benchmark/benchmark.h"
#include "examples/heist/game/game.h"

#include "core/pack/pack.h"
#include "loadtest/bench/timed_match.h"

namespace wits::loadtest {
namespace {

// The thieves start one after another. By this time some museums are still
// calm, some are in a fight, and some are being searched.
constexpr double kWarmUpSeconds = 80;
constexpr double kWarmUpHz = 5;

void HeistStep(benchmark::State& state) {
  const auto pack = LoadPackFromDisk(WITS_SOURCE_DIR "/examples/heist").pack;
  if (pack == nullptr) return state.SkipWithError("cannot load examples/heist");
  TimedMatch match(pack);
  heist::Chronicle silent;
  const auto museums = static_cast<int>(state.range(0) / heist::kBeats.size());
  heist::Game game(match.client(), silent, {.museums = museums});
  match.PlayUntil(kWarmUpSeconds, kWarmUpHz, game);
  match.Measure(game, state);
}

BENCHMARK(HeistStep)->Name("Heist/step")->Apply(AtTwoSizes);

}  // namespace
}  // namespace wits::loadtest
