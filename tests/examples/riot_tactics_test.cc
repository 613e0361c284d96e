#include <memory>
#include <set>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "core/pack/pack.h"
#include "core/pack/yaml_tree.h"
#include "tests/support/game.h"
#include "tests/support/reference.h"

namespace wits::test {
namespace {

constexpr EntityId kNpc = 1;
constexpr EntityId kPlayer = 9;
constexpr EntityId kProp = 20;  // Cover, a vehicle or a civilian.
constexpr int kAllies = 5;      // Their ids follow the NPC's.

// What is different from a calm scene.
struct Change {
  Facts npc;
  Facts player;
  int deaths = 0;  // Long ago, unless `recent`.
  bool recent = false;
};

struct Tactic {
  std::string name;
  int rank;
  Facts condition;
  std::vector<Change> triggers;  // In the pack's order.
  std::set<std::string> modifiers;
};

std::vector<Tactic> Tactics() {
  const Fact close = {"x", 250};
  const Fact still = {"vy", 0};
  const Fact turned = {"aim", Position{5000, 0, 0}};
  const Change empty = {.npc = {{"ammo", 0}}};
  const Change hurt = {.npc = {{"health", 49}}};
  const Change dying = {.npc = {{"health", 33}}};
  const Change last = {.deaths = kAllies};
  const Change near = {.player = {close}};
  const Change touching = {.player = {{"x", 90}}};
  const Change stopped = {.player = {still}};
  const Change fleeing = {.player = {{"vx", 200}}};
  const Change closing = {.player = {close, {"vx", -100}}};
  const Change player_hurt = {.player = {{"health", 49}}};
  const Change player_dying = {.player = {{"health", 33}}};
  const Change hurt_and_stopped = {.player = {{"health", 49}, still}};
  const Change reloading = {.player = {close, {"reloading", true}}};
  const Change stopped_unaware = {.player = {turned, still}};
  const Change near_unaware = {.player = {turned, close}};
  const Value prop = std::vector<EntityId>{kProp};
  const std::set<std::string> gunplay = {"fire", "reload", "throw_grenade"};
  return {
      {"strafe", 1, {}, {empty, near, stopped}, gunplay},
      {"flank", 1, {}, {{.player = {{"aim", Position{}}}}}, gunplay},
      {"crouch",
       1,
       {},
       {empty, {.player = {{"x", 1100}}}, stopped, fleeing},
       gunplay},
      {"stand",
       1,
       {},
       {empty, {.player = {{"x", 1900}}}, stopped, fleeing},
       gunplay},
      {"run_backwards", 1, {}, {closing, hurt}, {"fire", "throw_grenade"}},
      {"retreat", 1, {}, {closing, hurt, last, {.deaths = 3}}, {"reload"}},
      {"run_forwards",
       1,
       {},
       {dying, player_dying, fleeing, last, {.deaths = 1, .recent = true}},
       {"fire", "carry_grenade"}},
      {"roll", 1, {}, {near, stopped}, {"fire"}},
      {"rookie", 1, {}, {last, dying, touching}},
      {"hide",
       2,
       {{"cover_in_reach", prop}},
       {closing, hurt, last},
       {"throw_grenade", "ambush"}},
      {"grenade_kamikaze",
       2,
       {{"has_grenade", true}},
       {closing, hurt, last, player_dying}},
      {"use_vehicle", 2, {{"vehicles_in_reach", prop}}, {closing, hurt, last}},
      {"berserk", 2, {}, {last, dying, {.npc = {{"cornered", true}}}}},
      {"punch", 2, {}, {player_hurt, hurt_and_stopped, reloading}},
      {"pin",
       2,
       {},
       {fleeing,
        stopped_unaware,
        {.player = {{"vx", 50}, {"health", 49}}},
        near_unaware}},
      {"slide_kick",
       3,
       {},
       {stopped_unaware, near, {.player = {close, {"health", 50}}}, fleeing}},
      {"disarm", 3, {}, {player_hurt, hurt_and_stopped, reloading, touching}},
      {"strangle", 3, {}, {fleeing, stopped_unaware, near_unaware}},
      {"play_dead", 3, {{"cornered", true}}, {{.npc = {{"health", 24}}}}},
      {"take_hostage",
       3,
       {{"civilians_in_reach", prop}},
       {dying, {.player = {{"hiding", true}}}, closing},
       gunplay},
  };
}

// The pack, with archetypes that know one tactic each: "TACTIC RANK".
std::shared_ptr<const Pack> Specialists() {
  static const auto pack = [] {
    FileMap files = LoadPackFromDisk(SourcePath("examples/riot")).pack->files();
    std::string& yaml = files["specialists.yaml"] = "archetypes:\n";
    for (const Tactic& tactic : Tactics()) {
      for (const int rank : {tactic.rank - 1, tactic.rank}) {
        yaml += Cat("  ", tactic.name, " ", rank, ": {rank: ", rank,
                    ", tactics: [", tactic.name, "]}\n");
      }
    }
    return LoadPack(files).pack;
  }();
  return pack;
}

// A healthy squad, and a player who strolls across its front. The NPC learns of
// the player in the next tick, once `change` has happened.
Game Stage(const std::string& archetype, const Facts& condition,
           const Change& change, uint64_t seed = 1) {
  Game game(Specialists(), seed);
  game.Add(kPlayer, "player", {{"x", 600}, {"vy", 100}})
      .Add(kProp, "cover", {{"y", 200}});
  game.Add(kNpc, archetype, condition, "squad");
  for (int i = 1; i <= kAllies; ++i)
    game.Add(kNpc + i, "civilian", {{"enemy", kPlayer}}, "squad");
  game.Step();
  for (int i = 1; i <= change.deaths; ++i) game.Kill(kNpc + i);
  game.Step();
  if (!change.recent) game.Step(10);
  game.Set(kNpc, {{"enemy", kPlayer}, {"sees_enemy", true}})
      .Set(kNpc, change.npc)
      .Set(kPlayer, change.player);
  return game;
}

std::string Choice(Game game) {
  game.Step();
  EXPECT_EQ(game.Notices(), "");
  return game.OrderOf(kNpc).option;
}

std::string Specialist(const Tactic& tactic) {
  return Cat(tactic.name, " ", tactic.rank);
}

const YamlNode& Child(const YamlNode& map, std::string_view key) {
  for (const YamlNode& child : map.children) {
    if (child.key.text == key) return child;
  }
  ADD_FAILURE() << "no key " << key;
  return map;
}

TEST(RiotTacticsTest, EachTriggerStartsItsTacticAndCalmStartsNone) {
  Diagnostics diagnostics;
  const YamlNode file =
      ParseYaml("", Specialists()->files().at("tactics.yaml"), diagnostics);
  const YamlNode& written = Child(file, "tactics");
  EXPECT_EQ(written.children.size(), Tactics().size());
  for (const Tactic& tactic : Tactics()) {
    SCOPED_TRACE(tactic.name);
    EXPECT_EQ(Child(Child(written, tactic.name), "triggers").children.size(),
              tactic.triggers.size());
    EXPECT_EQ(Choice(Stage(Specialist(tactic), tactic.condition, {})), "");
    for (size_t i = 0; i < tactic.triggers.size(); ++i) {
      EXPECT_EQ(Choice(Stage(Specialist(tactic), tactic.condition,
                             tactic.triggers[i])),
                tactic.name)
          << "trigger " << i;
    }
  }
}

TEST(RiotTacticsTest, NoneStartsBelowItsRankOrWithoutItsCondition) {
  for (const Tactic& tactic : Tactics()) {
    SCOPED_TRACE(tactic.name);
    const Change& trigger = tactic.triggers.front();
    EXPECT_EQ(Choice(Stage(Cat(tactic.name, " ", tactic.rank - 1),
                           tactic.condition, trigger)),
              "");
    if (tactic.condition.empty()) continue;
    EXPECT_EQ(Choice(Stage(Specialist(tactic), {}, trigger)), "");
  }
}

TEST(RiotTacticsTest, DesperateTacticsNeedThereToBeNoOtherWay) {
  const Value prop = std::vector<EntityId>{kProp};
  const Change desperate = {.npc = {{"health", 10}, {"cornered", true}}};
  EXPECT_EQ(Choice(Stage("berserk 2", {{"cover_in_reach", prop}}, desperate)),
            "");
  for (const char* way :
       {"cover_in_reach", "vehicles_in_reach", "civilians_in_reach"}) {
    EXPECT_EQ(Choice(Stage("play_dead 3", {{way, prop}}, desperate)), "")
        << way;
  }
}

TEST(RiotTacticsTest, PinNeedsAnAllyAndAHostageMustBeClose) {
  EXPECT_EQ(
      Choice(Stage("pin 2", {}, {.player = {{"vx", 200}}, .deaths = kAllies})),
      "");
  EXPECT_EQ(Choice(Stage("take_hostage 3",
                         {{"civilians_in_reach", std::vector<EntityId>{kProp}}},
                         {.npc = {{"health", 10}, {"y", -200}}})),
            "");
}

TEST(RiotTacticsTest, HandToHandTacticsRunInAndThenStrike) {
  const std::set<std::string> blows = {"punch", "pin", "slide_kick", "disarm",
                                       "strangle"};
  for (const Tactic& tactic : Tactics()) {
    if (!blows.contains(tactic.name)) continue;
    Game game = Stage(Specialist(tactic), {}, tactic.triggers.front());
    EXPECT_EQ(game.Play(), Cat(kNpc, " close_in ", kPlayer)) << tactic.name;
    EXPECT_EQ(game.Set(kNpc, {{"x", 400}}).Play(), "") << tactic.name;
    EXPECT_EQ(game.Set(kNpc, {{"x", 520}}).Play(),
              Cat(kNpc, " ", tactic.name, " ", kPlayer));
  }
}

TEST(RiotTacticsTest, AStranglerGivesUpWhenThePlayerTurnsRound) {
  Game game = Stage("strangle 3", {},
                    {.player = {{"aim", Position{5000, 0, 0}}, {"vy", 0}}});
  game.Step();
  EXPECT_EQ(Param(game.OrderOf(kNpc), "sneak"), Value(true));
  EXPECT_EQ(game.Set(kPlayer, {{"aim", Position{}}}).Play(), "1 stop");
}

TEST(RiotTacticsTest, EachTacticUsesItsOwnModifiers) {
  for (const Tactic& tactic : Tactics()) {
    std::set<std::string> seen;
    for (uint64_t seed = 0; seed < 60; ++seed) {
      Game game = Stage(Specialist(tactic), tactic.condition,
                        tactic.triggers.back(), seed);
      game.Set(kNpc, {{"ammo", seed % 2}, {"has_grenade", true}}).Step();
      seen.insert(game.OrderOf(kNpc).modifier);
      game.Finish(kNpc).Step();  // Some come after the move.
      seen.insert(game.OrderOf(kNpc).modifier);
    }
    seen.erase("");
    EXPECT_EQ(seen, tactic.modifiers) << tactic.name;
  }
}

}  // namespace
}  // namespace wits::test
