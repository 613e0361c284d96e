#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "tests/support/probe.h"
#include "tests/support/statistics.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;
using Cases = std::vector<std::pair<std::string, std::string>>;

constexpr std::string_view kFacts = R"(
constants: {reach: 300}
world: {alarm: bool, hero: entity}
facts:
  health: number
  armed: bool
  weapon: {values: [pistol, smg]}
  mood: symbol
  enemy: entity
  friend: entity
  seen: entities)";

// NPC 1 has an enemy, whose enemy it is in turn, and no friend.
void ExpectValues(const Cases& cases) {
  for (const auto& [expression, value] : cases) {
    Probe game(kFacts, {expression});
    game.SetWorld({{"alarm", true}, {"hero", 2}});
    game.Add(1, "npc",
             {{"health", 40},
              {"weapon", "smg"},
              {"mood", "Calm"},
              {"enemy", 2},
              {"seen", Ids{2}}});
    game.Add(2, "player",
             {{"health", 90},
              {"mood", "CALM"},
              {"enemy", 1},
              {"x", 2},
              {"y", -3},
              {"z", 6}});
    EXPECT_EQ(game.Look(), value) << expression;
  }
}

TEST(LanguageTest, OperatorsBindAsInMathematics) {
  ExpectValues({{"2 + health * 2", "82"},
                {"(2 + health) * 2", "84"},
                {"health - 10 - 5", "25"},
                {"health / 4 / 2", "5"},
                {"-health + 1", "-39"},
                {"2 - -health", "42"},
                {"true or true and false", "true"},
                {"not armed and armed", "false"},
                {"not health == 41", "true"},
                {"health + 1 > 40 AND Not armed", "true"}});
}

TEST(LanguageTest, NumbersMayBeTimesOrConstants) {
  ExpectValues(
      {{"2s + 500ms", "2.5"}, {"1e2 + .5", "100.5"}, {"reach", "300"}});
}

TEST(LanguageTest, DivisionByZeroGivesZero) {
  ExpectValues({{"1 / 0", "0"}, {"health / x", "0"}, {"x / x", "0"}});
}

TEST(LanguageTest, SymbolsCompareWithoutCase) {
  ExpectValues({{"mood == 'calm'", "true"},
                {"mood == enemy.mood", "true"},
                {"enemy.weapon == ''", "true"},
                {"weapon in ['pistol', 'SMG']", "true"},
                {"weapon not in ['pistol']", "true"},
                {"if(armed, 'pistol', weapon)", "smg"}});
}

TEST(LanguageTest, FactsAreReadThroughEntities) {
  ExpectValues({{"enemy.health", "90"},
                {"enemy.enemy.health", "40"},
                {"enemy.enemy == self", "true"},
                {"world.hero.health", "90"},
                {"world.alarm", "true"},
                {"enemy.distance", "7"},
                {"distance(world.hero, self)", "7"},
                {"if(exists(friend), friend, enemy).health", "90"},
                {"enemy in seen", "true"},
                {"count(seen, other.distance > 7)", "0"}});
}

TEST(LanguageTest, AnyComparisonWithAnUnknownValueIsFalse) {
  ExpectValues({{"friend.health < 50", "false"},
                {"friend.health >= 50", "false"},
                {"friend.health != 50", "false"},
                {"friend.health * 0 == 0", "false"},
                {"friend.health / 0 == 0", "false"},
                {"min(friend.distance, 1) <= 1", "false"},
                {"friend.weapon != 'smg'", "false"},
                {"friend.weapon not in ['smg']", "false"},
                {"friend.armed == false", "false"},
                {"friend.enemy != enemy", "false"},
                {"count(friend.seen) == 0", "false"},
                {"friend.group.alive >= 0", "false"},
                {"not friend.health < 50", "true"},
                {"exists(friend.enemy)", "false"}});
}

TEST(LanguageTest, AnEventAndItsFactsLastOneTickForOneEntity) {
  Probe game(kFacts, {"event('Shot')", "event.damage > 5",
                      "event.part == 'leg'", "event.from.health"});
  game.Add(1, "npc").Add(2, "npc", {{"health", 3}});
  game.Raise(1, "SHOT", {{"damage", 9}, {"part", "Leg"}, {"from", 2}});
  EXPECT_EQ(game.Look(), "true true true 3");
  EXPECT_EQ(game.Show(2), "false false false null");
  EXPECT_EQ(game.Look(), "false false false null");
}

