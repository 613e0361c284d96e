#ifndef WITS_LOADTEST_BENCH_TIMED_MATCH_H_
#define WITS_LOADTEST_BENCH_TIMED_MATCH_H_

#include <chrono>
#include <ctime>
#include <memory>
#include <utility>

#include "benchmark/benchmark.h"

#include "client_sdk/session_backend.h"
#include "loadtest/bench/heap.h"
#include "wits/client.h"

namespace wits::loadtest {

inline double ThreadCpuSeconds() {
  timespec now = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) +
         static_cast<double>(now.tv_nsec) / 1e9;
}

// Plays a session, and measures the CPU time of its step alone.
class TimedBackend : public sdk::SessionBackend {
 public:
  using SessionBackend::session;
  using SessionBackend::SessionBackend;

  // Of the tick that was last answered.
  double seconds() const { return seconds_; }

 private:
  absl::Status Step(const Tick& tick, Decisions& decisions) override {
    const double start = ThreadCpuSeconds();
    absl::Status status = SessionBackend::Step(tick, decisions);
    seconds_ = ThreadCpuSeconds() - start;
    return status;
  }

  double seconds_ = 0;
};

// A match that a benchmark plays. A `Game` has Step(time) and Obey(decisions).
class TimedMatch {
 public:
  static constexpr double kHz = 60;
  static constexpr int kTimedTicks = 1200;

  explicit TimedMatch(std::shared_ptr<const Pack> pack) {
    auto backend = std::make_unique<TimedBackend>(Session(std::move(pack), 1));
    backend_ = backend.get();
    client_ =
        std::make_unique<Client>(sdk::ClientFactory::Make(std::move(backend)));
  }

  Client& client() { return *client_; }
  const TimedBackend& backend() const { return *backend_; }

  template <typename Game>
  void PlayUntil(double time, double hz, Game& game) {
    while (time_ < time) Play(hz, game);
  }

  // Times each tick. Then it ends the match, to count the memory that the
  // session and its client held.
  template <typename Game>
  void Measure(Game& game, benchmark::State& state) {
    while (state.KeepRunning()) {
      if (!Play(kHz, game))
        return state.SkipWithError(client_->error().c_str());
      state.SetIterationTime(backend_->seconds());
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
    const double before = BytesInUse();
    client_.reset();
    state.counters["MB"] = (before - BytesInUse()) / (1 << 20);
  }

  // One tick. False if the match has ended.
  template <typename Game>
  bool Play(double hz, Game& game) {
    time_ += 1 / hz;
    game.Step(time_);
    if (client_->Submit(time_) != SubmitResult::kQueued ||
        !client_->Wait(decisions_, std::chrono::nanoseconds::max())) {
      return false;
    }
    game.Obey(decisions_);
    return true;
  }

 private:
  const TimedBackend* backend_;
  std::unique_ptr<Client> client_;
  Decisions decisions_;
  double time_ = 0;
};

// For BENCHMARK's Apply.
inline void AtTwoSizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(1'000)
      ->Arg(10'000)
      ->Iterations(TimedMatch::kTimedTicks)
      ->UseManualTime()
      ->Unit(benchmark::kMicrosecond);
}

}  // namespace wits::loadtest

#endif  // WITS_LOADTEST_BENCH_TIMED_MATCH_H_
