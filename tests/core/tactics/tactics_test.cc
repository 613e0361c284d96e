#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "tests/support/game.h"
#include "tests/support/statistics.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;

// An `npc` whose sheet holds the one tactic `a`.
std::string Lone(std::string_view tactic) {
  return Cat("facts: {p: bool, q: bool, r: bool, n: number, seen: entities}\n",
             "archetypes: {npc: {tactics: {a: 1}}, player: {}}\n",
             "tactics:\n  a: ", tactic);
}

Tally FirstOrdersOf(Game& game, const std::string& archetype) {
  for (EntityId id = 1; id <= 6000; ++id) game.Remove(id).Add(id, archetype);
  Tally tally;
  for (const Order& order : game.Step().orders) {
    ++tally[order.job + order.modifier];
  }
  return tally;
}

TEST(TacticTest, NeedsItsConditionAndAnyOneTrigger) {
  Game game(Lone("{when: p, triggers: [q, r]}"));
  game.Add(1, "npc", {{"p", true}}).Add(2, "npc", {{"q", true}, {"r", true}});
  game.Add(3, "npc", {{"p", true}, {"q", true}});
  game.Add(4, "npc", {{"p", true}, {"r", true}});
  EXPECT_EQ(game.Play(), "3 a, 4 a");
}

TEST(TacticTest, RunsOnAfterItsConditionAndTriggersHavePassed) {
  Game game(Lone("{when: p, triggers: [q]}"));
  game.Add(1, "npc", {{"p", true}, {"q", true}}).Step();
  EXPECT_EQ(game.Set(1, {{"p", false}, {"q", false}}).Play(), "");
  EXPECT_EQ(game.Finish(1).Play(), "1 stop");
}

constexpr std::string_view kSheets = R"(
tactics: {a: {}, b: {}, c: {rank: 2}, d: {rank: 3}, e: {}, f: {when: false}}
archetypes:
  thug: {rank: 1, tactics: {a: 3, b: 1, c: 2, f: 9}}
  soldier: {extends: thug, rank: 2, tactics: {b: 0, d: 5}})";

TEST(TacticTest, IsDrawnByTheSheetsWeightsWithinTheArchetypesRank) {
  Game game(kSheets);
  EXPECT_TRUE(
      FollowsWeights(FirstOrdersOf(game, "thug"), {{"a", 3}, {"b", 1}}));
  EXPECT_TRUE(
      FollowsWeights(FirstOrdersOf(game, "soldier"), {{"a", 3}, {"c", 2}}));
}

TEST(TacticTest, IsNotDrawnAgainWhileItRuns) {
  Game game(kSheets);
  FirstOrdersOf(game, "thug");
  EXPECT_EQ(game.Play(), "");
}

TEST(TacticTest, HavingManyTargetsDoesNotMakeItLikelier) {
  Game game(R"(
tactics: {a: {targets: {archetype: player}}, b: {}}
archetypes: {npc: {tactics: {a: 1, b: 1}}, player: {}})");
  for (EntityId id = 9001; id <= 9010; ++id) game.Add(id, "player");
  EXPECT_TRUE(FollowsWeights(FirstOrdersOf(game, "npc"), {{"a", 1}, {"b", 1}}));
}

TEST(TacticTest, ALoserDrawsAmongTheRestByTheirWeights) {
  Game game(R"(
tactics: {a: {targets: {archetype: player}, claim: 1}, b: {}, c: {}}
archetypes: {npc: {tactics: {a: 10, b: 1, c: 3}}, player: {}})");
  game.Add(9001, "player");
  Tally tally = FirstOrdersOf(game, "npc");
  EXPECT_EQ(tally.extract("a").mapped(), 1);
  EXPECT_TRUE(FollowsWeights(tally, {{"b", 1}, {"c", 3}}));
}

TEST(TacticTest, ItsTargetIsTheHighestPickOrElseTheNearest) {
  const auto target_of = [](std::string_view tactic) {
    Game game(Lone(tactic));
    game.Add(2, "player", {{"x", 30}, {"n", -5}, {"p", true}});
    game.Add(3, "player", {{"x", 10}, {"n", -9}});
    game.Add(4, "player", {{"x", 50}, {"n", -1}});
    game.Add(1, "npc", {{"seen", Ids{2, 3, 4}}}).Step();
    return game.OrderOf(1).target;
  };
  EXPECT_EQ(target_of("{targets: seen}"), 3);
  EXPECT_EQ(target_of("{targets: seen, pick: target.n}"), 4);
  EXPECT_EQ(target_of("{targets: seen, triggers: [target.p]}"), 2);
  EXPECT_EQ(target_of("{targets: seen, pick: target.n, max_targets: 2}"), 2);
}

TEST(ModifierTest, IsDrawnByWeightAmongTheEligible) {
  Game game(Lone("{modifiers: {x: {weight: 3}, y: {}, z: {when: p}}}"));
  EXPECT_TRUE(
      FollowsWeights(FirstOrdersOf(game, "npc"), {{"ax", 3}, {"ay", 1}}));
  EXPECT_EQ(game.Play(), "");
}

TEST(ModifierTest, IsDrawnAgainWhenItsConditionFailsAndKeepsTheOrdersNumber) {
  Game game(Lone("{modifiers: {fire: {when: n > 0}, reload: {when: p}}}"));
  EXPECT_EQ(game.Add(1, "npc", {{"n", 1}}).Play(), "1 a+fire");
  const uint32_t number = game.OrderOf(1).order;
  EXPECT_EQ(game.Set(1, {{"p", true}}).Play(), "");
  EXPECT_EQ(game.Set(1, {{"n", 0}}).Play(), "1 a+reload");
  EXPECT_EQ(game.Set(1, {{"p", false}}).Play(), "1 a");
  EXPECT_EQ(game.OrderOf(1).order, number);
}

constexpr std::string_view kRollThenFire =
    "{cooldown: 99s, modifiers: {fire: {after: true}}}";

TEST(ModifierTest, OneMarkedAfterIsANewOrderOnceTheMoveIsDone) {
  Game game(Lone(kRollThenFire));
  EXPECT_EQ(game.Add(1, "npc").Play(), "1 a");
  const uint32_t move = game.OrderOf(1).order;
  EXPECT_EQ(game.Reload().Finish(1).Play(), "1 a+fire");
  EXPECT_NE(game.OrderOf(1).order, move);
  EXPECT_EQ(game.Reload().Finish(1).Play(), "1 stop");
}

TEST(ModifierTest, NothingComesAfterAFailedMove) {
  Game game(Lone(kRollThenFire));
  game.Add(1, "npc").Step();
  EXPECT_EQ(game.Fail(1).Play(), "1 stop");
}

TEST(TacticTest, AMisspeltNameOnASheetIsALoadError) {
  EXPECT_THAT(
      Check("tactics: {strafe: {}}\n"
            "archetypes: {npc: {tactics: {strafs: 1}}}"),
      HasSubstr(
          "2:30: error: unknown tactic 'strafs'; did you mean 'strafe'?"));
}

}  // namespace
}  // namespace wits::test
