#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/pack/pack.h"
#include "tests/support/game.h"
#include "tests/support/reference.h"

namespace wits::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

constexpr EntityId kPlayer = 1000;

const LoadedPack& Riot() {
  static const LoadedPack loaded =
      LoadPackFromDisk(SourcePath("examples/riot"));
  return loaded;
}

Game WithPlayerAt(int x, uint64_t seed = 1) {
  Game game(Riot().pack, seed);
  game.Add(kPlayer, "player", {{"x", x}, {"vy", 100}});
  return game;
}

Facts Seeing() { return {{"enemy", kPlayer}, {"sees_enemy", true}}; }

// Steps until the NPC is in `state`, finishing any rest in cover.
bool Reaches(Game& game, EntityId id, const std::string& state) {
  for (int tick = 0; tick < 40; ++tick) {
    if (game.OrderOf(id).state == "cover") game.Finish(id);
    game.Step(0.25);
    if (game.OrderOf(id).state == state) return true;
  }
  return false;
}

TEST(RiotTest, LoadsWithoutAWarning) {
  for (const Diagnostic& each : Riot().diagnostics.all())
    ADD_FAILURE() << each.ToString();
}

TEST(RiotTest, EveryNpcHasAnOrderFromItsFirstTickOutsideTheArena) {
  for (const char* archetype : {"thug", "soldier", "boss", "tank", "medic",
                                "brawler", "commander", "scout", "zombie"}) {
    EXPECT_EQ(Game(Riot().pack).Add(1, archetype).Play(), "1 idle")
        << archetype;
  }
}

TEST(RiotTest, TheMedicWeighsWoundsBleedingAndDistance) {
  // Between a steady patient and a second, whose health then becomes `health`.
  const auto choice = [](const Facts& second, int health) {
    Game game(Riot().pack);
    game.Add(1, "medic", {{"medkits", 0}}, "a");
    game.Add(2, "civilian", {{"health", 40}, {"x", 500}}, "a")
        .Add(3, "civilian", second, "a")
        .Step();
    return game.Set(1, {{"medkits", 1}}).Set(3, {{"health", health}}).Play();
  };
  EXPECT_EQ(choice({{"health", 40}, {"x", 500}}, 40), "1 heal 2");
  EXPECT_EQ(choice({{"health", 20}, {"x", 500}}, 20), "1 heal 3");
  EXPECT_EQ(choice({{"health", 90}, {"x", 500}}, 42), "1 heal 3");
  EXPECT_EQ(choice({{"health", 42}, {"x", 100}}, 42), "1 heal 3");
}

TEST(RiotTest, FiveMedicsSendOneToAWoundedAlly) {
  Game game(Riot().pack);
  for (EntityId id = 1; id <= 5; ++id) game.Add(id, "medic", {}, "a");
  EXPECT_EQ(game.Add(6, "civilian", {{"health", 30}}, "a").Play(),
            "1 heal 6, 2 idle, 3 idle, 4 idle, 5 idle");
}

TEST(RiotTest, ASoldierPatrolsNoticesFightsSeeksAndStandsDown) {
  Game game = WithPlayerAt(700);
  EXPECT_EQ(game.Add(1, "soldier").Play(), "1 idle");
  EXPECT_EQ(game.Play(6), "1 patrol");
  game.Set(1, Seeing());
  EXPECT_TRUE(Reaches(game, 1, "detection"));
  EXPECT_TRUE(Reaches(game, 1, "engage"));
  game.Set(1, {{"sees_enemy", false}});
  EXPECT_TRUE(Reaches(game, 1, "seek"));
  game.Kill(kPlayer);
  EXPECT_TRUE(Reaches(game, 1, "idle"));
}

TEST(RiotTest, AnAlertSendsAlliesToWhereTheEnemyWasSeen) {
  Game game = WithPlayerAt(700);
  game.Add(1, "soldier", Seeing(), "a")
      .Add(2, "soldier", {}, "a")
      .Add(3, "soldier", {}, "b");
  ASSERT_TRUE(Reaches(game, 2, "seek"));
  EXPECT_EQ(game.OrderOf(2).at, (Position{700, 0, 0}));
  EXPECT_EQ(game.OrderOf(3).state, "idle");
  game.Finish(2);
  EXPECT_TRUE(Reaches(game, 2, "idle"));
}

