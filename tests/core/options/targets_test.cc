// Which members of a set an option gets to consider, and in what turn.
#include <set>
#include <string>

#include "gtest/gtest.h"

#include "core/base/text.h"
#include "tests/support/game.h"

namespace wits::test {
namespace {

// Entity 1 has the option `go`, and there are wells 11, 12 and 13, by distance.
Game Wells(std::string_view kind, std::string_view keys = "") {
  Game game(Cat(kind, ": {go: {targets: {archetype: well}, ", keys,
                kind == "behaviors"
                    ? "considerations: [{input: -target.x, range: [-50, 0]}]"
                    : "",
                "}}\narchetypes: {well: {}, npc: {", kind, ": [go]}}"));
  for (EntityId id = 11; id <= 13; ++id) game.Add(id, "well", {{"x", id}});
  EXPECT_EQ(game.Add(1, "npc").Play(), "1 go 11");
  return game;
}

TEST(RetryTest, FailedTargetsComeLastThenByAgeAndAreLeftAfterThreeTries) {
  for (const char* kind : {"behaviors", "tactics"}) {
    for (const char* keys : {"", "max_targets: 1,", "claim: 1,"}) {
      SCOPED_TRACE(Cat(kind, " ", keys));
      Game game = Wells(kind, keys);
      for (const int next : {12, 13, 11, 12, 13, 11, 12, 13}) {
        EXPECT_EQ(game.Reload().Fail(1).Play(0.25), Cat("1 go ", next));
        EXPECT_EQ(game.Play(0.25), "");
      }
      EXPECT_EQ(game.Fail(1).Play(0.25), "1 stop");
      EXPECT_EQ(game.Reload().Play(8.75), "");
      EXPECT_EQ(game.Play(0.25), "1 go 11") << "10 s after it last failed";
    }
  }
}

TEST(RetryTest, TheBestTargetIsTakenAgainOnceTheTimeHasPassed) {
  Game game = Wells("behaviors", "retry: 3s, momentum: 1,");
  EXPECT_EQ(game.Fail(1).Play(), "1 go 12");
  EXPECT_EQ(game.Play(2), "");
  EXPECT_EQ(game.Play(), "1 go 11");
  EXPECT_EQ(Wells("behaviors", "retry: 0,").Fail(1).Play(), "1 go 11");
}

TEST(RetryTest, ItIsOneNpcsOwnAffair) {
  Game game = Wells("behaviors");
  EXPECT_EQ(game.Fail(1).Add(2, "npc").Play(), "1 go 12, 2 go 11");
}

TEST(RetryTest, AFailedTargetIsTakenWhenTheOthersAreClaimed) {
  Game game = Wells("behaviors", "claim: 1,");
  EXPECT_EQ(game.Add(2, "npc").Add(3, "npc").Play(), "2 go 12, 3 go 13");
  EXPECT_EQ(game.Fail(1).Play(), "1 go 11");
}

constexpr std::string_view kHunter = R"(
facts: {prey: entity}
behaviors: {hunt: {targets: prey}, rest: {weight: 0.1}}
brains: {mind: {states: {a: {job: hunt, target: prey}}}}
archetypes: {deer: {}, npc: {behaviors: [hunt, rest]}, thinker: {brain: mind}})";

TEST(RetryTest, OnlyFailuresRunningCountHoweverLongEachTakes) {
  Game game(kHunter);
  game.Add(9, "deer").Add(1, "npc", {{"prey", 9}}).Step();
  EXPECT_EQ(game.Fail(1).Play(), "1 hunt 9");
  EXPECT_EQ(game.Fail(1).Play(), "1 hunt 9");
  EXPECT_EQ(game.Finish(1).Play(), "1 hunt 9");
  for (const char* next : {"1 hunt 9", "1 hunt 9", "1 rest"}) {
    game.Step(60);
    EXPECT_EQ(game.Fail(1).Play(), next);
  }
  EXPECT_EQ(game.Remove(9).Add(9, "deer").Play(), "1 hunt 9") << "a new deer";
}

TEST(RetryTest, AStatesJobGivesUpTooIfTheStateHasNoFailed) {
  Game game(kHunter);
  game.Add(9, "deer").Add(1, "thinker", {{"prey", 9}}).Step();
  for (const char* next : {"1 hunt 9", "1 hunt 9", "1 stop"})
    EXPECT_EQ(game.Fail(1).Play(), next);
  EXPECT_EQ(game.Play(10), "1 hunt 9");
}

TEST(MaxTargetsTest, OnlyTargetsWithRoomCount) {
  constexpr EntityId kCrowd = 150;
  for (const char* targets : {"{archetype: seat}", "seats", "group"}) {
    SCOPED_TRACE(targets);
    Game game(
        Cat("facts: {seats: entities, soft: bool}\n"
            "archetypes: {seat: {set: {soft: true}}, npc: {behaviors: sit}}\n"
            "behaviors: {sit: {claim: 1, when: target.soft, max_targets: 40, "
            "targets: ",
            targets, "}}"));
    Ids seats;
    for (EntityId id = 1; id <= kCrowd; ++id) {
      seats.push_back(id);
      game.Add(id, "seat", {}, "hall");
    }
    for (EntityId id = 1; id <= kCrowd; ++id)
      game.Add(1000 + id, "npc", {{"seats", seats}}, "hall");
    std::set<EntityId> taken;
    size_t orders = 0;
    for (int tick = 0; tick < 8; ++tick) {
      for (const Order& order : game.Step().orders) {
        taken.insert(order.target);
        ++orders;
      }
    }
    EXPECT_EQ(taken.size(), kCrowd);
    EXPECT_EQ(orders, kCrowd) << "nobody changes seats";
  }
}

TEST(SearchTest, AnArchetypeStandsForAllThatExtendIt) {
  Game game(R"(
facts: {kin: {search: {archetype: animal}}, dogs: {search: {archetype: dog}}}
behaviors:
  pet: {targets: {archetype: dog}, params: {kin: {is: count(kin)}, dogs: {is: count(dogs)}}}
archetypes:
  puppy: {extends: dog}
  dog: {extends: animal}
  animal: {}
  npc: {behaviors: pet})");
  EXPECT_EQ(game.Add(1, "npc").Add(2, "animal").Add(3, "puppy").Play(),
            "1 pet 3");
  EXPECT_EQ(Param(game.OrderOf(1), "kin"), Value(2.0));
  EXPECT_EQ(Param(game.OrderOf(1), "dogs"), Value(1.0));
}

}  // namespace
}  // namespace wits::test
