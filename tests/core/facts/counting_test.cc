// Counts that are kept or cut short must equal those made the long way.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "gtest/gtest.h"

#include "core/base/random.h"
#include "tests/support/probe.h"

namespace wits::test {
namespace {

TEST(CountingTest, ASearchCountsAsManyAsItLists) {
  Probe game(
      R"(
facts:
  near: {search: {archetype: [npc, NPC], within: 5}}
  near_or_self: {search: {within: 5, self: true}})",
      {"count(near)", "count(near, other.alive)", "count(near_or_self)"});
  Random random(1);
  std::map<EntityId, std::array<double, 2>> places;
  for (EntityId id = 1; id <= 600; ++id) {
    // Whole numbers put many on one spot, and many exactly at the edge.
    const auto [x, y] = places[id] = {std::floor(12 * random.Uniform()),
                                      std::floor(12 * random.Uniform())};
    game.Add(id, "npc", {{"x", x}, {"y", y}});
  }
  game.Step();
  for (const auto& entry : places) {
    const EntityId id = entry.first;
    const auto in_reach = static_cast<double>(
        std::ranges::count_if(places, [&](const auto& other) {
          return std::hypot(other.second[0] - entry.second[0],
                            other.second[1] - entry.second[1]) < 5.001;
        }));
    EXPECT_EQ(game.Number(id, 0), in_reach - 1);
    EXPECT_EQ(game.Number(id, 1), in_reach - 1);
    EXPECT_EQ(game.Number(id, 2), in_reach);
  }
}

TEST(CountingTest, AGroupsCountsSurviveAChangeOfArchetype) {
  Probe game("", {"group.alive", "group.spawned"});
  game.Add(1, "player", {}, "a").Add(2, "npc", {}, "a").Add(3, "crate").Step();
  game.Kill(2).Step();
  game.Add(1, "npc").Add(3, "npc");
  EXPECT_EQ(game.Look(1), "1 2");
  EXPECT_EQ(game.Show(3), "1 1");
}

}  // namespace
}  // namespace wits::test
