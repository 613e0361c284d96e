#include <set>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "tests/support/game.h"

namespace wits::test {
namespace {

std::string Searcher(std::string_view keys, std::string_view top = "") {
  return Cat(top,
             "\nfacts: {spot: position, done: bool}\nbehaviors:\n  search: "
             "{targets: {around: spot, radius: [100, 300], points: 4}, ",
             keys, "}\narchetypes: {npc: {behaviors: [search]}}\n");
}

Fact Spot(float x, float y) { return {"spot", Position{x, y, 5}}; }

TEST(RingTest, WithRevisitEachPlaceIsTakenOnceFromTheFirstAlongX) {
  Game game(Searcher("revisit: 100s"));
  EXPECT_EQ(game.Add(1, "npc").Play(), "");
  game.Set(1, {Spot(10, 0)}).Step();
  for (const Position& at : {Position{110, 0, 5},
                             {10, 100, 5},
                             {-90, 0, 5},
                             {10, -100, 5},
                             {310, 0, 5}}) {
    EXPECT_EQ(game.OrderOf(1).at, at);
    EXPECT_EQ(game.OrderOf(1).target, 0);
    game.Reload().Finish(1).Step();
  }
  // Nearer than half the gap of 141, it is the same place.
  game.Set(1, {Spot(10, 70)}).Finish(1).Step();
  EXPECT_EQ(game.OrderOf(1).at, (Position{-290, 70, 5}));
  game.Finish(1).Step(200);
  EXPECT_EQ(game.OrderOf(1).at, (Position{110, 70, 5}));
}

TEST(RingTest, WithYUpItLiesInXAndZ) {
  Game game(Searcher("when: target.z > 200", "up: y"));
  game.Add(1, "npc", {Spot(0, 7)}).Step();
  EXPECT_EQ(game.OrderOf(1).at, (Position{0, 7, 305}));
}

TEST(RingTest, ARunningOptionKeepsItsPlaceWhileThatWillDo) {
  Game game(
      Searcher("considerations: [{input: target.distance, range: [0, 1000], "
               "curve: inverse_linear}]"));
  EXPECT_EQ(game.Add(1, "npc", {Spot(500, 0)}).Play(), "1 search [200, 0, 5]");
  EXPECT_EQ(game.Set(1, {Spot(900, 0), {"x", 900}}).Reload().Play(), "");
  EXPECT_EQ(game.Set(1, {{"x", 1300}}).Play(), "1 search [1200, 0, 5]");
}

TEST(RingTest, PlacesThatAreOneShareAClaim) {
  Game game(Searcher("claim: 1"));
  for (EntityId id = 1; id <= 9; ++id)
    game.Add(id, "npc", {Spot(static_cast<float>(id), 0)});
  EXPECT_EQ(game.Step().orders.size(), 8);
  EXPECT_EQ(game.OrderOf(2).at, (Position{2, 100, 5}));
  EXPECT_EQ(game.Reload().Play(), "");
  EXPECT_EQ(game.Kill(2).Play(), "9 search [9, 100, 5]");
}

TEST(RingTest, AFailedPlaceIsPutOff) {
  Game game(Searcher("retry: 9s"));
  game.Add(1, "npc", {Spot(0, 0)}).Step();
  game.Fail(1).Set(1, {Spot(3, 0)}).Step();
  EXPECT_EQ(game.OrderOf(1).at, (Position{3, 100, 5}));
}

TEST(PlaceTest, AStatesJobFollowsAStoredPositionButNotOneThatMovesWithIt) {
  Game game(R"yaml(
facts: {spot: position}
brains:
  goer: {states: {go: {job: go, target: spot, failed: lost}, lost: {job: lost}}}
  fleer: {states: {go: {job: go, target: "toward(self, spot, -10)"}}}
archetypes: {goer: {brain: goer}, fleer: {brain: fleer}}
)yaml");
  EXPECT_EQ(
      game.Add(1, "goer", {Spot(1, 0)}).Add(2, "fleer", {Spot(0, 0)}).Play(),
      "1 go [1, 0, 5], 2 go [0, 0, -10]");
  EXPECT_EQ(game.Set(1, {{"x", 9}}).Set(2, {{"x", 9}}).Reload().Play(), "");
  EXPECT_EQ(game.Set(1, {Spot(2, 0)}).Play(), "1 go [2, 0, 5]");
  EXPECT_EQ(game.Set(1, {{"spot", kNull}}).Play(), "1 lost");
}

TEST(WhereTest, ItComesBeforeMaxTargetsAndRevisitDoesNotUseThemUp) {
  Game game(R"(
facts: {open: bool}
behaviors: {shop: {targets: {archetype: stall, where: other.open}, max_targets: 1, revisit: 9s}}
archetypes: {stall: {}, npc: {behaviors: [shop]}}
)");
  game.Add(1, "npc");
  for (EntityId id = 2; id < 200; ++id)
    game.Add(id, "stall", {{"x", id}, {"open", id > 150}});
  EXPECT_EQ(game.Play(), "1 shop 151");
  EXPECT_EQ(game.Finish(1).Play(), "1 shop 152");
  EXPECT_EQ(game.Set(152, {{"open", false}}).Play(), "1 shop 153");
}

TEST(RandomTest, AChoiceByItStandsUntilItsOrderEnds) {
  Game game(
      Searcher("considerations: [random()], params: {r: {is: random()}}"));
  game.Add(1, "npc", {Spot(0, 0)}).Step();
  std::set<Position> places;
  std::set<double> draws;
  for (int i = 0; i < 40; ++i) {
    places.insert(game.OrderOf(1).at.value_or(Position()));
    draws.insert(std::get<double>(Param(game.OrderOf(1), "r")));
    EXPECT_EQ(game.Reload().Play(), "");
    EXPECT_EQ(game.Finish(1).Step().orders.size(), 1);
  }
  EXPECT_GE(places.size(), 6);
  EXPECT_EQ(draws.size(), 40);
  EXPECT_GE(*draws.begin(), 0);
  EXPECT_LT(*draws.rbegin(), 1);
}

}  // namespace
}  // namespace wits::test
