// Whatever keeps a match's past, any tick of it plays as it was first decided.

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/recording/recorder.h"
#include "server/recording/live_history.h"
#include "server/recording/player.h"
#include "server/recording/recording_file.h"
#include "tests/support/game.h"

namespace wits::test {
namespace {

constexpr double kHz = 10;
constexpr EntityId kGuards = 20;

std::shared_ptr<const Pack> GuardsWhoFleeBelow(int health) {
  return MakePack(Cat(R"(
facts:
  health: number
  mood: symbol
  scares: {type: number, memory: true}
behaviors:
  flee:
    when: health < )",
                      health, R"(
    cooldown: 3s
    params: {scares: {is: scares}, mood: {is: mood}}
    start: {set: {scares: scares + 1}, say: scared}
  patrol: {weight: random()}
rules: {cry: {concept: scared, lines: [Help!, Run!, No!]}}
archetypes: {guard: {behaviors: [flee, patrol]}})"));
}

// A seeded match with packed ticks, ever new names, and now and then a reload.
class HistoryTest : public testing::Test {
 protected:
  ~HistoryTest() override { std::filesystem::remove(path_); }

  void Record() {
    const Pack& pack = *session_.pack();
    recorder_ =
        *Recorder::Create(path_, {{.seed = 5}}, {pack.files(), pack.origin()});
  }
  std::shared_ptr<RecordingFile> Open(bool bookmarks = false) {
    return *RecordingFile::Open(path_, bookmarks);
  }

  void Play(int ticks, LiveHistory* live = nullptr, bool keyframes = true) {
    for (; ticks > 0; --ticks) {
      if (random_.Uniform() < 0.005) Reload();
      const Tick tick = NextTick();
      if (live != nullptr) live->BeforeTick(session_);
      Decisions& decisions = decided_.emplace_back();
      ASSERT_TRUE(session_.Step(tick, decisions).ok());
      if (live != nullptr) live->AfterTick(tick, decisions);
      if (!recorder_) continue;
      ASSERT_TRUE((keyframes ? recorder_->Add(tick, decisions, session_)
                             : recorder_->Add(tick, decisions))
                      .ok());
    }
  }

  void Reload() {
    const auto pack = GuardsWhoFleeBelow(10 + ++reloads_ % 20);
    ASSERT_TRUE(session_.MoveTo(pack).ok());
    if (!recorder_) return;
    ASSERT_TRUE(
        recorder_->Add(RecordedPack{pack->files(), pack->origin()}).ok());
  }

  Tick NextTick() {
    Tick tick{.time = static_cast<double>(decided_.size()) / kHz};
    if (decided_.empty()) tick.names = {"health", "mood"};
    tick.names.push_back(Cat("mood", decided_.size()));
    tick.columns = {{.key = 0}, {.key = 1}};
    for (EntityId id = 1; id <= kGuards; ++id) {
      if (decided_.empty()) tick.entities.push_back({id, "guard"});
      tick.ids.push_back(id);
      tick.columns[0].numbers.push_back(
          static_cast<float>(100 * random_.Uniform()));
      tick.columns[1].symbols.push_back(2 + decided_.size() / id);
    }
    return tick;
  }

  // Plays on to the end, for now.
  void ExpectFaithful(Player& player) {
    while (*player.Next()) {
      ASSERT_TRUE(player.Step().ok());
      ASSERT_EQ(player.decisions(), decided_[player.ticks() - 1]);
      ASSERT_EQ(player.recorded().decisions, player.decisions());
    }
  }

  void ExpectAnyTickFaithful(const std::shared_ptr<History>& history) {
    const TickRange range = *history->Range();
    ASSERT_FALSE(range.empty());
    for (uint64_t tick = range.first; tick <= range.last; ++tick) {
      const Seconds time = decided_[tick - 1].time;
      ASSERT_EQ(*history->TickAt(time), tick);
      ASSERT_EQ(*history->TickAt(time + 0.9 / kHz), tick);
      if (tick != range.first && random_.Uniform() > 0.02) continue;
      absl::StatusOr<Player> player = Player::Before(history, tick);
      ASSERT_TRUE(player.ok()) << player.status();
      EXPECT_EQ(player->ticks(), tick - 1);
      ExpectFaithful(*player);
      EXPECT_EQ(player->ticks(), range.last);
    }
    EXPECT_TRUE(
        absl::IsOutOfRange(history->TickAt(range.first_time - 1).status()));
  }

