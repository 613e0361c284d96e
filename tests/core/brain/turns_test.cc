#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "tests/support/game.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

constexpr EntityId kNpcs = 1000;

constexpr std::string_view kSlowThinkers = R"(
world: {alarm: bool, over: bool}
behaviors:
  patrol: {until: world.over}
  fight: {when: world.alarm, weight: 2}
  lead: {weight: 9, limit: 1}
  rest: {weight: 0.1}
archetypes:
  slow: {every: 1s, behaviors: [patrol, fight, rest]}
  heir: {extends: slow}
  quick: {extends: slow, every: 0}
  officer: {every: 1s, behaviors: [lead, rest]}
)";

Game Patrolling(const std::string& archetype, Seconds start = 0) {
  Game game(kSlowThinkers);
  for (EntityId id = 1; id <= kNpcs; ++id) game.Add(id, archetype, {}, "all");
  game.Step();
  game.Step(start);
  return game;
}

TEST(TurnsTest, EachBusyNpcChoosesOnceAPeriodAndTheTicksShareThem) {
  for (const Seconds start : {0.0, 0.37, 1e6}) {
    Game game = Patrolling("heir", start);
    game.SetWorld({{"alarm", true}});
    size_t changed = 0;
    for (int tick = 0; tick < 8; ++tick) {
      const size_t orders = game.Reload().Step(0.125).orders.size();
      EXPECT_NEAR(static_cast<double>(orders), kNpcs / 8.0, 45);
      changed += orders;
    }
    EXPECT_EQ(changed, kNpcs);
    EXPECT_THAT(game.Step(0.125).orders, IsEmpty());
  }
}

TEST(TurnsTest, ZeroOrATickLongerThanThePeriodIsEveryonesTurn) {
  EXPECT_THAT(Patrolling("quick").SetWorld({{"alarm", true}}).Step(0.01).orders,
              SizeIs(kNpcs));
  EXPECT_THAT(Patrolling("slow").SetWorld({{"alarm", true}}).Step(1).orders,
              SizeIs(kNpcs));
}

TEST(TurnsTest, AnNpcWhoseOptionEndsDoesNotWait) {
  Game game = Patrolling("slow");
  EXPECT_EQ(game.Finish(7).Play(0), "7 patrol");
  EXPECT_THAT(game.SetWorld({{"over", true}}).Step(0).orders, SizeIs(kNpcs));
}

TEST(TurnsTest, ItKeepsItsPlaceBetweenTurns) {
  Game game = Patrolling("officer");
  EXPECT_EQ(game.OrderOf(1).job, "lead");
  for (int tick = 0; tick < 30; ++tick) EXPECT_EQ(game.Play(0.1), "");
}

TEST(TurnsTest, ANegativePeriodIsAnError) {
  EXPECT_THAT(Check("archetypes: {slow: {every: -1s}}"),
              HasSubstr("pack.yaml:1:28: error"));
}

}  // namespace
}  // namespace wits::test