TEST(LanguageTest, ACriterionOfTheScriptsCanBeAsked) {
  Game game(MakePack(Probe::Yaml("scripts: [talk.txt]\nfacts: {health: number}",
                                 {"criterion(IsHurt)"}),
                     {{"talk.txt", R"(criterion "IsHurt" "health" "<50")"}}));
  game.Add(1, "npc", {{"health", 10}}).Add(2, "npc", {{"health", 60}}).Step();
  EXPECT_EQ(Param(game.OrderOf(1), "p0"), Value(true));
  EXPECT_EQ(Param(game.OrderOf(2), "p0"), Value(false));
}

TEST(LanguageTest, DerivedFactsMayBeWrittenInAnyOrder) {
  Probe game(R"(
world: {level: number, twice: {is: world.level * 2}}
facts:
  c: {is: enemy.b + world.twice}
  b: {is: a * 2}
  a: number
  enemy: entity)",
             {"c"});
  game.Add(1, "npc", {{"enemy", 2}}).Add(2, "player", {{"a", 5}});
  game.SetWorld({{"level", 100}});
  EXPECT_EQ(game.Look(), "210");
}

TEST(HistoryTest, RateIsSmoothedTheSameAtAnyTickRate) {
  for (const int hertz : {1, 10, 60}) {
    Probe game(kFacts, {"rate(health, 2s)", "rate(health, 0s)"});
    game.Add(1, "npc", {{"health", 100}});
    EXPECT_EQ(game.Look(), "0 0");
    for (int tick = 1; tick <= 2 * hertz; ++tick) {
      game.Set(1, {{"health", 100 - 10.0 * tick / hertz}}).Step(1.0 / hertz);
    }
    EXPECT_NEAR(game.Number(1, 0), -10 * (1 - std::exp(-1)), 1e-3);
    EXPECT_NEAR(game.Number(1, 1), -10, 1e-2);
  }
}

TEST(HistoryTest, SinceIsHugeUntilItsConditionHasHeld) {
  Probe game(kFacts, {"since(armed)"});
  game.Add(1, "npc").Step();
  EXPECT_GE(game.Number(1), 1e6);
  game.Set(1, {{"armed", true}});
  EXPECT_EQ(game.Look(), "0");
  game.Set(1, {{"armed", false}});
  EXPECT_EQ(game.Look(1, 2), "2");
  EXPECT_EQ(game.Look(1, 0.5), "2.5");
}

TEST(HistoryTest, ChangedHoldsForTheOneTick) {
  Probe game(kFacts, {"changed(health)", "changed(mood)", "changed(enemy)"});
  game.Add(1, "npc", {{"health", 1}, {"mood", "calm"}, {"enemy", 2}});
  game.Add(2, "player").Add(3, "player");
  EXPECT_EQ(game.Look(), "false false false");
  game.Set(1, {{"health", 2}, {"mood", "CALM"}, {"enemy", 3}});
  EXPECT_EQ(game.Look(), "true false true");
  game.Set(1, {{"health", 2}, {"mood", "wild"}}).Reload();
  EXPECT_EQ(game.Look(), "false true false");
}

TEST(HistoryTest, ANewEntityInheritsNothingFromARemovedOne) {
  Probe game(kFacts,
             {"rate(health, 1s)", "changed(health)", "since(armed) > 99"});
  game.Add(1, "npc", {{"health", 100}, {"armed", true}}).Step();
  game.Remove(1).Add(1, "npc", {{"health", 5}});
  EXPECT_EQ(game.Look(), "0 false true");
  game.Add(2, "npc", {{"health", 50}});
  EXPECT_EQ(game.Look(2), "0 false true");
}

TEST(ChanceTest, DrawsAreIndependentAcrossPlacesEntitiesAndTicks) {
  Probe game("",
             {"chance(0.25)", "chance(0.25)", "chance(1) and not chance(0)"});
  for (EntityId id = 1; id <= 60; ++id) game.Add(id, "npc");
  Tally tally;
  for (int tick = 0; tick < 100; ++tick) {
    game.Step();
    for (EntityId id = 1; id <= 60; ++id) ++tally[game.Show(id)];
  }
  EXPECT_TRUE(FollowsWeights(tally, {{"true true true", 1},
                                     {"true false true", 3},
                                     {"false true true", 3},
                                     {"false false true", 9}}));
}

