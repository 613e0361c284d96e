#include <map>
#include <string>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/support/game.h"
#include "tests/support/statistics.h"

namespace wits::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::SizeIs;

std::string Arena(std::string_view zones, std::string_view most = "100000") {
  return Cat(R"(
world: {alarm: bool}
archetypes: {npc: {brain: mind}, boss: {}, player: {}}
brains:
  mind: {start: enter, states: {enter: {entry: true, done: fight}, fight: {job: fight}}}
arenas:
  island:
    approach: {archetype: player, within: 2500}
    timeout: 20s
    entry_points:
      wall: {at: [0, 900, 0], animation: vault, within: 150}
      gate: {at: [700, 0, 0], animation: kick, within: 150}
      pipe: {at: [0, -900, 0], animation: crawl, within: 150}
      roof: {at: [0, 0, 900], animation: drop, within: 150}
    zones: )",
             zones, "\n    max_active: ", most);
}

constexpr std::string_view kOneWayIn =
    "{west: {spawn_points: [w1], entry_points: [wall]}}";

// How often each point was given to so many requests, all in one tick.
Tally PointsOfWave(Game& game, EntityId first, EntityId count) {
  for (EntityId id = first; id < first + count; ++id)
    game.Request({id, "island", "npc"});
  Tally points;
  for (const Spawn& spawn : game.Step().spawns) ++points[spawn.point];
  return points;
}

TEST(WaveTest, NoPointIsUsedAgainInOneTickUntilAllHaveBeen) {
  for (uint64_t seed = 1; seed <= 20; ++seed) {
    Game game(Arena("{west: {spawn_points: [a, b], entry_points: wall},"
                    " east: {spawn_points: c, entry_points: gate}}"),
              seed);
    EXPECT_EQ(PointsOfWave(game, 1, 3), (Tally{{"a", 1}, {"b", 1}, {"c", 1}}));
    EXPECT_EQ(PointsOfWave(game, 9, 6), (Tally{{"a", 2}, {"b", 2}, {"c", 2}}));
  }
}

TEST(WaveTest, OnlyOpenZonesAreUsedAndWithNoneRequestsWait) {
  Game game(
      Arena("{west: {spawn_points: a, entry_points: wall, when: world.alarm},"
            " east: {spawn_points: b, entry_points: gate, when: time > 5}}"));
  EXPECT_EQ(PointsOfWave(game, 1, 2), Tally());
  game.SetWorld({{"alarm", true}});
  EXPECT_EQ(PointsOfWave(game, 3, 1), (Tally{{"a", 3}}));
  game.Step(5);
  EXPECT_EQ(PointsOfWave(game, 4, 2), (Tally{{"a", 1}, {"b", 1}}));
}

TEST(ApproachTest, ItFindsAnArchetypeThatExtendsTheOneNamed) {
  Game game(absl::StrReplaceAll(Arena(kOneWayIn),
                                {{"boss: {}", "hero: {extends: player}"},
                                 {"entry: true", "entry: island"}}));
  EXPECT_EQ(game.Add(9, "hero", {{"x", 9000}}).Add(1, "npc").Play(),
            "1 approach 9");
}

Game& Request(Game& game, EntityId first, EntityId last) {
  for (EntityId id = first; id <= last; ++id) {
    game.Request({id, "island", "npc", "wave"});
  }
  return game;
}

Ids Spawned(Game& game, Seconds elapsed = 1) {
  Ids ids;
  for (const Spawn& spawn : game.Step(elapsed).spawns) ids.push_back(spawn.id);
  return ids;
}

// NPCs 1 to `count` are alive and on their way to an entry point.
Game OnTheirWay(EntityId count, std::string_view zones = kOneWayIn) {
  Game game(Arena(zones));
  Request(game, 1, count).Step();
  for (EntityId id = 1; id <= count; ++id) game.Set(id, {{"alive", true}});
  EXPECT_THAT(game.Step().orders, SizeIs(count));
  return game;
}

std::string PointOf(Game& game, EntityId id) {
  return ToText(Param(game.OrderOf(id), "point"));
}

TEST(SpawnTest, RequestsWaitInTheOrderSentUntilThereIsRoom) {
  Game game(Arena(kOneWayIn, "if(world.alarm, 3, 1)"));
  for (const EntityId id : {5, 3, 9, 1, 2}) Request(game, id, id);
  EXPECT_EQ(Spawned(game), Ids{5});
  EXPECT_EQ(Spawned(game.Set(5, {{"alive", true}}).Reload()), Ids{});
  EXPECT_EQ(Spawned(game.Kill(5)), Ids{3});
  EXPECT_EQ(Spawned(game.Remove(3)), Ids{9});
  EXPECT_EQ(Spawned(game.SetWorld({{"alarm", true}})), (Ids{1, 2}));
}

