#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "tests/support/game.h"
#include "tests/support/probe.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view kSquad = R"(
facts: {visible: entities, foe: entity}
relations:
  seen_at: {type: position, each: visible, is: position(other), forget: 5s, shared: group}
)";

TEST(RelationTest, ASquadSharesWhereItSawSomeoneUntilThatIsForgotten) {
  Probe probe(kSquad, {"seen_at(foe).x", "age(seen_at, foe) < 99",
                       "count(known(seen_at))"});
  probe.Add(1, "npc", {{"visible", Ids{9}}, {"foe", 9}}, "a")
      .Add(2, "npc", {{"foe", 9}}, "a")
      .Add(3, "npc", {{"foe", 9}}, "b");
  probe.Add(9, "player", {{"x", 40}});
  EXPECT_EQ(probe.Look(2), "40 true 1");
  EXPECT_EQ(probe.Show(3), "null false 0");
  probe.Set(1, {{"visible", Ids{}}}).Set(9, {{"x", 70}});
  EXPECT_EQ(probe.Look(2, 4), "40 true 1");
  probe.Reload();
  EXPECT_EQ(probe.Look(2, 0.5), "40 true 1");
  EXPECT_EQ(probe.Look(2, 0.5), "null false 0");
}

TEST(RelationTest, TheDeadSeeNothingAndTheRemovedAreForgotten) {
  Probe probe(kSquad, {"seen_at(foe).x", "count(known(seen_at))"});
  probe.Add(1, "npc", {{"visible", Ids{9}}}, "a")
      .Add(2, "npc", {{"foe", 9}}, "a")
      .Add(9, "player", {{"x", 1}})
      .Step();
  probe.Kill(1).Set(9, {{"x", 2}});
  EXPECT_EQ(probe.Look(2), "1 1");
  probe.Kill(9);
  EXPECT_EQ(probe.Look(2), "1 0");
  probe.Remove(9).Step();
  probe.Add(9, "player");
  EXPECT_EQ(probe.Look(2), "null 0");
}

TEST(RelationTest, OfThoseWhoShareATableTheLowestIdHasTheLastWord) {
  Probe probe(
      "facts: {foe: entity}\nrelations: {by: {each: foe, is: self, shared: "
      "group}}",
      {"by(foe)"});
  for (const EntityId id : {5, 3, 7}) probe.Add(id, "npc", {{"foe", 9}}, "a");
  probe.Add(9, "player");
  EXPECT_EQ(probe.Look(7), "3");
}

TEST(RelationTest, PastKeepTheOldestGoes) {
  Probe probe(
      "facts: {foe: entity}\nrelations: {met: {each: foe, is: true, keep: 2}}",
      {"sum(known(met), other.x)"});
  probe.Add(1, "npc")
      .Add(2, "player", {{"x", 1}})
      .Add(3, "player", {{"x", 10}})
      .Add(4, "player", {{"x", 100}});
  for (const EntityId foe : {2, 3, 2, 4})
    probe.Set(1, {{"foe", foe}}).Reload().Step();
  EXPECT_EQ(probe.Show(1), "101");
}

TEST(RelationTest, ADefaultMayBeAboutBothAndIsKeptInRange) {
  Probe probe(
      "facts: {rank: number, foe: entity}\nrelations: {awe: {range: [-5, 5], "
      "default: other.rank - rank}}",
      {"awe(foe)", "awe(foe, self)", "sum(group, awe(other))",
       "count(known(awe))"});
  probe.Add(1, "npc", {{"rank", 1}, {"foe", 2}}, "a")
      .Add(2, "player", {{"rank", 3}}, "a")
      .Add(3, "player", {{"rank", 30}}, "a");
  EXPECT_EQ(probe.Look(), "2 -2 7 0");
}

TEST(RelationTest, PerSecondMovesEachEntryOnceAndMakesItNoNewer) {
  Probe probe(R"yaml(
facts: {visible: entities, foe: entity}
relations:
  doubt: {range: [0, 10], each: visible, per_second: "if(other in visible, 4, -1)", shared: group}
)yaml",
              {"doubt(foe)", "age(doubt, foe)"});
  probe.Add(1, "npc", {{"visible", Ids{9}}, {"foe", 9}}, "a")
      .Add(2, "npc", {}, "a")
      .Add(9, "player");
  EXPECT_EQ(probe.Look(), "0 0");
  EXPECT_EQ(probe.Look(1, 2), "8 0");
  EXPECT_EQ(probe.Look(1, 2), "10 0");
  probe.Set(1, {{"visible", Ids{}}});
  EXPECT_EQ(probe.Look(1, 3), "7 3");
}

TEST(RelationTest, AnEditMayShareOrSplitATableAndALostOneIsANotice) {
  const auto pack = [](std::string_view keys) {
    return MakePack(
        Probe::Yaml(Cat("facts: {visible: entities, foe: entity}\nrelations: "
                        "{seen: {each: visible, ",
                        keys, "}}"),
                    {"count(known(seen))"}));
  };
  Game game(pack("is: 1"));
  game.Add(1, "npc", {{"visible", Ids{9}}}, "a")
      .Add(2, "npc", {}, "a")
      .Add(9, "player")
      .Step();
  game.Set(1, {{"visible", Ids{}}}).Step();
  EXPECT_EQ(Param(game.OrderOf(2), "p0"), Value(0.0));
  for (const char* keys : {"is: 1, shared: group", "is: 1"}) {
    game.Reload(pack(keys)).Step();
    EXPECT_EQ(Param(game.OrderOf(2), "p0"), Value(1.0)) << keys;
  }
  game.Reload(pack("is: position(other)")).Step();
  EXPECT_THAT(game.Notices(), HasSubstr("seen"));
}

TEST(RelationTest, MistakesInOneAreErrors) {
  EXPECT_THAT(Check("relations: {sum: number}\n"), HasSubstr("is a function"));
  EXPECT_THAT(Check("relations: {r: {is: 1}}\n"), HasSubstr("no 'each'"));
  EXPECT_THAT(Check("relations: {r: entities}\n"),
              HasSubstr("cannot hold a set"));
  EXPECT_THAT(Check("relations: {r: {default: r(other)}}\n"),
              HasSubstr("cycle"));
  EXPECT_THAT(Check("relations: {r: {range: [0, 1], default: 2}}\n"),
              HasSubstr("outside"));
  EXPECT_THAT(Check("relations: {r: {keep: 5000}}\n"),
              HasSubstr("at most 4096"));
  EXPECT_THAT(Check("relations: {r: {shared: world}}\n"),
              HasSubstr("must be group"));
}

}  // namespace
}  // namespace wits::test
