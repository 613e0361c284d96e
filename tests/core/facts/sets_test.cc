#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "gtest/gtest.h"

#include "core/base/random.h"
#include "tests/support/probe.h"

namespace wits::test {
namespace {

TEST(GroupTest, CountsTheLivingAndAllWhoHaveLived) {
  Probe game("",
             {"group.alive", "group.spawned", "group.lost", "count(group)"});
  game.Add(1, "npc", {}, "a").Add(2, "npc", {}, "A").Add(3, "npc", {}, "a");
  game.Add(4, "npc", {{"alive", false}}, "a").Add(5, "npc", {}, "b");
  EXPECT_EQ(game.Look(), "3 3 0 2");
  game.Kill(2).Remove(3);
  EXPECT_EQ(game.Look(), "1 3 2 0");
  game.Set(4, {{"alive", true}}).Reload();
  EXPECT_EQ(game.Look(), "2 4 2 1");
  game.Set(2, {{"alive", true}});
  EXPECT_EQ(game.Look(), "3 4 1 2");
}

TEST(GroupTest, AnEntityWithoutOneIsAGroupOfOne) {
  Probe game("",
             {"group.alive", "group.spawned", "group.lost", "count(group)"});
  game.Add(1, "npc").Add(2, "npc");
  EXPECT_EQ(game.Look(), "1 1 0 0");
}

TEST(SetTest, AListHoldsEachLivingEntityOnce) {
  Probe game("facts: {seen: entities, enemy: entity}",
             {"count(seen)", "exists(seen)", "enemy in seen", "exists(enemy)"});
  game.Add(1, "npc", {{"seen", Ids{3, 2, 2, 99, 0}}, {"enemy", 2}});
  game.Add(2, "player").Add(3, "player");
  EXPECT_EQ(game.Look(), "2 true true true");
  game.Kill(2);
  EXPECT_EQ(game.Look(), "1 true false false");
  game.Remove(3);
  EXPECT_EQ(game.Look(), "0 false false false");
}

// Whole coordinates keep distances exact, and make ties and hits on the very
// edge of a radius common.
struct Body {
  std::string archetype;
  std::string group;
  std::array<int, 3> at{};
  bool alive = true;
  int health = 0;
};
using Crowd = std::map<EntityId, Body>;

int SquaredDistance(const Body& a, const Body& b) {
  int sum = 0;
  for (size_t i = 0; i < 3; ++i)
    sum += (a.at[i] - b.at[i]) * (a.at[i] - b.at[i]);
  return sum;
}

// Adds, moves, kills and removes bodies, in the game and in the model.
void Stir(Random& random, size_t spread, Crowd& crowd, Game& game) {
  const auto below = [&](size_t n) {
    return static_cast<int>(random.Below(n));
  };
  for (EntityId id = 1; id <= 400; ++id) {
    if (below(10) == 0) {
      if (crowd.erase(id) > 0) game.Remove(id);
    } else if (below(2) == 0) {
      const Body& body =
          crowd[id] = {std::array{"npc", "player", "crate"}[below(3)],
                       std::array{"", "a", "a", "b"}[below(4)],
                       {below(spread) - 9, below(spread), below(3)},
                       below(6) != 0,
                       below(100)};
      game.Add(id, body.archetype,
               {{"x", body.at[0]},
                {"y", body.at[1]},
                {"z", body.at[2]},
                {"alive", body.alive},
                {"health", body.health}},
               body.group);
    }
  }
}

// The living that `keep` accepts, nearest to `self` first, then by id.
template <typename Keep>
Ids Scan(const Crowd& crowd, const Body& self, Keep keep) {
  Ids ids;
  for (const auto& [id, body] : crowd) {
    if (body.alive && keep(body)) ids.push_back(id);
  }
  std::ranges::stable_sort(ids, {}, [&](EntityId id) {
    return SquaredDistance(self, crowd.at(id));
  });
  return ids;
}

std::string CountsByScan(const Crowd& crowd, const Body& self) {
  std::array<int, 6> counts{};
  for (const auto& [id, other] : crowd) {
    if (!other.alive) continue;
    const bool is_self = &other == &self;
    const int squared = SquaredDistance(self, other);
    const bool near = other.archetype == "player" && squared <= 25;
    const bool mate =
        !is_self && !self.group.empty() && other.group == self.group;
    const std::array holds = {near,
                              near && other.health > self.health,
                              other.archetype != "player" && squared <= 169,
                              !is_self,
                              mate && other.health < 50,
                              mate && other.health < self.health};
    for (size_t i = 0; i < counts.size(); ++i) counts[i] += holds[i] ? 1 : 0;
  }
  std::string text;
  for (const int count : counts) text += Cat(text.empty() ? "" : " ", count);
  return text;
}

TEST(SetTest, CountsAgreeWithAScanOfAllPairs) {
  for (const size_t spread : {1, 12, 60, 2000}) {
    Probe game(R"(
facts:
  health: number
  near: {search: {archetype: player, within: 5}}
  around: {search: {archetype: [npc, crate], within: 13, self: true}}
  everyone: {search: {}}
  fitter: {is: 'count(near, other.health > health)'})",
               {"count(near)", "fitter", "count(around)", "count(everyone)",
                "count(group, other.health < 50)",
                "count(group, other.health < health)"});
    Random random(spread);
    Crowd crowd;
    for (int tick = 0; tick < 6; ++tick) {
      Stir(random, spread, crowd, game);
      game.Step();
      for (const auto& [id, self] : crowd) {
        if (self.archetype != "npc" || !self.alive) continue;
        ASSERT_EQ(game.Show(id), CountsByScan(crowd, self))
            << "spread " << spread << ", tick " << tick << ", id " << id;
      }
    }
  }
}

// Each NPC is to pick the healthiest of its five nearest `targets`.
template <typename IsTarget>
void ExpectTargetsAsByScan(std::string_view targets, IsTarget is_target) {
  for (const size_t spread : {1, 12, 60}) {
    Game game(Cat(R"(
facts: {health: number}
archetypes: {npc: {behaviors: [pick]}, player: {}, crate: {}}
behaviors:
  pick:
    max_targets: 5
    momentum: 1
    considerations: [{input: target.health, range: [-1, 100]}]
    targets: )",
                  targets));
    Random random(spread);
    Crowd crowd;
    for (int tick = 0; tick < 6; ++tick) {
      Stir(random, spread, crowd, game);
      game.Step();
      for (const auto& entry : crowd) {
        const Body& self = entry.second;
        if (self.archetype != "npc" || !self.alive) continue;
        Ids ids = Scan(crowd, self, [&](const Body& other) {
          return &other != &self && is_target(self, other);
        });
        if (ids.empty()) continue;
        ids.resize(std::min<size_t>(ids.size(), 5));
        const EntityId best = std::ranges::min(ids, {}, [&](EntityId id) {
          return std::tuple(-crowd.at(id).health, id);
        });
        ASSERT_EQ(game.OrderOf(entry.first).target, best)
            << "spread " << spread << ", tick " << tick << ", id "
            << entry.first;
      }
    }
  }
}

TEST(SetTest, ASearchOffersItsNearestAsTargets) {
  ExpectTargetsAsByScan("{archetype: player, within: 10}",
                        [](const Body& self, const Body& other) {
                          return other.archetype == "player" &&
                                 SquaredDistance(self, other) <= 100;
                        });
}

TEST(SetTest, ALargeGroupOffersItsNearestAsTargets) {
  ExpectTargetsAsByScan("group", [](const Body& self, const Body& other) {
    return !self.group.empty() && self.group == other.group;
  });
}

}  // namespace
}  // namespace wits::test