TEST(SpawnTest, AnNpcGetsNoOrderUntilTheGameSaysThatItIsAlive) {
  Game game(Arena(kOneWayIn));
  EXPECT_EQ(Request(game, 1, 1).Play(), "");
  ASSERT_EQ(game.decisions().spawns.size(), 1);
  const Spawn& spawn = game.decisions().spawns[0];
  EXPECT_EQ(spawn.id, 1);
  EXPECT_EQ(spawn.zone, "west");
  EXPECT_EQ(spawn.point, "w1");
  EXPECT_EQ(game.Set(1, {{"x", 5}}).Play(), "");
  EXPECT_EQ(game.Set(1, {{"alive", true}}).Play(), "1 move_to");
}

TEST(SpawnTest, OneThatNeverComesAliveIsDroppedAndMakesRoom) {
  Game game(Arena(kOneWayIn, "1"));
  Request(game, 1, 2).Step();
  EXPECT_EQ(Spawned(game, 19), Ids{});
  EXPECT_EQ(Spawned(game, 2), Ids{2});
  EXPECT_THAT(game.Notices(), HasSubstr("1: "));
}

TEST(SpawnTest, ABadRequestIsANoticeAndHoldsNobodyUp) {
  Game game(Arena(kOneWayIn));
  game.Add(7, "player")
      .Request({1, "islnd", "npc"})
      .Request({2, "island", "nps"});
  game.Request({0, "island", "npc"}).Request({7, "island", "npc"});
  game.Request({3, "ISLAND", "boss"}).Request({3, "island", "boss"});
  EXPECT_EQ(Spawned(game), Ids{3});
  EXPECT_THAT(game.decisions().notices, SizeIs(5));
}