TEST(RiotTest, SoldiersWithEmptyGunsTakeACoverPointEach) {
  Game game = WithPlayerAt(700);
  game.Add(11, "cover", {{"x", 100}})
      .Add(12, "cover", {{"x", -300}})
      .Add(13, "cover", {{"x", 600}});
  for (EntityId id = 1; id <= 3; ++id) {
    game.Add(id, "soldier", Seeing())
        .Set(id, {{"ammo", 0}, {"cover_in_reach", Ids{11, 12, 13}}});
  }
  game.Step();
  game.Step();
  EXPECT_EQ(game.Play(5), "1 take_cover 11, 2 take_cover 12, 3 reload");
}

TEST(RiotTest, SoldiersAndBrawlersCloseInWhileCommandersAndScoutsHoldBack) {
  const auto jobs = [](const std::string& archetype) {
    Game game = WithPlayerAt(1500);
    game.Add(1, archetype, Seeing());
    std::set<std::string> seen;
    for (int tick = 0; tick < 100; ++tick) {
      if (tick == 60) game.Set(1, {{"sees_enemy", false}});
      game.Step();
      seen.insert(game.OrderOf(1).job);
    }
    return seen;
  };
  EXPECT_THAT(jobs("soldier"), Contains("close_in"));
  EXPECT_THAT(jobs("brawler"), Contains("close_in"));
  for (const char* archetype : {"commander", "scout"}) {
    EXPECT_THAT(jobs(archetype),
                testing::AllOf(Contains("suppress"), Not(Contains("close_in")),
                               Not(Contains("seek"))));
  }
}

TEST(RiotTest, AFollowerGoesBackToItsLeaderAfterAFight) {
  Game game = WithPlayerAt(700);
  EXPECT_EQ(game.Add(2, "player").Add(1, "follower", {{"leader", 2}}).Play(),
            "1 follow 2");
  game.Set(1, Seeing());
  EXPECT_TRUE(Reaches(game, 1, "engage"));
  game.Kill(kPlayer);
  EXPECT_TRUE(Reaches(game, 1, "idle"));
  EXPECT_EQ(game.OrderOf(1).job, "follow");
}

TEST(RiotTest, AZombieRousesOnlyThoseCloseBy) {
  Game game = WithPlayerAt(700);
  game.Add(1, "zombie", Seeing(), "a")
      .Add(2, "zombie", {{"enemy", kPlayer}}, "a");
  game.Add(3, "zombie", {{"enemy", kPlayer}, {"x", -2000}}, "a");
  EXPECT_TRUE(Reaches(game, 2, "melee"));
  EXPECT_EQ(game.OrderOf(1).state, "melee");
  EXPECT_EQ(game.OrderOf(3).state, "detection");
}

TEST(RiotTest, EachZoneHasFiveSpawnPointsAndThreeWaysIn) {
  std::map<std::string, std::set<std::string>> spawn_points;
  std::map<std::string, std::set<std::string>> ways_in;
  Game game = WithPlayerAt(0);
  for (EntityId id = 1; id <= 300; ++id) {
    game.Request({.id = id, .arena = "island", .archetype = "thug"}).Step();
    ASSERT_THAT(game.decisions().spawns, SizeIs(1));
    const auto spawn = game.decisions().spawns[0];
    game.Set(id, {{"alive", true}}).Step();
    spawn_points[spawn.zone].insert(spawn.point);
    ways_in[spawn.zone].insert(
        std::get<std::string>(Param(game.OrderOf(id), "point")));
    game.Remove(id);
  }
  for (const char* zone : {"east", "north", "west"})
    EXPECT_THAT(spawn_points[zone], SizeIs(5));
  EXPECT_THAT(ways_in["east"],
              ElementsAre("east_dock", "east_fence", "east_roof"));
  EXPECT_THAT(ways_in["north"],
              ElementsAre("north_gate", "north_tunnel", "west_wall"));
  EXPECT_THAT(ways_in["west"],
              ElementsAre("north_gate", "west_wall", "west_window"));
}

