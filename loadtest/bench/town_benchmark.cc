// The engine's CPU time for one tick of examples/town, with no network.
#include <chrono>
#include <memory>
#include <utility>

#include "benchmark/benchmark.h"
#include "examples/town/game/game.h"

#include "core/pack/pack.h"
#include "loadtest/bench/timed_backend.h"

namespace wits::loadtest {
namespace {

constexpr double kHz = 60;
constexpr int kTimedTicks = 1200;

// The morning passes in long ticks. What is timed is the rush to lunch, when
// most people walk, buy or chat.
constexpr double kMorningHz = 1;
constexpr double kLunchSeconds =
    (12.5 - town::kFirstHour) * town::kSecondsInHour;

void TownStep(benchmark::State& state) {
  const auto pack = LoadPackFromDisk(WITS_SOURCE_DIR "/examples/town").pack;
  if (pack == nullptr) return state.SkipWithError("cannot load examples/town");
  auto owned_backend = std::make_unique<TimedBackend>(Session(pack, 1));
  const TimedBackend& backend = *owned_backend;
  Client client = sdk::ClientFactory::Make(std::move(owned_backend));
  town::Game game(client, static_cast<int>(state.range(0)) / town::kVillagers);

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
  while (time < kLunchSeconds - 5) play(kMorningHz);
  while (time < kLunchSeconds) play(kHz);
  while (state.KeepRunning()) {
    if (!play(kHz)) return state.SkipWithError(client.error().c_str());
    state.SetIterationTime(backend.seconds());
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

BENCHMARK(TownStep)
    ->Name("Town/step")
    ->Arg(1'000)
    ->Arg(10'000)
    ->Iterations(kTimedTicks)
    ->UseManualTime()
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace wits::loadtest
