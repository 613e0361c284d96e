// What behaviors and tactics have in common. Each test runs on both.

#include <algorithm>
#include <set>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "tests/support/game.h"

namespace wits::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::SizeIs;

class OptionTest : public testing::TestWithParam<std::string> {
 protected:
  // An `npc` has the options a, b and c. Those not given are never eligible.
  static std::string Yaml(std::string_view a,
                          std::string_view b = "when: false",
                          std::string_view c = "when: false") {
    const std::string& kind = GetParam();
    return Cat(
        "facts: {p: bool, q: bool, n: number, enemy: entity, seen: entities}\n",
        "archetypes: {player: {}, npc: {", kind, ": ",
        kind == "tactics" ? "{a: 1, b: 1, c: 1}" : "[a, b, c]", "}}\n", kind,
        ": {a: {", a, "}, b: {", b, "}, c: {", c, "}}");
  }

  // NPCs 1 to `count` in one group, whose enemy is player 100.
  static Game& AddSquad(Game& game, EntityId count, const Facts& facts = {}) {
    game.Add(100, "player");
    for (EntityId id = count; id >= 1; --id) {
      game.Add(id, "npc", facts, "squad").Set(id, {{"enemy", 100}});
    }
    return game;
  }
};

INSTANTIATE_TEST_SUITE_P(Both, OptionTest,
                         testing::Values("behaviors", "tactics"),
                         [](const auto& named) { return named.param; });

TEST_P(OptionTest, AnOrderIsSentOnceWithItsJobAndParams) {
  Game game(
      Yaml("job: heal, targets: enemy, params: {amount: 25, kit: big, "
           "fast: true, gap: {is: target.distance}, who: {is: target}}"));
  EXPECT_EQ(AddSquad(game, 1, {{"x", 4}}).Play(), "1 heal 100");
  EXPECT_EQ(game.OrderOf(1).option, "a");
  EXPECT_THAT(game.OrderOf(1).params,
              ElementsAre(NamedValue{"amount", 25.0}, NamedValue{"fast", true},
                          NamedValue{"gap", 4.0}, NamedValue{"kit", "big"},
                          NamedValue{"who", "100"}));
  EXPECT_EQ(game.Set(1, {{"x", 9}}).Play(), "");
}

TEST_P(OptionTest, AReportEndsItAndItMayBeChosenAgainAsANewOrder) {
  Game game(Yaml(""));
  game.Add(1, "npc").Step();
  std::set<uint32_t> numbers = {game.OrderOf(1).order};
  EXPECT_EQ(game.Finish(1).Play(), "1 a");
  numbers.insert(game.OrderOf(1).order);
  EXPECT_EQ(game.Fail(1).Play(), "1 a");
  numbers.insert(game.OrderOf(1).order);
  EXPECT_THAT(numbers, SizeIs(3));
}

TEST_P(OptionTest, AStopIsSentWhenNothingFollowsAReport) {
  Game game(Yaml("when: p"));
  game.Add(1, "npc", {{"p", true}}).Step();
  EXPECT_EQ(game.Set(1, {{"p", false}}).Finish(1).Play(), "1 stop");
  EXPECT_EQ(game.Play(), "");
}

TEST_P(OptionTest, ALateReportCannotEndANewerOrder) {
  Game game(Yaml(""));
  const uint32_t first = game.Add(1, "npc").Step().orders.at(0).order;
  game.Finish(1).Step();
  game.tick().reports = {{.id = 1, .order = first}};
  EXPECT_EQ(game.Play(), "");
}

TEST_P(OptionTest, AReportForTheLastHolderOfAnIdCannotEndTheNewOnesOrder) {
  Game game(Yaml(""));
  const uint32_t first = game.Add(1, "npc").Step().orders.at(0).order;
  EXPECT_EQ(game.Remove(1).Add(1, "npc").Play(), "1 a");
  game.tick().reports = {{.id = 1, .order = first}};
  EXPECT_EQ(game.Play(), "");
}

TEST_P(OptionTest, AReportForAnUnknownOrderIsANotice) {
  Game game(Yaml(""));
  game.Add(1, "npc").Step();
  game.tick().reports = {{.id = 1, .order = 999}, {.id = 77, .order = 1}};
  EXPECT_EQ(game.Add(2, "npc").Play(), "2 a");
  EXPECT_THAT(game.decisions().notices, SizeIs(2));
  EXPECT_THAT(game.Notices(), HasSubstr("999"));
}

TEST_P(OptionTest, UntilEndsItAndKeepsItFromStarting) {
  Game game(Yaml("targets: enemy, until: target.p"));
  EXPECT_EQ(AddSquad(game, 1).Play(), "1 a 100");
  EXPECT_EQ(game.Set(100, {{"p", true}}).Play(), "1 stop");
  EXPECT_EQ(game.Play(), "");
  EXPECT_EQ(game.Set(100, {{"p", false}}).Play(), "1 a 100");
}