TEST(RiotTest, LaterWavesAndTheAlarmLetMoreIn) {
  Game game = WithPlayerAt(0);
  for (EntityId id = 1; id <= 20; ++id)
    game.Request({.id = id, .arena = "island", .archetype = "thug"});
  EXPECT_THAT(game.Step().spawns, SizeIs(6));
  EXPECT_THAT(game.SetWorld({{"wave", 2}}).Step().spawns, SizeIs(2));
  EXPECT_THAT(game.SetWorld({{"alarm", true}}).Step().spawns, SizeIs(4));
}

TEST(RiotTest, TheDirectorPacesThreeRoundsByTheirBodyCount) {
  constexpr EntityId kDirector = 1;
  Game game = WithPlayerAt(0);
  std::vector<EntityId> living;
  // The archetypes of those who come, once `deaths` of the living have died.
  const auto after = [&](size_t deaths) {
    for (; deaths > 0 && !living.empty(); --deaths) {
      game.Kill(living.back());
      living.pop_back();
    }
    std::multiset<std::string> come;
    for (int tick = 0; tick < 3; ++tick) {
      for (const Spawn& spawn : game.Step().spawns) {
        game.Set(spawn.id, {{"alive", true}});
        living.push_back(spawn.id);
        come.insert(spawn.archetype);
      }
    }
    return come;
  };
  EXPECT_THAT(after(0), IsEmpty()) << "without a director";
  game.Add(kDirector, "director");
  EXPECT_THAT(after(0), SizeIs(6));
  EXPECT_THAT(after(2), ElementsAre("brawler", "brawler"));
  EXPECT_THAT(after(5), IsEmpty());
  EXPECT_THAT(after(1), testing::AllOf(SizeIs(7), Contains("commander")));
  EXPECT_EQ(Param(game.OrderOf(kDirector), "round"), Value(2.0));
  EXPECT_THAT(after(7), testing::AllOf(SizeIs(6), Contains("zombie")));
  EXPECT_THAT(after(2), IsEmpty());
  EXPECT_THAT(after(1), ElementsAre("boss"));
  after(3);
  EXPECT_EQ(game.OrderOf(kDirector).job, "idle");
  after(1);
  EXPECT_EQ(game.OrderOf(kDirector).job, "end_riot");
}

TEST(RiotTest, NoBarkIsEverSilent) {
  for (const char* topic :
       {"TLK_WOUND", "TLK_DEATH", "TLK_IDLE", "TLK_SUSPICIOUS", "TLK_ALERT",
        "TLK_LOST_ENEMY", "TLK_SUPPRESS", "TLK_TAKE_COVER", "TLK_HEAL",
        "TLK_RETREAT", "TLK_CHARGE", "TLK_MERCY", "TLK_GRENADE", "TLK_GRAPPLE",
        "TLK_HOSTAGE"}) {
    for (const char* archetype : {"thug", "soldier", "zombie"}) {
      Game game(Riot().pack);
      game.Add(1, archetype, {{"paused", true}});
      for (int time = 0; time < 10; ++time) {
        game.Set(1, {{"health", 100 - 10 * time}, {"ammo", time % 2}})
            .SetWorld({{"alarm", time > 4}});
        ASSERT_THAT(game.Raise(1, topic).Step(10).lines, SizeIs(1))
            << topic << ' ' << archetype;
      }
    }
  }
}

TEST(RiotTest, TheMostSpecificBarkWins) {
  Game game(Riot().pack);
  game.Add(1, "thug")
      .Add(2, "thug")
      .Add(3, "thug", {{"health", 10}})
      .Add(4, "zombie", {{"health", 10}});
  game.Raise(1, "TLK_WOUND");
  for (EntityId id = 2; id <= 4; ++id)
    game.Raise(id, "TLK_WOUND", {{"shotloc", "leg"}});
  std::vector<std::string> rules;
  for (const Line& line : game.Step().lines) rules.push_back(line.rule);
  EXPECT_THAT(rules,
              ElementsAre("Wound", "WoundLeg", "WoundBadly", "WoundUndead"));
}

}  // namespace
}  // namespace wits::test
