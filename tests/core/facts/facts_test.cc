#include <cmath>
#include <limits>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "tests/support/probe.h"

namespace wits::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

constexpr std::string_view kFacts = R"(
world: {alarm: bool}
facts:
  health: {type: number, range: [0, 200], default: 100}
  armour: {type: number, default: 5, constant: true}
  weapon: {type: symbol, values: [Pistol, smg], default: smg}
  mood: symbol
  ammo: number
  armed: bool
  enemy: entity
  warned: {type: bool, memory: true}
  hurt: {is: health < 50}
)";

TEST(FactsTest, StartAtTheirDefaults) {
  Probe game(kFacts, {"health", "weapon", "ammo", "armed", "alive", "paused",
                      "x", "exists(enemy)", "world.alarm"});
  EXPECT_EQ(game.Add(1, "npc").Step().notices.size(), 0);
  EXPECT_EQ(game.Show(1), "100 smg 0 false true false 0 false false");
}

TEST(FactsTest, PersistUntilChangedOrCleared) {
  Probe game(kFacts, {"health", "world.alarm"});
  game.Add(1, "npc", {{"health", 40}}).SetWorld({{"alarm", true}});
  EXPECT_EQ(game.Look(), "40 true");
  EXPECT_EQ(game.Look(), "40 true");
  game.Set(1, {{"health", kNull}}).SetWorld({{"alarm", kNull}});
  EXPECT_EQ(game.Look(), "100 false");
}

TEST(FactsTest, NamesIgnoreCaseAndArePrintedAsThePackSpellsThem) {
  Probe game(kFacts, {"HEALTH", "weapon", "weapon == 'PISTOL'"});
  game.Add(1, "NPC", {{"Health", 7}, {"weapon", "pISTOL"}});
  EXPECT_EQ(game.Look(), "7 Pistol true");
  EXPECT_EQ(game.Notices(), "");
}

TEST(FactsTest, ANumberOutsideItsRangeIsClampedWithANotice) {
  Probe game(kFacts, {"health"});
  game.Add(1, "npc", {{"health", 250}});
  EXPECT_EQ(game.Look(), "200");
  EXPECT_THAT(game.Notices(), AllOf(HasSubstr("1: "), HasSubstr("'health'")));
  game.Set(1, {{"health", -1}});
  EXPECT_EQ(game.Look(), "0");
}

TEST(FactsTest, ABadValueIsIgnoredWithANoticeAndTheTickGoesOn) {
  const Facts bad = {{"health", "full"},
                     {"health", true},
                     {"health", std::nan("")},
                     {"health", 1e39},
                     {"health", Ids{2}},
                     {"health", Malformed{}},
                     {"health", std::numeric_limits<double>::infinity()},
                     {"armed", 1},
                     {"weapon", "bow"},
                     {"weapon", 3},
                     {"enemy", 1.5},
                     {"enemy", -1},
                     {"enemy", "two"},
                     {"enemy", 0x1p60},
                     {"armour", 9},
                     {"warned", true},
                     {"hurt", true}};
  for (const Fact& fact : bad) {
    SCOPED_TRACE(Cat(fact.name, " = ", ToText(fact.value)));
    Probe game(kFacts, {"health", "armed", "weapon", "exists(enemy)", "armour",
                        "warned", "hurt", "ammo"});
    game.Add(1, "npc", {{"health", 70}, {"enemy", 1}}).Step();
    game.Set(1, {fact, {"ammo", 3}});
    EXPECT_EQ(game.Look(), "70 false smg true 5 false false 3");
    EXPECT_THAT(game.decisions().notices, SizeIs(1));
    EXPECT_THAT(game.Notices(), HasSubstr(fact.name));
  }
}

TEST(FactsTest, AMisspeltFactGivesOneNoticeASession) {
  Probe game(kFacts, {"health"});
  game.Add(1, "npc", {{"helth", 1}}).Add(2, "npc", {{"helth", 1}}).Step();
  EXPECT_THAT(game.decisions().notices, SizeIs(1));
  EXPECT_THAT(game.Notices(), HasSubstr("'helth'; did you mean 'health'?"));
  EXPECT_THAT(game.Reload().Set(1, {{"HELTH", 2}}).Step().notices, IsEmpty());
}