// The expression stands alone on line 4 of the pack, from column 9.
std::string CheckExpression(std::string_view expression) {
  return Check(Cat("facts:\n  it:\n    #\n    is: ", expression, R"(
  health: number
  armed: bool
  weapon: {values: [pistol, smg]}
  enemy: entity
  seen: entities
world: {alarm: bool})"));
}

TEST(MistakesTest, EachIsReportedAtItsColumnWithItsCause) {
  struct Mistake {
    std::string_view expression;
    int offset;
    std::string_view message;
  };
  const std::vector<Mistake> mistakes = {
      {"1 + helth", 4, "did you mean 'health'?"},
      {"enemy.helth", 6, "did you mean 'health'?"},
      {"world.alram", 6, "did you mean 'alarm'?"},
      {"alarm", 0, "did you mean 'world.alarm'?"},
      {"group.alvie", 6, "did you mean 'alive'?"},
      {"exist(enemy)", 0, "did you mean 'exists'?"},
      {"weapon == 'pistl'", 10, "did you mean 'pistol'?"},
      {"weapon == smg", 10, "a symbol goes in quotes"},
      {"weapon == 3", 10, "cannot compare a symbol with a number"},
      {"armed and health", 10, "'health' is a number"},
      {"not enemy", 4, "use exists()"},
      {"armed + 1", 0, "use if(condition, 1, 0)"},
      {"seen > 1", 0, "use count()"},
      {"health.x", 0, "expected an entity"},
      {"if(armed, 1, 'a')", 13, "expected a number"},
      {"clamp(health, 1)", 0, "clamp(x, low, high)"},
      {"armed && armed", 6, "write 'and'"},
      {"health = 1", 7, "compare with =="},
      {"0 < health < 9", 11, "do not chain"},
      {"(health + 1", 11, "expected ')'"},
      {"health +", 8, "expected a value"},
      {"weapon == 'smg", 10, "never closed"},
      {"health > 2m", 9, "not a number"},
      {"health > 1e99", 9, "not a number"},
      {"health in []", 10, "empty"},
      {"target.health", 0, "no 'target' here"},
      {"other.health", 0, "only exists in count"},
      {"chance(50)", 7, "between 0 and 1"},
      {"event(shot)", 6, "in quotes"},
      {"rate(health, health)", 13, "fixed time"},
      {"criterion(IsHurt)", 10, "unknown criterion"},
      {"count(seen, count(seen, other.alive) > 1)", 12, "does not nest"},
      {"it + 1", 0, "cycle: it -> it"}};
  for (const auto& [expression, offset, message] : mistakes) {
    const std::string report = CheckExpression(expression);
    EXPECT_THAT(report, HasSubstr(Cat("pack.yaml:4:", 9 + offset, ": error: ")))
        << expression;
    EXPECT_THAT(report, HasSubstr(message)) << expression;
  }
}

TEST(MistakesTest, OneRunReportsEveryMistakeOfAnExpression) {
  const std::string report = CheckExpression("helth > 1 and armd");
  EXPECT_THAT(report, HasSubstr("'helth'"));
  EXPECT_THAT(report, HasSubstr("'armd'"));
}

TEST(MistakesTest, ACycleOfDerivedFactsIsSpeltOut) {
  EXPECT_THAT(Check("facts: {a: {is: b}, b: {is: c}, c: {is: a + 1}}"),
              HasSubstr("a -> b -> c -> a"));
}

TEST(MistakesTest, AnExpressionPastTheLimitsIsRefused) {
  const auto nested = [](size_t depth) {
    return Cat(std::string(depth, '('), "1", std::string(depth, ')'));
  };
  const auto sum = [](int terms) {
    std::string text = "health";
    while (--terms > 0) text += "+health";
    return text;
  };
  EXPECT_EQ(CheckExpression(nested(64)), "");
  EXPECT_THAT(CheckExpression(nested(100'000)), HasSubstr("nest 64 deep"));
  EXPECT_EQ(CheckExpression(sum(500)), "");
  EXPECT_THAT(CheckExpression(sum(100'000)), HasSubstr("1000 tokens"));
}

TEST(MistakesTest, ChanceIsWarnedOfOnlyWhereItIsAskedEveryTick) {
  EXPECT_THAT(CheckExpression("chance(0.5)"), HasSubstr("warning: chance()"));
  EXPECT_EQ(Check(R"(
archetypes: {npc: {brain: b}}
brains:
  b:
    states:
      toss: {decide: [{when: chance(0.5), go: heads}, {go: tails}]}
      heads: {job: heads, done: toss}
      tails: {job: tails, done: toss})"),
            "");
}

}  // namespace
}  // namespace wits::test
