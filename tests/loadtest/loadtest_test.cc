#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "client_sdk/session_backend.h"
#include "core/base/random.h"
#include "core/pack/pack.h"
#include "loadtest/latencies.h"
#include "loadtest/riot.h"
#include "tests/support/digest.h"
#include "tests/support/game.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/reference.h"

namespace wits::loadtest {
namespace {

using ::testing::IsEmpty;
using ::testing::IsSupersetOf;

TEST(LatenciesTest, QuantilesAreWithinOnePercentAboveTheExactOnes) {
  Random random(7);
  Latencies latencies;
  std::vector<double> times(10'000);
  for (double& ms : times) {
    ms = std::pow(10, 7 * random.Uniform() - 2);
    latencies.Add(ms);
  }
  std::ranges::sort(times);
  for (const size_t percent : {1, 50, 99, 100}) {
    const double exact = times[percent * 100 - 1];
    const double found = latencies.Quantile(static_cast<double>(percent) / 100);
    EXPECT_GE(found, exact);
    EXPECT_LE(found, exact * 1.01);
  }
  EXPECT_EQ(latencies.max(), times.back());
}

TEST(LatenciesTest, NoTimesGiveZero) {
  EXPECT_EQ(Latencies().Quantile(0.5), 0);
}

// What the engine saw and said during a riot.
struct Observed {
  std::set<std::string> states;
  std::set<std::string> jobs;
  std::set<std::string> topics;
  std::vector<Notice> notices;
  size_t spawns = 0;
  size_t decided = 0;  // By the engine's count.
  size_t living = 0;   // By the riot's.
  test::Digest digest;
};

class CountingBackend : public sdk::SessionBackend {
 public:
  CountingBackend(Session session, size_t& decided)
      : SessionBackend(std::move(session)), decided_(decided) {}

 private:
  absl::Status Step(const Tick& tick, Decisions& decisions) override {
    absl::Status status = SessionBackend::Step(tick, decisions);
    decided_ += session().stats().npcs;
    return status;
  }

  size_t& decided_;
};

void Note(const Decisions& decisions, Observed& seen) {
  for (const Order& order : decisions.orders) {
    seen.states.insert(order.state);
    seen.jobs.insert(order.job);
  }
  for (const Line& line : decisions.lines) seen.topics.insert(line.topic);
  for (const Notice& notice : decisions.notices) seen.notices.push_back(notice);
  seen.spawns += decisions.spawns.size();
  seen.digest.Add(decisions);
}

// Plays at 10 Hz. Each answer reaches the game `lag` ticks late.
Observed Play(size_t npcs, int seconds, size_t lag) {
  const auto pack = LoadPackFromDisk(test::SourcePath("examples/riot")).pack;
  Observed seen;
  Client client = sdk::ClientFactory::Make(
      std::make_unique<CountingBackend>(Session(pack, 1), seen.decided));
  Riot riot(client, npcs, 1);
  Decisions decisions;
  const auto receive_all_but = [&](size_t pending) {
    while (client.pending_ticks() > pending &&
           client.Wait(decisions, std::chrono::nanoseconds::max())) {
      Note(decisions, seen);
      riot.Obey(decisions);
    }
  };
  for (int tick = 0; tick < seconds * 10; ++tick) {
    riot.Step(tick / 10.0);
    seen.living += riot.living();
    if (client.Submit(tick / 10.0) != SubmitResult::kQueued) break;
    receive_all_but(lag);
  }
  receive_all_but(0);
  EXPECT_EQ(client.error(), "");
  return seen;
}

TEST(RiotTest, ExercisesThePack) {
  const Observed seen = Play(200, 120, 0);
  EXPECT_THAT(
      seen.states,
      IsSupersetOf({"enter", "act", "idle", "patrol", "detection", "engage",
                    "seek", "search", "cover", "stagger", "melee"}));
  EXPECT_THAT(seen.jobs,
              IsSupersetOf({"move_to", "play_entry", "heal", "take_cover",
                            "follow", "strafe", "hide", "grenade_kamikaze",
                            "use_vehicle", "flank", "pin", "slide_kick"}));
  EXPECT_THAT(seen.topics, IsSupersetOf({"TLK_WOUND", "TLK_DEATH", "TLK_IDLE",
                                         "TLK_ALERT", "TLK_HEAL"}));
  EXPECT_GT(seen.spawns, 10) << "the arena replaces its dead";
}

// Only a deliberate change to Wits's decisions, the pack or the riot may change
// this digest.
TEST(RiotTest, IsDecidedAlikeByEveryCompilerAndInstructionSet) {
  test::OnEachInstructionSet([] {
    EXPECT_EQ(Play(1500, 60, 0).digest.value(), 13495113689729803302U);
  });
}

TEST(RiotTest, CausesNoNoticesAndCountsNpcsAsTheEngineDoes) {
  for (const size_t npcs : {1, 2, 19, 21, 150}) {
    for (const size_t lag : {0, 32}) {
      SCOPED_TRACE(testing::Message() << npcs << " NPCs, lag " << lag);
      const Observed seen = Play(npcs, 240, lag);
      EXPECT_THAT(seen.notices, IsEmpty());
      EXPECT_EQ(seen.living, seen.decided);
      EXPECT_GT(seen.living, npcs * 2400 * 9 / 10);
    }
  }
}

}  // namespace
}  // namespace wits::loadtest
