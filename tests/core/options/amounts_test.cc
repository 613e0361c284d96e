#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "tests/support/game.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;

std::string With(std::string_view options,
                 std::string_view archetype = "behaviors: [a, b]") {
  return Cat("world: {hard: bool}\nfacts: {n: number, foe: entity}\n", options,
             "\narchetypes: {npc: {", archetype, "}}\n");
}

TEST(AmountTest, AWeightAndARangeFollowFacts) {
  Game game(With(R"yaml(
behaviors:
  a: {weight: n / 10, momentum: 1}
  b: {momentum: 1, considerations: [{input: 5, range: [0, "if(world.hard, 5, 10)"]}]})yaml"));
  EXPECT_EQ(game.Add(1, "npc", {{"n", 4}})
                .Add(2, "npc", {{"n", 6}})
                .Add(3, "npc", {{"n", -1}})
                .Play(),
            "1 b, 2 a, 3 b");
  EXPECT_FLOAT_EQ(game.OrderOf(2).score, 0.6F);
  EXPECT_EQ(game.SetWorld({{"hard", true}}).Play(), "2 b");
}

TEST(AmountTest, TimesAreWorkedOutForEachNpcAndAnUnknownMaxTimeIsNone) {
  Game game(
      With("behaviors: {a: {max_time: n, cooldown: [2 * n, 2 * n]}, b: "
           "{weight: 0.1, max_time: foe.n}}"));
  game.Add(1, "npc", {{"n", 1}}).Add(2, "npc", {{"n", 2}}).Step();
  EXPECT_EQ(game.Play(), "1 b");
  EXPECT_EQ(game.Play(), "2 b");
  EXPECT_EQ(game.Reload().Play(), "1 a");
}

TEST(AmountTest, ALimitMayRiseAndFallToNothing) {
  Game game(With("behaviors: {a: {limit: n}, b: {weight: 0.1}}"));
  const auto set_limit = [&](int limit) {
    for (EntityId id = 1; id <= 3; ++id)
      game.Add(id, "npc", {{"n", limit}}, "g");
    return game.Play();
  };
  EXPECT_EQ(set_limit(1), "1 a, 2 b, 3 b");
  EXPECT_EQ(set_limit(3), "2 a, 3 a");
  EXPECT_EQ(set_limit(2), "3 b");
  EXPECT_EQ(set_limit(0), "1 b, 2 b");
}

TEST(AmountTest, ASheetsAndAModifiersWeightOfZeroRuleItOut) {
  Game game(With("tactics: {t: {modifiers: {m: {weight: n - 1}}}, u: {}}",
                 "tactics: {t: n, u: \"if(n > 0, 0, 1)\"}"));
  EXPECT_EQ(game.Add(1, "npc")
                .Add(2, "npc", {{"n", 1}})
                .Add(3, "npc", {{"n", 2}})
                .Play(),
            "1 u, 2 t, 3 t+m");
  EXPECT_EQ(game.Set(2, {{"n", 2}}).Set(3, {{"n", 1}}).Play(), "2 t+m, 3 t");
}

TEST(AmountTest, EveryMayBeShortNearAPlayerAndLongFarOff) {
  Game game(With("behaviors: {a: {when: world.hard, priority: 1}, b: {}}",
                 "behaviors: [a, b], every: n"));
  game.Add(1, "npc");
  for (EntityId id = 2; id <= 101; ++id) game.Add(id, "npc", {{"n", 10}});
  game.Step();
  game.SetWorld({{"hard", true}}).Step(0);
  EXPECT_EQ(game.OrderOf(1).job, "a");
  size_t changed = 0;
  for (int second = 0; second < 10; ++second) {
    changed += game.Reload().Step().orders.size();
    EXPECT_LT(game.decisions().orders.size(), 25);
  }
  EXPECT_EQ(changed, 100);
}

TEST(AmountTest, MistakesAreErrors) {
  EXPECT_THAT(Check(With("behaviors: {a: {weight: nn}, b: {}}")),
              HasSubstr("did you mean 'n'"));
  EXPECT_THAT(Check(With("behaviors: {a: {cooldown: world.hard}, b: {}}")),
              HasSubstr("expected a number"));
  EXPECT_THAT(Check(With("behaviors: {a: {limit: 1 - 2}, b: {}}")),
              HasSubstr("at least 0"));
  EXPECT_THAT(Check(With("behaviors: {a: {cooldown: 2 min}, b: {}}")),
              HasSubstr("a time such as"));
}

TEST(OrderFunctionTest, TheyShowHowNpcsStoodAsTheTickBegan) {
  Game game(R"yaml(
facts: {foe: entity, pal: entity}
behaviors:
  join: {targets: target_of(pal), when: "doing(pal, 'shoot') and in_state(pal, 'fight')"}
brains: {b: {states: {fight: {job: shoot, target: foe}}}}
archetypes: {thug: {brain: b}, npc: {behaviors: [join]}, player: {}}
)yaml");
  game.Add(1, "thug", {{"foe", 9}})
      .Add(2, "npc", {{"pal", 1}})
      .Add(9, "player");
  EXPECT_EQ(game.Play(), "1 shoot 9");
  EXPECT_EQ(game.Reload().Play(), "2 join 9");
  EXPECT_EQ(game.Set(1, {{"foe", 0}}).Play(), "1 stop");
  EXPECT_EQ(game.Play(), "2 stop");
}

}  // namespace
}  // namespace wits::test
