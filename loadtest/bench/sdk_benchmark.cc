// What a tick of 10,000 NPCs with 8 changed facts each costs the game's thread
// in an embedded match (the CPU column), and that plus the packing (the Time
// column), which a remote match does in Submit.
#include <chrono>
#include <memory>
#include <vector>

#include "benchmark/benchmark.h"

#include "client_sdk/backend.h"
#include "core/base/text.h"
#include "wits/client.h"

namespace wits {
namespace {

constexpr EntityId kNpcs = 10'000;
constexpr int kFacts = 8;

class EmptyAnswers : public sdk::Backend {
 public:
  void Open(const MatchOptions& /*match*/, sdk::Mailbox& mailbox) override {
    mailbox_ = &mailbox;
  }
  void Send(const Tick& /*tick*/) override { mailbox_->Deliver(decisions_); }
  void RequestCheckpoint() override {}

 private:
  sdk::Mailbox* mailbox_ = nullptr;
  Decisions decisions_;
};

void SdkTick(benchmark::State& state) {
  Client client = sdk::ClientFactory::Make(std::make_unique<EmptyAnswers>(), {},
                                           sdk::Caller::kWorker);
  std::vector<Fact> facts(kFacts);
  for (int i = 0; i < kFacts; ++i) facts[i] = client.FactNamed(Cat("f", i));
  Decisions decisions;
  float time = 0;
  while (state.KeepRunning()) {
    for (EntityId id = 1; id <= kNpcs; ++id) {
      for (const Fact fact : facts) client.SetNumber(id, fact, time);
    }
    if (client.Submit(++time) != SubmitResult::kQueued ||
        !client.Wait(decisions, std::chrono::nanoseconds::max())) {
      return state.SkipWithError(client.error().c_str());
    }
  }
  state.counters["game_thread_per_fact"] = benchmark::Counter(
      kNpcs * kFacts, benchmark::Counter::kIsIterationInvariantRate |
                          benchmark::Counter::kInvert);
}

BENCHMARK(SdkTick)->Name("Sdk/tick")->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace wits
