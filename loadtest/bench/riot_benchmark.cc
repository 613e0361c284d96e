// The engine's CPU time for one tick of the load test's game, with no network.

#include <deque>
#include <memory>
#include <string>
#include <utility>

#include "benchmark/benchmark.h"

#include "core/pack/pack.h"
#include "loadtest/bench/timed_match.h"
#include "loadtest/riot.h"

namespace wits::loadtest {
namespace {

constexpr double kWarmUpSeconds = 5;

std::shared_ptr<const Pack> LoadRiot(benchmark::State& state) {
  auto pack = LoadPackFromDisk(WITS_SOURCE_DIR "/examples/riot").pack;
  if (pack == nullptr) state.SkipWithError("cannot load the riot pack");
  return pack;
}

struct WarmRiot {
  WarmRiot(std::shared_ptr<const Pack> pack, size_t npcs, uint64_t seed)
      : match(std::move(pack)), riot(match.client(), npcs, seed) {
    match.PlayUntil(kWarmUpSeconds, TimedMatch::kHz, riot);
  }

  TimedMatch match;
  Riot riot;
};

void RiotStep(benchmark::State& state) {
  const auto pack = LoadRiot(state);
  if (pack == nullptr) return;
  WarmRiot game(pack, state.range(0), 1);
  game.match.Measure(game.riot, state);
}

// The game says nothing of nine sites in ten.
void RiotQuiet(benchmark::State& state) {
  const auto pack = LoadRiot(state);
  if (pack == nullptr) return;
  WarmRiot game(pack, state.range(0), 1);
  game.riot.PlayOnly(10);
  game.match.Measure(game.riot, state);
}

// So many matches of 50 take turns, and push one another out of the caches.
void RiotSmall(benchmark::State& state) {
  const auto pack = LoadRiot(state);
  if (pack == nullptr) return;
  std::deque<WarmRiot> games;
  while (std::ssize(games) < state.range(0))
    games.emplace_back(pack, 50, games.size() + 1);
  for (size_t turn = 0; state.KeepRunning(); ++turn) {
    WarmRiot& game = games[turn % games.size()];
    if (!game.match.Play(30, game.riot))
      return state.SkipWithError(game.match.client().error().c_str());
    state.SetIterationTime(game.match.backend().seconds());
  }
}

// A checkpoint, between two ticks.
void RiotSave(benchmark::State& state) {
  const auto pack = LoadRiot(state);
  if (pack == nullptr) return;
  WarmRiot game(pack, state.range(0), 1);
  std::string checkpoint;
  while (state.KeepRunning()) {
    if (!game.match.Play(TimedMatch::kHz, game.riot))
      return state.SkipWithError(game.match.client().error().c_str());
    const double start = ThreadCpuSeconds();
    checkpoint = game.match.backend().session().Save();
    state.SetIterationTime(ThreadCpuSeconds() - start);
  }
  state.counters["MB"] = static_cast<double>(checkpoint.size()) / (1 << 20);
}

BENCHMARK(RiotStep)->Name("Riot/step")->Apply(AtTwoSizes);
BENCHMARK(RiotQuiet)->Name("Riot/quiet")->Apply(AtTwoSizes);
BENCHMARK(RiotSmall)
    ->Name("Riot/small")
    ->Arg(1)
    ->Arg(200)
    ->Iterations(20'000)
    ->UseManualTime()
    ->Unit(benchmark::kMicrosecond);
BENCHMARK(RiotSave)
    ->Name("Riot/save")
    ->Arg(10'000)
    ->Iterations(100)
    ->UseManualTime()
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace wits::loadtest