TEST(FactsTest, ABadEntityIsANoticeAndTheOthersAreDecided) {
  Probe game(kFacts, {"health"});
  game.Add(0, "npc").Add(2, "npcc").Set(3, {{"ammo", 1}}).Add(4, "npc");
  EXPECT_EQ(game.Raise(9, "shout").Play(), "4 look");
  EXPECT_THAT(game.decisions().notices, SizeIs(4));
  EXPECT_THAT(game.Notices(), HasSubstr("did you mean 'npc'?"));
}

TEST(FactsTest, TheClockHoldsWhenTimeRunsBackwardOrIsNotFinite) {
  for (const double wrong : {1.0, std::nan(""), HUGE_VAL}) {
    Probe game(kFacts, {"time"});
    game.Step();
    game.Step(5);
    Decisions decisions;
    const Tick tick{.time = wrong, .entities = {{1, "npc"}}};
    ASSERT_TRUE(game.session().Step(tick, decisions).ok());
    EXPECT_THAT(decisions.notices, SizeIs(1));
    ASSERT_THAT(decisions.orders, SizeIs(1));
    EXPECT_EQ(ToText(Param(decisions.orders[0], "p0")), "5");
  }
}

TEST(FactsTest, AnEntityIsANumberOrADecimalStringOfAll64Bits) {
  Probe game(kFacts, {"enemy.health", "enemy"});
  game.Add(UINT64_MAX, "player", {{"health", 1}})
      .Add(UINT64_MAX - 1, "player", {{"health", 2}})
      .Add(1, "npc", {{"enemy", "18446744073709551614"}});
  EXPECT_EQ(game.Look(), "2 18446744073709551614");
}

TEST(FactsTest, ARemovedIdNamesANewEntityEvenInTheSameTick) {
  Probe game(kFacts, {"ammo", "group.alive"});
  game.Add(1, "npc", {{"ammo", 9}}, "a").Add(2, "npc", {}, "a");
  EXPECT_EQ(game.Look(), "9 2");
  game.Remove(1).Add(1, "npc");
  EXPECT_EQ(game.Look(), "0 1");
}

TEST(FactsTest, AReferenceFollowsItsIdAndNeverAnotherEntity) {
  Probe game(kFacts, {"enemy.health"});
  game.Add(1, "npc", {{"enemy", 5}});
  EXPECT_EQ(game.Look(), "null");
  game.Add(5, "player", {{"health", 55}});
  EXPECT_EQ(game.Look(), "55");
  game.Remove(5).Step();
  game.Add(6, "player", {{"health", 66}});
  EXPECT_EQ(game.Look(), "null");
}

TEST(FactsTest, AnArchetypeSetsDefaultsAndOverridesConstants) {
  Game game(R"(
constants: {reach: 10}
facts: {health: {default: 100}}
behaviors: {look: {params: {sum: {is: health + reach}}}}
archetypes:
  thug: {behaviors: [look]}
  boss: {extends: thug, set: {health: 500}, constants: {reach: 20}}
)");
  game.Add(1, "thug").Add(2, "boss").Add(3, "boss", {{"health", 1}}).Step();
  EXPECT_EQ(Param(game.OrderOf(1), "sum"), Value(110.0));
  EXPECT_EQ(Param(game.OrderOf(2), "sum"), Value(520.0));
  EXPECT_EQ(Param(game.OrderOf(3), "sum"), Value(21.0));
}

TEST(FactsTest, ARememberedFactMovesWithTimeWithinItsRange) {
  Probe game(R"(
facts:
  seen: bool
  heat: {range: [0, 100], per_second: 'if(seen, 20, -20)'})",
             {"heat"});
  game.Add(1, "npc", {{"seen", true}});
  EXPECT_EQ(game.Look(), "0");
  EXPECT_EQ(game.Look(1, 0.5), "10");
  EXPECT_EQ(game.Look(1, 60), "100");
  game.Set(1, {{"seen", false}});
  EXPECT_EQ(game.Look(1, 2), "60");
  EXPECT_EQ(game.Look(1, 60), "0");
}