  const std::string path_ =
      Cat(testing::TempDir(), "history-",
          testing::UnitTest::GetInstance()->current_test_info()->name());
  Random random_{1};
  MovableSession session_ =
      *MovableSession::Open(GuardsWhoFleeBelow(10), {.seed = 5}, {});
  std::optional<Recorder> recorder_;
  std::vector<Decisions> decided_;
  int reloads_ = 0;
};

TEST_F(HistoryTest, AFilePlaysFromAnyTickWithLittleToCatchUp) {
  Record();
  Play(700);
  ASSERT_GT(reloads_, 1);
  const auto file = Open();
  ExpectAnyTickFaithful(file);
  for (uint64_t tick = 1; tick <= 700; tick += 50) {
    EXPECT_LE(tick - file->BookmarkBefore(tick)->ticks, kTicksPerKeyframe);
  }
}

TEST_F(HistoryTest, AFileWithNoKeyframesGainsBookmarksOnceItIsPlayed) {
  Record();
  Play(700, nullptr, /*keyframes=*/false);
  const auto file = Open(/*bookmarks=*/true);
  EXPECT_EQ(file->BookmarkBefore(700)->ticks, 0);
  ExpectAnyTickFaithful(file);
  EXPECT_EQ(file->BookmarkBefore(700)->ticks, 640);
}

TEST_F(HistoryTest, APlayerFollowsAGrowingFileUntilItIsReplaced) {
  Record();
  const auto file = Open();
  Player player = *Player::Before(file, 1);
  for (int round = 0; round < 10; ++round) {
    Play(33);
    EXPECT_EQ(file->Range()->last, decided_.size());
    ExpectFaithful(player);
    EXPECT_EQ(player.ticks(), decided_.size());
  }
  EXPECT_FALSE(file->replaced());
  Record();
  EXPECT_TRUE(file->replaced());
  ExpectAnyTickFaithful(file);
}

TEST_F(HistoryTest, AJumpIsFollowed) {
  Record();
  Play(20);
  session_ = *MovableSession::Open(session_.pack(),
                                   {.seed = 6, .names = session_.names()}, {});
  Decisions unrecorded;
  ASSERT_TRUE(session_.Step({.entities = {{1, "guard"}}}, unrecorded).ok());
  ASSERT_TRUE(recorder_->Add(Keyframe{session_.Save(), /*jump=*/true}).ok());
  Play(50);
  ExpectAnyTickFaithful(Open());
}

TEST_F(HistoryTest, ALiveMatchKeepsItsLastMinuteAndLittleMore) {
  HistoryBudget budget({});
  const auto live = std::make_shared<LiveHistory>(budget, Limits());
  EXPECT_TRUE(live->Range()->empty());
  Play(601, live.get());
  Player follower = *Player::Before(live, 602);
  for (int round = 0; round < 30; ++round) {
    Play(31, live.get());
    const TickRange range = *live->Range();
    EXPECT_GE(range.last_time - range.first_time, 60 - 1e-9);
    EXPECT_LE(range.last - range.first, 600 + 2 * kTicksPerKeyframe);
    ExpectFaithful(follower);
    EXPECT_EQ(follower.ticks(), decided_.size());
  }
  ExpectAnyTickFaithful(live);
  EXPECT_TRUE(absl::IsOutOfRange(Player::Before(live, 1).status()));
}

TEST_F(HistoryTest, WhatFitsInASmallBudgetIsStillFaithful) {
  for (const size_t bytes : {200'000, 60'000}) {
    HistoryBudget budget({.bytes = bytes});
    decided_.clear();
    session_ = *MovableSession::Open(GuardsWhoFleeBelow(10), {}, {});
    const auto live = std::make_shared<LiveHistory>(budget, Limits());
    for (int tick = 0; tick < 500; ++tick) {
      Play(1, live.get());
      ASSERT_LE(budget.used(), bytes);
    }
    EXPECT_GT(live->Range()->last, 500 - 2 * kTicksPerKeyframe);
    ExpectAnyTickFaithful(live);
  }
}

TEST_F(HistoryTest, AnIdleMatchGivesWayToANewOneAndAnEndedOneFreesAll) {
  constexpr size_t kBytes = 500'000;
  HistoryBudget budget({.bytes = kBytes});
  {
    LiveHistory idle(budget, {});
    Play(600, &idle);
    ASSERT_GT(budget.used(), kBytes / 2);
    LiveHistory busy(budget, {});
    for (int tick = 0; tick < 600; ++tick) {
      Play(1, &busy);
      ASSERT_LE(budget.used(), kBytes);
    }
    EXPECT_FALSE(busy.Range()->empty());
  }
  EXPECT_EQ(budget.used(), 0);
}

TEST_F(HistoryTest, NoSecondsKeepNothing) {
  HistoryBudget budget({.seconds = 0});
  LiveHistory live(budget, {});
  Play(10, &live);
  EXPECT_TRUE(live.Range()->empty());
  EXPECT_EQ(budget.used(), 0);
}

}  // namespace
}  // namespace wits::test