TEST_P(OptionTest, TheLossOfItsTargetEndsItEvenWithinMinTime) {
  Game game(Yaml("targets: enemy, min_time: 99s"));
  AddSquad(game, 1).Step();
  EXPECT_EQ(game.Kill(100).Play(), "1 stop");
  EXPECT_EQ(game.Set(100, {{"alive", true}}).Play(), "1 a 100");
  EXPECT_EQ(game.Remove(100).Add(100, "player").Play(), "1 a 100");
  EXPECT_EQ(game.Remove(100).Play(), "1 stop");
}

TEST_P(OptionTest, MaxTimeEndsItAndTheCooldownRunsFromThen) {
  Game game(Yaml("max_time: 2s, cooldown: 3s"));
  EXPECT_EQ(game.Add(1, "npc").Play(), "1 a");
  EXPECT_EQ(game.Play(1.9), "");
  EXPECT_EQ(game.Play(0.1), "1 stop");
  EXPECT_EQ(game.Add(2, "npc").Play(0.5), "2 a");
  EXPECT_EQ(game.Remove(2).Play(2.4), "");
  EXPECT_EQ(game.Play(0.1), "1 a");
}

TEST_P(OptionTest, ADurationIsDrawnFromItsRange) {
  Game game(Yaml("max_time: [2s, 3s], cooldown: 99s"));
  AddSquad(game, 90).Step();
  EXPECT_EQ(game.Play(1.99), "");
  const size_t early = game.Step(0.51).orders.size();
  EXPECT_NEAR(early, 45, 20);
  EXPECT_THAT(game.Step(0.5).orders, SizeIs(90 - early));
}

TEST_P(OptionTest, AHigherPriorityInterruptsEvenWithinMinTime) {
  Game game(Yaml("min_time: 99s, cooldown: 5s", "priority: 1, when: p"));
  game.Add(1, "npc").Step();
  EXPECT_EQ(game.Set(1, {{"p", true}}).Play(), "1 b");
  EXPECT_EQ(game.Set(1, {{"p", false}}).Finish(1).Play(), "1 stop");
  EXPECT_EQ(game.Play(4), "1 a");
}

TEST_P(OptionTest, ThePausedAndTheDeadGetNoOrderNotEvenAStop) {
  for (const Fact& away : Facts{{"paused", true}, {"alive", false}}) {
    Game game(Yaml(""));
    game.Add(1, "npc").Step();
    EXPECT_EQ(game.Set(1, {away}).Add(2, "npc", {away}).Play(), "");
    EXPECT_EQ(game.Play(), "");
    EXPECT_EQ(game.Set(1, {{away.name, kNull}}).Play(), "1 a");
  }
}