TEST(FactsTest, PackedColumnsMeanTheSameAsNames) {
  const std::vector<std::string> shown = {"health", "armed", "weapon", "enemy"};
  Probe by_name(kFacts, shown);
  by_name.Add(1, "npc", {{"health", 300}, {"armed", true}, {"enemy", 2}})
      .Add(2, "npc", {{"health", 5}, {"weapon", "pistol"}, {"helth", 1}});

  Probe packed(kFacts, shown);
  Tick& tick = packed.Add(1, "npc").Add(2, "npc").tick();
  tick.names = {"health", "armed", "weapon", "enemy", "pistol", "helth"};
  tick.ids = {2, 1};
  tick.columns = {{.key = 0, .numbers = {5, 300}},
                  {.key = 1, .rows = {1}, .flags = {1}},
                  {.key = 2, .rows = {0}, .symbols = {4}},
                  {.key = 3, .rows = {1}, .entities = {2}},
                  {.key = 5, .rows = {0}, .values = {1.0}}};
  EXPECT_EQ(packed.Step(), by_name.Step());
  EXPECT_EQ(packed.Show(1), "200 true smg 2");
}

absl::Status StepOnce(const Tick& tick, const Limits& limits = {}) {
  Session session(MakePack(Probe::Yaml(kFacts, {"health"})), 1, limits);
  Decisions decisions;
  return session.Step(tick, decisions);
}

TEST(FactsTest, AMalformedColumnEndsTheSession) {
  const std::vector<FactColumn> columns = {
      {.key = 1, .numbers = {1}},
      {.key = 0, .numbers = {1, 2}},
      {.key = 0, .rows = {1}, .numbers = {1}},
      {.key = 0, .symbols = {1}},
      {.key = 0, .numbers = {1}, .flags = {1}}};
  for (const FactColumn& column : columns) {
    EXPECT_TRUE(absl::IsInvalidArgument(
        StepOnce({.names = {"health"}, .ids = {1}, .columns = {column}})));
  }
}

TEST(LimitsTest, APassedLimitNamesTheFlagToRaise) {
  Tick tick;
  for (EntityId id = 1; id <= 10; ++id) {
    tick.entities.push_back(
        {id, "npc", {}, {{Cat("key", id), std::string(200'000, 'a')}}});
  }
  EXPECT_TRUE(StepOnce(tick, {.entities = 10, .keys = 10}).ok());
  EXPECT_THAT(StepOnce(tick, {.entities = 9}).ToString(),
              HasSubstr("more than 9 entities"));
  EXPECT_THAT(StepOnce(tick, {.keys = 9}).ToString(),
              HasSubstr("9 distinct keys"));
  EXPECT_THAT(StepOnce(tick, {.bytes = 1 << 20}).ToString(),
              HasSubstr("needs more than"));
}

TEST(LimitsTest, NoticesPastTheLimitAreOnlyCounted) {
  Probe game(kFacts, {"health"});
  for (EntityId id = 1; id <= 500; ++id) game.Add(id, "npc", {{"health", -1}});
  EXPECT_THAT(game.Step().orders, SizeIs(500));
  EXPECT_THAT(game.decisions().notices, SizeIs(100));
  EXPECT_THAT(game.Notices(), HasSubstr("401 more"));
}

TEST(LimitsTest, ComingAndGoingUsesNoLastingMemory) {
  Game game(MakePack(Probe::Yaml(kFacts, {"mood"})), 1, {.bytes = 4 << 20});
  for (EntityId id = 1; id <= 20'000; ++id) {
    const std::string mood = Cat(id, std::string(500, 'm'));
    game.Remove(id - 1).Add(id, "npc", {{"mood", mood}}).Step();
    ASSERT_EQ(Param(game.OrderOf(id), "p0"), Value(mood));
  }
}

}  // namespace
}  // namespace wits::test
