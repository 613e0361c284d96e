#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "tests/support/game.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;

// An `npc` has the behaviors `a` and `b`.
std::string Pair(std::string_view a, std::string_view b = "{weight: 0}") {
  return Cat("facts: {p: number, q: number, enemy: entity, seen: entities}\n",
             "archetypes: {npc: {behaviors: [a, b]}, player: {}}\n",
             "behaviors:\n  a: ", a, "\n  b: ", b);
}

float ScoreOf(std::string_view behavior, double p) {
  Game game(Pair(behavior));
  game.Add(1, "npc", {{"p", p}}).Step();
  return game.OrderOf(1).score;
}

TEST(BehaviorTest, TheScoreIsTheWeightTimesTheCompensatedConsiderations) {
  EXPECT_EQ(ScoreOf("{weight: 3}", 0), 3);
  EXPECT_EQ(ScoreOf("{weight: 3, considerations: [{input: p}]}", 0.5), 1.5);
  EXPECT_NEAR(ScoreOf("{considerations: [{input: p}, {input: p}, {input: p}, "
                      "{input: p}, {input: p}]}",
                      0.5),
              0.16807, 1e-6);
}

TEST(BehaviorTest, AnInputIsClampedToItsRangeOrWrappedAndScaled) {
  const std::string clamped = "{considerations: [{input: p, range: [10, 30]}]}";
  EXPECT_FLOAT_EQ(ScoreOf(clamped, 15), 0.25);
  EXPECT_FLOAT_EQ(ScoreOf(clamped, 99), 1);
  EXPECT_EQ(ScoreOf(clamped, -5), 0);
  const std::string wrapped =
      "{considerations: [{input: p, range: [10, 30], wrap: true}]}";
  EXPECT_NEAR(ScoreOf(wrapped, 55), 0.25, 1e-6);
  EXPECT_NEAR(ScoreOf(wrapped, 5), 0.75, 1e-6);
}

TEST(BehaviorTest, EqualBoundsAreALoadError) {
  EXPECT_THAT(Check(Pair("{considerations: [{input: p, range: [2, 2]}]}")),
              HasSubstr("error"));
}

TEST(BehaviorTest, AnUnknownInputScoresZeroWhateverTheCurve) {
  for (const char* curve : {"constant", "inverse_linear", "runtime", "logit",
                            "inverse_logistic", "inverse_bell", "sine"}) {
    EXPECT_EQ(
        ScoreOf(Cat("{considerations: [{input: enemy.p, curve: ", curve, "}]}"),
                0),
        0)
        << curve;
  }
}

TEST(BehaviorTest, ZeroNeverWins) {
  Game game(Pair("{considerations: [{input: p}]}"));
  EXPECT_EQ(game.Add(1, "npc").Play(), "");
  EXPECT_EQ(game.Set(1, {{"p", 0.001}}).Play(), "1 a");
  EXPECT_EQ(game.Set(1, {{"p", 0}}).Play(), "1 stop");
  EXPECT_EQ(game.Play(), "");
}

TEST(BehaviorTest, MomentumKeepsTheRunningOneAndStaysOutOfTheScore) {
  Game game(Pair("{considerations: [{input: p}]}",
                 "{momentum: 1, considerations: [{input: q}]}"));
  EXPECT_EQ(game.Add(1, "npc", {{"p", 0.5}, {"q", 0.4}}).Play(), "1 a");
  EXPECT_EQ(game.Set(1, {{"q", 0.62}}).Play(), "");
  EXPECT_EQ(game.Set(1, {{"q", 0.63}}).Play(), "1 b");
  EXPECT_FLOAT_EQ(game.OrderOf(1).score, 0.63F);
  EXPECT_EQ(game.Set(1, {{"p", 0.64}}).Play(), "1 a");
}

TEST(BehaviorTest, MomentumBelongsToTheRunningTargetAlone) {
  Game game(Pair("{targets: seen, considerations: [{input: target.p}]}"));
  game.Add(2, "player", {{"p", 0.5}}).Add(3, "player", {{"p", 0.4}});
  EXPECT_EQ(game.Add(1, "npc", {{"seen", Ids{2, 3}}}).Play(), "1 a 2");
  EXPECT_EQ(game.Set(3, {{"p", 0.6}}).Play(), "");
  EXPECT_EQ(game.Set(3, {{"p", 0.7}}).Play(), "1 a 3");
}

TEST(BehaviorTest, ATieGoesToTheFirstWrittenAndThenTheLowestTarget) {
  Game game(Pair("{targets: seen}", "{targets: enemy}"));
  game.Add(9, "player").Add(5, "player", {{"x", 99}}).Add(2, "player");
  game.Add(1, "npc", {{"seen", Ids{9, 5}}, {"enemy", 2}});
  EXPECT_EQ(game.Play(), "1 a 5");
}

TEST(BehaviorTest, WhenIsAskedOfEachTargetEveryTick) {
  Game game(Pair("{targets: group, when: p > 0 and target.q > 0}"));
  game.Add(2, "player", {}, "g").Add(3, "player", {{"q", 1}}, "g");
  EXPECT_EQ(game.Add(1, "npc", {{"p", 1}, {"q", 1}}, "g").Play(), "1 a 3");
  EXPECT_EQ(game.Set(2, {{"q", 1}}).Set(3, {{"q", 0}}).Play(), "1 a 2");
  EXPECT_EQ(game.Set(1, {{"p", 0}}).Play(), "1 stop");
}

TEST(BehaviorTest, ASearchLeavesOutTheNpcItselfUnlessAsked) {
  EXPECT_EQ(Game(Pair("{targets: {}}")).Add(1, "npc").Play(), "");
  EXPECT_EQ(Game(Pair("{targets: {self: true}}")).Add(1, "npc").Play(),
            "1 a 1");
}

TEST(BehaviorTest, AMedicHealsTheAllyWhoIsLosingHealthFastest) {
  Game game(Pair(R"(
    job: heal
    targets: group
    considerations:
      - {input: target.p, range: [0, 100], curve: inverse_linear}
      - {input: '-rate(target.p, 2s)', range: [0, 20]})"));
  game.Add(1, "npc", {}, "g");
  game.Add(2, "player", {{"p", 52}}, "g").Add(3, "player", {{"p", 90}}, "g");
  EXPECT_EQ(game.Play(), "");
  EXPECT_EQ(game.Set(2, {{"p", 50}}).Set(3, {{"p", 55}}).Play(), "1 heal 3");
}

}  // namespace
}  // namespace wits::test
