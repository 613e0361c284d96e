// What it costs to keep a match's past, and to explain a moment of it. Times
// are CPU times, and each ratio comes from one run of the load test's game.

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "benchmark/benchmark.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/recording/recorder.h"
#include "loadtest/bench/timed_match.h"
#include "loadtest/riot.h"
#include "server/recording/live_history.h"
#include "server/recording/player.h"
#include "server/recording/recording_file.h"

namespace wits::loadtest {
namespace {

constexpr double kHz = 30;
constexpr double kMegabyte = 1 << 20;
constexpr uint64_t kSeed = 1;

using Stepper = std::function<absl::Status(const Tick&, Decisions&)>;

class SteppedBackend : public sdk::SessionBackend {
 public:
  SteppedBackend(std::shared_ptr<const Pack> pack, Stepper step)
      : SessionBackend(Session(std::move(pack), kSeed)),
        step_(std::move(step)) {}

 private:
  absl::Status Step(const Tick& tick, Decisions& decisions) override {
    return step_(tick, decisions);
  }

  Stepper step_;
};

std::shared_ptr<const Pack> RiotPack() {
  return LoadPackFromDisk(WITS_SOURCE_DIR "/examples/riot").pack;
}

absl::Status PlayRiot(size_t npcs, Seconds length, Stepper step) {
  Client client = sdk::ClientFactory::Make(
      std::make_unique<SteppedBackend>(RiotPack(), std::move(step)));
  Riot riot(client, npcs, kSeed);
  Decisions decisions;
  for (int tick = 1; tick <= length * kHz; ++tick) {
    riot.Step(tick / kHz);
    if (client.Submit(tick / kHz) != SubmitResult::kQueued ||
        !client.Wait(decisions, std::chrono::nanoseconds::max())) {
      return absl::InternalError(client.error());
    }
    riot.Obey(decisions);
  }
  return absl::OkStatus();
}

void Fail(benchmark::State& state, const absl::Status& status) {
  state.SkipWithError(status.ToString().c_str());
}

// `share` is the history's time over the engine's alone. A server's match also
// pays for gRPC, so there it is less.
void HistoryCost(benchmark::State& state) {
  constexpr Seconds kLength = 90;
  HistoryBudget budget({});
  LiveHistory history(budget, {});
  MovableSession session = *MovableSession::Open(RiotPack(), {kSeed}, {});
  double deciding = 0;
  double keeping = 0;
  const Stepper step = [&](const Tick& tick, Decisions& decisions) {
    const double start = ThreadCpuSeconds();
    history.BeforeTick(session);
    const double before = ThreadCpuSeconds();
    absl::Status status = session.Step(tick, decisions);
    const double after = ThreadCpuSeconds();
    history.AfterTick(tick, decisions);
    deciding += after - before;
    keeping += (before - start) + (ThreadCpuSeconds() - after);
    return status;
  };
  while (state.KeepRunning()) {
    const absl::Status status = PlayRiot(state.range(0), kLength, step);
    if (!status.ok()) return Fail(state, status);
    state.SetIterationTime(keeping / (kLength * kHz));
  }
  const TickRange range = *history.Range();
  state.counters["share"] = keeping / deciding;
  state.counters["seconds_kept"] = range.last_time - range.first_time;
  state.counters["MB"] = static_cast<double>(budget.used()) / kMegabyte;
}

absl::Status RecordRiot(const std::string& path, size_t npcs, Seconds length) {
  MovableSession session = *MovableSession::Open(RiotPack(), {kSeed}, {});
  const Pack& pack = *session.pack();
  absl::StatusOr<Recorder> recorder =
      Recorder::Create(path, {{kSeed}}, {pack.files(), pack.origin()});
  if (!recorder.ok()) return recorder.status();
  return PlayRiot(npcs, length, [&](const Tick& tick, Decisions& decisions) {
    const absl::Status status = session.Step(tick, decisions);
    return status.ok() ? recorder->Add(tick, decisions, session) : status;
  });
}

absl::Status ReplayWhole(const std::string& path) {
  const auto file = RecordingFile::Open(path);
  if (!file.ok()) return file.status();
  absl::StatusOr<Player> player = Player::Before(*file, 1);
  absl::Status status = player.status();
  while (status.ok() && player->Next().value_or(false)) status = player->Step();
  return status;
}

// All that `wits explain` does, from opening the file. Raises `bytes` to the
// memory in use.
absl::Status ExplainAt(const std::string& path, Seconds time, double& bytes) {
  const auto file = RecordingFile::Open(path);
  if (!file.ok()) return file.status();
  const absl::StatusOr<uint64_t> tick = (*file)->TickAt(time);
  if (!tick.ok()) return tick.status();
  absl::StatusOr<Player> player = Player::Before(*file, *tick);
  if (!player.ok()) return player.status();
  if (const auto next = player->Next(); !next.ok()) return next.status();
  const std::vector<EntitySummary> all = player->session().session().View();
  const auto npc = std::ranges::max_element(all, {}, &EntitySummary::option);
  const SavedTick saved = player->SaveTick();
  bytes = std::max(bytes, BytesInUse());
  return Explain(saved, {.id = npc->id}).status();
}

// The time is the longest for 40 moments of a recording of 1,000 NPCs. Half of
// them are the last before a keyframe, which have the most to play.
void ExplainMoment(benchmark::State& state) {
  const auto length = static_cast<Seconds>(60 * state.range(0));
  const std::string path = std::filesystem::temp_directory_path() /
                           Cat("wits-bench-", getpid(), ".witsrec");
  absl::Status status = RecordRiot(path, 1'000, length);
  const auto timed = [&status](const auto& work) {
    const double start = ThreadCpuSeconds();
    if (status.ok()) status = work();
    return ThreadCpuSeconds() - start;
  };
  const double whole = timed([&] { return ReplayWhole(path); });
  const double bytes_before = BytesInUse();
  double bytes = bytes_before;
  double longest = 0;
  while (state.KeepRunning()) {
    Random random(kSeed);
    for (int moment = 0; moment < 40; ++moment) {
      uint64_t tick =
          kTicksPerKeyframe +
          random.Below(static_cast<size_t>(length * kHz) - kTicksPerKeyframe);
      if (moment % 2 == 0) tick -= tick % kTicksPerKeyframe;
      const Seconds time = static_cast<double>(tick) / kHz;
      longest = std::max(longest,
                         timed([&] { return ExplainAt(path, time, bytes); }));
    }
    state.SetIterationTime(longest);
  }
  std::error_code ignored;
  state.counters["file_MB"] =
      static_cast<double>(std::filesystem::file_size(path, ignored)) /
      kMegabyte;
  std::filesystem::remove(path, ignored);
  if (!status.ok()) return Fail(state, status);
  state.counters["replay_seconds"] = whole;
  state.counters["replay_over_this"] = whole / longest;
  state.counters["MB"] = (bytes - bytes_before) / kMegabyte;
}

BENCHMARK(HistoryCost)
    ->Name("History/tick")
    ->Arg(50)
    ->Arg(1'000)
    ->Arg(10'000)
    ->Iterations(1)
    ->UseManualTime()
    ->Unit(benchmark::kMicrosecond);
BENCHMARK(ExplainMoment)
    ->Name("Recording/explain/minutes")
    ->Arg(3)
    ->Arg(30)
    ->Iterations(1)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace wits::loadtest
