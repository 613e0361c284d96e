#include <atomic>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "core/explain/explanation.h"
#include "tests/support/game.h"

namespace wits::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

absl::Status StepCrowd(std::string_view yaml, EntityId npcs,
                       const Limits& limits) {
  Session session(MakePack(yaml), 1, limits);
  Tick tick;
  for (EntityId id = 1; id <= npcs; ++id)
    tick.entities.push_back({id, "npc", Cat("squad ", id / 100)});
  Decisions decisions;
  return session.Step(tick, decisions);
}

constexpr std::string_view kCounting = R"yaml(facts:
  near: {search: {within: 10}}
  rivals: {is: "count(near, other.x >= x)"}
archetypes: {npc: {}}
)yaml";

TEST(WorkTest, ATickPastItsBoundIsRefusedWithTheExpression) {
  EXPECT_TRUE(StepCrowd(kCounting, 300, {.work = 100'000}).ok());
  const absl::Status status = StepCrowd(
      kCounting, 400, {.work = 100'000, .names = {.work = "--max-work"}});
  EXPECT_TRUE(absl::IsResourceExhausted(status));
  EXPECT_THAT(std::string(status.message()),
              AllOf(HasSubstr("'count(near, other.x >= x)' at pack.yaml:3"),
                    HasSubstr("--max-work")));
}

TEST(WorkTest, EveryWayToPairEntitiesIsBounded) {
  for (const char* part :
       {"behaviors: {b: {targets: {where: other.x > 1}}}",
        "behaviors: {b: {start: {signal: {name: s, to: {}}}}}",
        "behaviors: {b: {with: {who: {}, when: other.x > 1, do: b}}}",
        "behaviors: {b: {}}\nrelations: {r: {each: {}, is: 1}}"}) {
    const absl::Status status =
        StepCrowd(Cat(part, "\narchetypes: {npc: {behaviors: [b]}}\n"), 1000,
                  {.work = 200'000});
    EXPECT_THAT(std::string(status.message()), HasSubstr("at pack.yaml:"))
        << part;
  }
}

TEST(WorkTest, AStepThatIsToldToStopGivesUp) {
  const std::atomic<bool> stop = true;
  EXPECT_TRUE(absl::IsCancelled(StepCrowd(kCounting, 50'000, {.stop = &stop})));
}

TEST(WorkTest, TheProposalsOfATickCountTowardItsMemory) {
  constexpr std::string_view kClaiming =
      "behaviors: {b: {targets: group, claim: 1}}\narchetypes: {npc: "
      "{behaviors: [b]}}\n";
  EXPECT_TRUE(StepCrowd(kClaiming, 500, {.bytes = 4 << 20}).ok());
  EXPECT_THAT(
      std::string(StepCrowd(kClaiming, 3000, {.bytes = 4 << 20}).message()),
      AllOf(HasSubstr("more than 4 MB"), HasSubstr("the targets of 'b'")));
}

TEST(WorkTest, APackThatSpawnsWithoutEndIsRefused) {
  const absl::Status status = StepCrowd(R"(
arenas: {yard: {zones: {z: {spawn_points: [p], entry_points: [e]}}, entry_points: {e: {at: [0, 0]}}}}
behaviors: {b: {start: {spawn: {arena: yard, archetype: npc, count: 1e30 + x}}}}
archetypes: {npc: {behaviors: [b]}}
)",
                                        1, {.entities = 1000});
  EXPECT_THAT(std::string(status.message()),
              HasSubstr("more than 1000 entities and waiting"));
}

TEST(GroupsTest, EverNewOnesNeverEndAMatchAndARecentOneKeepsItsBodyCount) {
  Game game(
      MakePack("facts: {total: {is: group.spawned}}\narchetypes: {npc: {}}\n"),
      1, {.entities = 600, .bytes = 4 << 20});
  constexpr int kTicks = 100;
  for (int tick = 0; tick < kTicks; ++tick) {
    for (EntityId id = 1; id <= 500; ++id)
      game.Remove(id).Add(id, "npc", {}, Cat(tick, "/", id));
    game.Step();
    if (tick % 30 == 0) game.Reload();
  }
  game.Add(501, "npc", {}, Cat(kTicks - 8, "/1"))
      .Add(502, "npc", {}, "0/1")
      .Step();
  EXPECT_EQ(game.session().FactOf(501, "total"), Value(2.0));
  EXPECT_EQ(game.session().FactOf(502, "total"), Value(1.0));
}

}  // namespace
}  // namespace wits::test
