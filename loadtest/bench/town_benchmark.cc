// The engine's CPU time for one tick of examples/town, with no network.

#include "benchmark/benchmark.h"
#include "examples/town/game/game.h"

#include "core/pack/pack.h"
#include "loadtest/bench/timed_match.h"

namespace wits::loadtest {
namespace {

// The morning passes in long ticks. What is timed is the rush to lunch, when
// most people walk, buy or chat.
constexpr double kMorningHz = 1;
constexpr double kLunchSeconds =
    (12.5 - town::kFirstHour) * town::kSecondsInHour;

void TownStep(benchmark::State& state) {
  const auto pack = LoadPackFromDisk(WITS_SOURCE_DIR "/examples/town").pack;
  if (pack == nullptr) return state.SkipWithError("cannot load examples/town");
  TimedMatch match(pack);
  town::Game game(match.client(),
                  static_cast<int>(state.range(0)) / town::kVillagers);
  match.PlayUntil(kLunchSeconds - 5, kMorningHz, game);
  match.PlayUntil(kLunchSeconds, TimedMatch::kHz, game);
  match.Measure(game, state);
}

BENCHMARK(TownStep)->Name("Town/step")->Apply(AtTwoSizes);

}  // namespace
}  // namespace wits::loadtest