TEST(SpawnTest, EverySpawnPointAndEveryAllowedEntryAppearsEvenly) {
  Game game(Arena(R"(
      west: {spawn_points: [w1], entry_points: [wall, gate]}
      north: {spawn_points: [n1, n2], entry_points: [gate, wall, pipe]}
      east: {spawn_points: [e1], entry_points: [roof]})"));
  std::map<EntityId, Spawn> spawns;
  for (const Spawn& spawn : Request(game, 1, 12'000).Step().spawns) {
    spawns[spawn.id] = spawn;
    game.Set(spawn.id, {{"alive", true}});
  }
  Tally tally;
  EXPECT_THAT(game.Step().orders, SizeIs(12'000));
  for (const auto& [id, spawn] : spawns) {
    ++tally[Cat(spawn.zone, " ", spawn.point, " ", PointOf(game, id))];
  }
  EXPECT_TRUE(FollowsWeights(tally, {{"west w1 wall", 3},
                                     {"west w1 gate", 3},
                                     {"north n1 wall", 2},
                                     {"north n1 gate", 2},
                                     {"north n1 pipe", 2},
                                     {"north n2 wall", 2},
                                     {"north n2 gate", 2},
                                     {"north n2 pipe", 2},
                                     {"east e1 roof", 6}}));
}

TEST(SpawnTest, AZoneNeedsEntryPointsThatExist) {
  EXPECT_THAT(Check(Arena("{west: {spawn_points: [w1], entry_points: []}}")),
              AllOf(HasSubstr("error"), HasSubstr("west")));
  EXPECT_THAT(Check(Arena("{west: {spawn_points: [w1], entry_points: [wal]}}")),
              HasSubstr("'wal'; did you mean 'wall'?"));
}

TEST(EntryTest, AnNpcMovesPlaysItsEntryAndApproachesTheNearestPlayer) {
  Game game = OnTheirWay(1);
  game.Add(8, "player", {{"y", 9000}}).Add(9, "player", {{"y", 5000}});
  EXPECT_EQ(PointOf(game, 1), "wall");
  EXPECT_EQ(game.Set(1, {{"y", 749}}).Play(), "");
  EXPECT_EQ(game.Set(1, {{"y", 750}}).Play(), "1 play_entry");
  EXPECT_EQ(PointOf(game, 1), "wall");
  EXPECT_EQ(Param(game.OrderOf(1), "animation"), Value("vault"));
  EXPECT_EQ(game.Set(1, {{"zone", "yard"}}).Play(), "");
  EXPECT_EQ(game.Finish(1).Play(), "1 approach 9");
  EXPECT_EQ(Param(game.OrderOf(1), "radius"), Value(2500.0));
  EXPECT_EQ(game.Set(1, {{"y", 2499}}).Play(), "");
  EXPECT_EQ(game.Set(1, {{"y", 2500}}).Play(), "1 fight");
}

TEST(EntryTest, ReportsAloneCarryAnNpcThrough) {
  Game game = OnTheirWay(1);
  EXPECT_EQ(game.Add(9, "player", {{"y", 5000}}).Finish(1).Play(),
            "1 play_entry");
  EXPECT_EQ(game.Set(1, {{"zone", "yard"}}).Finish(1).Play(), "1 approach 9");
  EXPECT_EQ(game.Finish(1).Play(), "1 fight");
}

TEST(EntryTest, AnNpcOutsideEverySpawnZoneStartsWithTheApproach) {
  Game game(Arena(kOneWayIn));
  Request(game, 1, 1).Add(9, "player", {{"y", 5000}}).Step();
  game.Set(1, {{"alive", true}, {"zone", "yard"}});
  EXPECT_EQ(game.Play(), "1 approach 9");
}

TEST(EntryTest, AFailureAStallOrFinishingInsideASpawnZoneDrawsAgain) {
  Game game = OnTheirWay(1, R"(
      west: {spawn_points: [w1], entry_points: [wall]}
      east: {spawn_points: [e1], entry_points: [roof]})");
  EXPECT_EQ(game.Set(1, {{"zone", "west"}}).Fail(1).Play(), "1 move_to");
  EXPECT_EQ(PointOf(game, 1), "wall");
  EXPECT_EQ(game.Play(19), "");
  EXPECT_EQ(game.Play(2), "1 move_to");
  EXPECT_EQ(game.Finish(1).Play(), "1 play_entry");
  EXPECT_EQ(game.Set(1, {{"zone", "EAST"}}).Finish(1).Play(), "1 move_to");
  EXPECT_EQ(PointOf(game, 1), "roof");
}

TEST(EntryTest, TheLongestWaitingAndThenTheLowestIdPlaysNext) {
  Game game = OnTheirWay(4);
  EXPECT_EQ(game.Finish(4).Finish(3).Play(), "3 play_entry, 4 stop");
  EXPECT_EQ(game.Finish(2).Finish(1).Play(), "1 stop, 2 stop");
  EXPECT_EQ(game.Reload().Remove(3).Play(), "4 play_entry");
  EXPECT_EQ(game.Remove(4).Play(), "1 play_entry");
}

TEST(EntryTest, AnNpcThatFailsStallsOrIsKilledNeverBlocksThePoint) {
  Game game = OnTheirWay(5);
  for (EntityId id = 1; id <= 4; ++id) game.Finish(id);
  game.Step();
  EXPECT_EQ(game.Fail(1).Play(), "1 move_to, 2 play_entry");
  EXPECT_EQ(game.Kill(2).Play(), "3 play_entry");
  EXPECT_EQ(game.Set(3, {{"paused", true}}).Play(), "4 play_entry");
  EXPECT_EQ(game.Remove(1).Finish(5).Play(10), "5 stop");
  EXPECT_EQ(game.Play(11), "4 move_to, 5 play_entry");
}

TEST(EntryTest, TwoNpcsNeverPlayOnePointAtOnceAndAllGetIn) {
  constexpr EntityId kCount = 200;
  Game game = OnTheirWay(
      kCount, "{west: {spawn_points: [w1], entry_points: [wall, gate, pipe]}}");
  game.Add(999, "player", {{"y", 5000}});
  Random random(1);
  EntityId fighting = 0;
  for (int tick = 0; tick < 3000 && fighting < kCount; ++tick) {
    Tally players;
    fighting = 0;
    for (EntityId id = 1; id <= kCount; ++id) {
      const std::string& job = game.OrderOf(id).job;
      fighting += job == "fight" ? 1 : 0;
      if (job == "play_entry") {
        ASSERT_EQ(++players[PointOf(game, id)], 1);
      }
      const size_t roll = random.Below(20);
      if (job.empty() || job == "fight" || roll > 4) continue;
      if (job == "play_entry" && roll > 1) game.Set(id, {{"zone", "yard"}});
      (roll == 0) ? game.Fail(id) : game.Finish(id);
    }
    game.Step(2);
  }
  EXPECT_EQ(fighting, kCount);
}

}  // namespace
}  // namespace wits::test