TEST_P(OptionTest, SayRaisesItsConceptWhenTheOrderIsGiven) {
  Game game(
      MakePack(Yaml("say: TLK_GO") + "\nscripts: [talk.txt]", {{"talk.txt", R"(
criterion "Go" "concept" "TLK_GO" required
response "Go" print "Moving!"
rule "Go" { criteria Go
  response Go })"}}));
  ASSERT_THAT(game.Add(2, "npc").Add(1, "npc").Step().lines, SizeIs(2));
  EXPECT_EQ(game.decisions().lines[0].id, 1);
  EXPECT_EQ(game.decisions().lines[0].text, "Moving!");
  EXPECT_THAT(game.Step().lines, SizeIs(0));
}

TEST_P(OptionTest, FiveMedicsAndOneWoundedAllyGiveOneHealOrder) {
  Game game(Yaml("job: heal, targets: group, when: target.p, claim: 1"));
  AddSquad(game, 5).Add(9, "player", {{"p", true}}, "squad");
  EXPECT_EQ(game.Play(), "1 heal 9");
  EXPECT_EQ(game.Play(), "");
}

TEST_P(OptionTest, ASquadOfTenWithALimitOfOneHasOneGrenadier) {
  Game game(Yaml("job: grenade, limit: 1"));
  AddSquad(game, 10).Add(21, "npc", {}, "other").Add(22, "npc", {}, "other");
  game.Add(31, "npc").Add(32, "npc");
  EXPECT_EQ(game.Play(), "1 grenade, 21 grenade, 31 grenade, 32 grenade");
}

TEST_P(OptionTest, ALoserTakesItsNextBestInTheSameTick) {
  Game game(Yaml("priority: 2, targets: seen, claim: 1",
                 "priority: 1, limit: 2", ""));
  AddSquad(game, 5, {{"seen", Ids{100, 101}}}).Add(101, "player");
  EXPECT_EQ(game.Play(), "1 a 100, 2 a 101, 3 b, 4 b, 5 c");
  EXPECT_EQ(game.Play(), "");
}

TEST_P(OptionTest, AHolderKeepsItsPlace) {
  Game game(
      Yaml("when: p, pool: fight, targets: enemy, claim: 1",
           "when: q, pool: fight, targets: enemy, claim: 1, priority: 5"));
  EXPECT_EQ(AddSquad(game, 2).Set(2, {{"p", true}}).Play(), "2 a 100");
  EXPECT_EQ(game.Set(1, {{"p", true}, {"q", true}}).Play(), "");
  EXPECT_EQ(game.Set(2, {{"q", true}}).Play(), "2 b 100");
}

TEST_P(OptionTest, PriorityDecidesAmongNewcomersToAPool) {
  Game game(Yaml("when: p, pool: fight, limit: 1",
                 "when: q, pool: fight, limit: 1, priority: 1"));
  AddSquad(game, 2).Set(1, {{"p", true}}).Set(2, {{"q", true}});
  EXPECT_EQ(game.Play(), "2 b");
}

TEST_P(OptionTest, APoolSharesItsCooldown) {
  Game game(Yaml("when: p, pool: throw, cooldown: 5s",
                 "when: q, pool: throw, cooldown: 5s"));
  game.Add(1, "npc", {{"p", true}}).Step();
  EXPECT_EQ(game.Set(1, {{"p", false}, {"q", true}}).Finish(1).Play(),
            "1 stop");
  EXPECT_EQ(game.Play(5), "1 b");
}

TEST_P(OptionTest, WhatWasHeldIsFreeInTheSameTick) {
  for (const std::string_view bound : {"claim: 1", "limit: 1"}) {
    SCOPED_TRACE(bound);
    Game game(Yaml(Cat("targets: enemy, cooldown: 99s, ", bound),
                   "priority: 1, when: p"));
    EXPECT_EQ(AddSquad(game, 6).Play(), "1 a 100");
    EXPECT_EQ(game.Kill(1).Play(), "2 a 100");
    EXPECT_EQ(game.Remove(2).Play(), "3 a 100");
    EXPECT_EQ(game.Set(3, {{"paused", true}}).Play(), "4 a 100");
    EXPECT_EQ(game.Set(4, {{"p", true}}).Play(), "4 b, 5 a 100");
    EXPECT_EQ(game.Finish(5).Play(), "5 stop, 6 a 100");
  }
}

TEST_P(OptionTest, AHolderThatJoinsAFullGroupDoesNotPassItsLimit) {
  Game game(Yaml("limit: 1"));
  EXPECT_EQ(game.Add(1, "npc", {}, "x").Add(2, "npc", {}, "y").Play(),
            "1 a, 2 a");
  EXPECT_EQ(game.Add(2, "npc", {}, "x").Play(), "2 stop");
}

TEST_P(OptionTest, ACrowdSharesOutManyTargetsWithNoneLeftOver) {
  Game game(Yaml("targets: {archetype: player}, claim: 10"));
  for (EntityId id = 1; id <= 700; ++id) game.Add(id, "npc");
  for (EntityId id = 1001; id <= 1060; ++id)
    game.Add(id, "player", {{"x", id}});
  const std::vector<Order>& orders = game.Step().orders;
  EXPECT_THAT(orders, SizeIs(600));
  for (EntityId id = 1001; id <= 1060; ++id) {
    EXPECT_EQ(std::ranges::count(orders, id, &Order::target), 10);
  }
}

constexpr std::string_view kMixed = R"(
facts: {p: bool, q: bool, n: number}
behaviors:
  rest: {min_time: 2s, weight: 0.1}
  work: {limit: 1, considerations: [{input: n, range: [0, 10]}]}
  flee: {priority: 1, when: q, weight: 0.01}
tactics: {fight: {when: p}}
archetypes: {npc: {behaviors: [rest, work, flee], tactics: {fight: 1}}})";

TEST(MixedOptionsTest, ATacticBeatsABehaviorOfItsOwnPriorityOnly) {
  Game game(kMixed);
  EXPECT_EQ(game.Add(1, "npc", {{"n", 10}, {"p", true}}).Play(), "1 fight");
  EXPECT_EQ(game.Set(1, {{"q", true}}).Play(), "1 flee");
}

TEST(MixedOptionsTest, RivalsOfTheSamePriorityWaitForMinTime) {
  Game game(kMixed);
  game.Add(1, "npc").Add(2, "npc").Step();
  EXPECT_EQ(game.Set(1, {{"n", 10}}).Set(2, {{"p", true}}).Play(1.9), "");
  EXPECT_EQ(game.Play(0.1), "1 work, 2 fight");
}

TEST(MixedOptionsTest, TheBestScoreWinsAFreePlaceButNotAHeldOne) {
  Game game(kMixed);
  game.Add(1, "npc", {{"n", 5}}, "g").Add(2, "npc", {{"n", 6}}, "g");
  EXPECT_EQ(game.Play(), "1 rest, 2 work");
  EXPECT_EQ(game.Set(1, {{"n", 10}}).Play(9), "");
}

}  // namespace
}  // namespace wits::test
