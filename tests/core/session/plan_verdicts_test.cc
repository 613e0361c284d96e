// What explanations say of places, steps, joint actions and memory.
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "tests/core/session/asked.h"

namespace wits::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

// An NPC that has the behavior `go`, or else idles.
std::string Going(std::string_view keys, std::string_view more = "") {
  return Cat(R"(
world: {hard: bool}
facts:
  p: bool
  n: number
  home: position
  enemy: entity
  visible: entities
archetypes: {thing: {}, npc: {behaviors: [go, idle]}}
behaviors:
  idle: {weight: 0.1}
  go: {)",
             keys, "}\n", more);
}

WhyNot WhyNotGo(Asked& game, Seconds time = 0) {
  return *game.At(time, 1, "go").why_not;
}

TEST(PlaceVerdictTest, EachPlaceOfARingIsShownWithItsFate) {
  Asked game(
      Going("targets: {around: home, radius: 10, points: 4}, "
            "when: target.x >= 100"));
  game.Add(1, "npc", {{"home", Position{100, 0, 0}}});
  EXPECT_THAT(
      game.Text(0),
      AllOf(HasSubstr("is ordered to go at [110, 0, 0]."),
            HasSubstr("target at [110, 0, 0]: chosen"),
            HasSubstr("at [100, 10, 0]: it scores 1, but a tie goes to the "
                      "first point"),
            HasSubstr("at [90, 0, 0]: its 'when' does not hold")));
}

TEST(PlaceVerdictTest, AnUnknownPlaceIsNamedAndWhyNotSuppliesOne) {
  for (const auto& [targets, reason] :
       {std::pair("home", "its place is unknown: home"),
        std::pair("{around: home, radius: 5}",
                  "the centre of its ring is unknown: home")}) {
    Asked game(Going(Cat("targets: ", targets)));
    game.Add(1, "npc", {{"x", 3}});
    const WhyNot answer = WhyNotGo(game);
    EXPECT_EQ(answer.reason, reason);
    EXPECT_EQ(answer.change, (FactValue{1, "home", Position{3, 0, 0}}));
  }
}

TEST(PlaceVerdictTest, WhyNotMovesAPositionNoFurtherThanItMust) {
  Asked game(Going("when: home.distance < 50"));
  game.Add(1, "npc", {{"home", Position{0, 200, 0}}});
  EXPECT_THAT(game.Text(0), HasSubstr("home = [0, 200, 0]"));
  EXPECT_EQ(WhyNotGo(game).change, (FactValue{1, "home", Position{0, 49, 0}}));

  Asked by_axis(Going("when: home.y > 30"));
  by_axis.Add(1, "npc", {{"home", Position{0, 0, 0}}});
  EXPECT_EQ(WhyNotGo(by_axis).change,
            (FactValue{1, "home", Position{0, 31, 0}}));
}

TEST(PlaceVerdictTest, ATargetThatWasDoneLatelyGivesTheTimeLeft) {
  Asked game(Going("targets: {archetype: thing}, revisit: 20s"));
  game.Add(1, "npc").Add(8, "thing").Step();
  game.Finish(1).Step();
  EXPECT_THAT(WhyNotGo(game, 6).reason,
              HasSubstr("'revisit', and passes it over for another 15 s"));
}

TEST(SetVerdictTest, AWhereThatLeavesNobodyShowsWhyAndIsALever) {
  Asked game(
      Going("targets: {archetype: thing, where: other.n > 4 and "
            "other.distance < 99}"));
  game.Add(1, "npc").Add(8, "thing", {{"n", 1}, {"x", 500}});
  game.Add(9, "thing", {{"n", 4}, {"x", 7}});
  EXPECT_THAT(game.Text(0),
              AllOf(HasSubstr("its 'where' holds for none of 2: other.n > 4"),
                    HasSubstr("(n of 9 = 4, distance of 9 = 7)"),
                    Not(HasSubstr("max_targets"))));
  EXPECT_EQ(WhyNotGo(game).change, (FactValue{9, "n", 5.0}));
}

TEST(SetVerdictTest, MaxTargetsOnlyCountsThoseThatMeetTheWhere) {
  Asked game(
      Going("targets: {archetype: thing, where: other.p}, max_targets: 1"));
  game.Add(1, "npc").Add(7, "thing").Add(8, "thing", {{"p", true}});
  game.Add(9, "thing", {{"p", true}});
  EXPECT_THAT(game.Text(0), HasSubstr("max_targets leaves out 1 more"));
}

TEST(SetVerdictTest, WhyNotFollowsFunctionsOverSetsToTheirMembers) {
  for (const char* when :
       {"sum(visible, other.n) > 10", "max(visible, other.n) > 10",
        "exists(nearest(visible, other.n > 10))",
        "count(group, other.n > 10) > 0"}) {
    Asked game(Going(Cat("when: \"", when, "\"")));
    game.Add(1, "npc", {{"visible", Ids{9}}}, "g");
    game.Add(9, "thing", {{"n", 9}}, "g");
    EXPECT_EQ(WhyNotGo(game).change, (FactValue{9, "n", 11.0})) << when;
  }
}

TEST(MemoryVerdictTest, WhyNotFollowsLastToItsCondition) {
  Asked game(Going("when: \"last(n, p) > 2\""));
  game.Add(1, "npc", {{"n", 5}});
  EXPECT_THAT(game.Text(0), HasSubstr("last(n, p) = nothing"));
  EXPECT_EQ(WhyNotGo(game).change, (FactValue{1, "p", true}));
}

constexpr std::string_view kRelations = R"yaml(
relations:
  seen_at: {type: position, each: visible, is: position(other)}
  liking: {range: [-1, 1], default: 0.25})yaml";

TEST(MemoryVerdictTest, AConditionShowsRelationsAndNewFunctions) {
  Asked game(
      Going("when: \"seen_at(enemy).distance > 99 and liking(enemy) > 0 "
            "and age(seen_at, enemy) < 1 and bearing(self, enemy) > 0 "
            "and toward(self, enemy, 2).distance > 1\"",
            kRelations));
  game.Add(1, "npc", {{"enemy", 9}, {"visible", Ids{9}}});
  game.Add(9, "thing", {{"y", 5}}).Step();
  game.Set(1, {{"visible", Ids{}}}).Set(9, {{"y", 50}});
  EXPECT_THAT(game.Text(3),
              AllOf(HasSubstr("seen_at(enemy) = [0, 5, 0]"),
                    HasSubstr("liking(enemy) = 0.25"),
                    HasSubstr("age(seen_at, enemy) = 3"),
                    HasSubstr("bearing(self, enemy) = 90"),
                    HasSubstr("toward(self, enemy, 2) = [0, 2, 0]"),
                    Not(HasSubstr("y of 9"))));
}

TEST(MemoryVerdictTest, WhyNotFollowsARelationToWhatWritesIt) {
  Asked game(Going("targets: seen_at(enemy)", kRelations));
  game.Add(1, "npc", {{"enemy", 9}}).Add(9, "thing");
  EXPECT_EQ(WhyNotGo(game).change, (FactValue{1, "visible", Ids{9}}));
}

TEST(AmountVerdictTest, AWeightThatIsAnExpressionShowsItsValue) {
  Asked game(Going("weight: \"if(world.hard, 2, 0)\""));
  game.Add(1, "npc");
  EXPECT_THAT(game.Text(0), HasSubstr("weight if(world.hard, 2, 0) = 0   "
                                      "(world.hard = false)"));
  const WhyNot answer = WhyNotGo(game);
  EXPECT_EQ(answer.reason, "its weight comes to 0: if(world.hard, 2, 0)");
  EXPECT_EQ(answer.change, (FactValue{0, "hard", true}));

  Asked sheet(R"(
facts: {n: number}
tactics: {go: {}}
archetypes: {npc: {tactics: {go: n - 1}}})");
  sheet.Add(1, "npc");
  EXPECT_EQ(WhyNotGo(sheet).reason, "its weight comes to 0: n - 1");
  EXPECT_EQ(WhyNotGo(sheet).change, (FactValue{1, "n", 2.0}));
}

TEST(AmountVerdictTest, ALimitOrARangeThatIsAnExpressionShowsItsValue) {
  Asked game(
      Going("limit: n * 1, considerations: [{input: x, range: [n, 9]}]"));
  game.Add(1, "npc", {{"x", 9}}, "g");
  EXPECT_EQ(WhyNotGo(game).reason, "its limit comes to 0: n * 1");
  game.Set(1, {{"n", 1}, {"x", 5}}).Add(2, "npc", {{"n", 1}, {"x", 9}}, "g");
  EXPECT_THAT(game.Text(0),
              AllOf(HasSubstr("limit of 1 for a group went to 2; the limit is: "
                              "n * 1"),
                    HasSubstr("x = 5 in [1, 9] -> 0.5")));
}

TEST(StepVerdictTest, ALimitThatFallsIsWhyRunningStepsStop) {
  Asked game(Going("limit: n * 1, steps: [a, b]"));
  game.Add(1, "npc", {{"n", 1}}, "g").Step();
  game.Set(1, {{"n", 0}});
  EXPECT_THAT(WhyNotGo(game, 1).reason,
              HasSubstr("has lost its place, and its limit comes to 0"));
}

TEST(StepVerdictTest, RunningStepsShowTheStepAndWhatWouldEndIt) {
  Asked game(
      Going("when: p, fail: n < 0, steps: [a, "
            "{job: b, target: home, until: n > 3, max_time: 9s}, c]"));
  game.Add(1, "npc", {{"p", true}, {"home", Position{1, 2, 3}}});
  EXPECT_THAT(game.Text(0), HasSubstr("ordered to a by go, in step 1 of 3."));
  game.Step();
  game.Set(1, {{"p", false}}).Finish(1).Step();
  EXPECT_THAT(
      game.Text(5),
      AllOf(HasSubstr("Step 2 of 3: b at [1, 2, 3], for at most another 5 s\n"
                      "  no   until n > 3   (n = 0)\n"),
            HasSubstr("since 0 s, started by p\n    no   fail n < 0"),
            HasSubstr("go is running, and runs until it ends"),
            Not(HasSubstr("when p"))));
  EXPECT_EQ(game.At(5, 1, "idle").why_not->change, (FactValue{1, "n", -1.0}));
}

TEST(StepVerdictTest, WhatWouldEndAtOnceSaysWhy) {
  for (const auto& [keys, reason] : {
           std::pair("fail: n == 0", "its 'fail' holds: n == 0"),
           std::pair("steps: [{when: p}, {job: b, target: home}]",
                     "step 2, b, has no target: home"),
           std::pair("steps: [{when: p}]",
                     "the 'when' of none of its steps holds"),
       }) {
    Asked game(Going(keys));
    game.Add(1, "npc");
    const WhyNot answer = WhyNotGo(game);
    EXPECT_EQ(answer.reason, reason);
    EXPECT_TRUE(answer.change) << keys;
  }
}

TEST(StepVerdictTest, AnOptionThatStartsAndFindsNoStepIsNotSaidToRun) {
  Asked game(Going("start: {set: {liking(self): 1}}, steps: [{target: home}]",
                   kRelations));
  game.Add(1, "npc");
  const WhyNot answer = WhyNotGo(game);
  EXPECT_FALSE(answer.won);
  EXPECT_THAT(answer.reason, HasSubstr("ended at once"));
}

constexpr std::string_view kSquad = R"(
facts: {keen: bool, tired: bool, hurt: bool, enemy: entity}
behaviors:
  idle: {}
  flee: {when: hurt, priority: 5}
tactics:
  pincer: {targets: enemy, with: {who: group, when: other.keen, do: flank}}
  flank:
    rank: 2
    when: not tired
    targets: {around: leader().enemy, radius: 10, points: 1}
archetypes:
  thing: {}
  recruit: {behaviors: idle}
  npc: {rank: 2, behaviors: [idle, flee]}
  chief: {behaviors: idle, tactics: [pincer]})";

TEST(JointVerdictTest, LeaderAndPartnerShowEachOther) {
  Asked game(kSquad);
  game.Add(1, "chief", {{"enemy", 9}}, "g").Add(9, "thing");
  game.Add(2, "npc", {{"keen", true}}, "g");
  for (const Seconds time : {0.0, 1.0}) {
    const auto joint = HasSubstr(
        "Joint action: pincer, led by 1\n"
        "  role 1: 2 does flank at [10, 0, 0]\n");
    EXPECT_THAT(game.Text(time, 1), AllOf(joint, HasSubstr(", with 2.")));
    EXPECT_THAT(game.Text(time, 2),
                AllOf(joint, HasSubstr(", as a partner of 1."),
                      HasSubstr("flank (tactic): the NPC does it as a partner "
                                "of 1 in pincer"),
                      HasSubstr("idle (behavior): the NPC is a partner of 1")));
    EXPECT_TRUE(game.At(time, 2, "flank").why_not->won);
    game.Step();
  }
}

TEST(JointVerdictTest, AnUnfilledRoleSaysWhyEachOneDeclined) {
  Asked game(kSquad);
  game.Add(1, "chief", {{"enemy", 9}}, "g").Add(9, "thing");
  EXPECT_THAT(game.Text(0), HasSubstr("role 1 needs 1 to do flank, and its "
                                      "'who' has too few"));
  game.Add(2, "npc", {}, "g").Add(3, "recruit", {}, "g");
  game.Add(4, "npc", {{"hurt", true}}, "g").Add(5, "thing", {}, "g");
  game.Add(6, "npc", {{"keen", true}, {"tired", true}}, "g");
  game.Add(7, "npc", {{"paused", true}}, "g");
  EXPECT_THAT(
      game.Text(0),
      AllOf(HasSubstr("; 4 more declined"),
            HasSubstr("1: 2 does not meet the role's 'when': other.keen"),
            HasSubstr("1: 3 lacks the rank of 2 that flank needs"),
            HasSubstr("1: 4 is busy"), HasSubstr("1: 5 is no NPC"),
            HasSubstr("1: 6 does not meet the 'when' of flank: not tired"),
            HasSubstr("1: 7 is paused")));
  EXPECT_EQ(game.At(0, 1, "pincer").why_not->change,
            (FactValue{2, "keen", true}));
  EXPECT_THAT(game.At(0, 2, "flank").why_not->reason,
              HasSubstr("can only do it as a partner in pincer"));
}

TEST(WorkVerdictTest, WhatAnExplanationLooksAtCountsTowardNoLimit) {
  const auto pack =
      MakePack(Going("targets: {archetype: thing, where: other.p}"));
  Game game(pack);
  game.Add(1, "npc");
  for (EntityId id = 2; id < 300; ++id) game.Add(id, "thing");
  int answered = 0;
  for (size_t work = 200; work < 1500; work += 100) {
    Decisions decisions;
    Explanation explanation;
    const bool plain =
        Session(pack, 1, {.work = work}).Step(game.tick(), decisions).ok();
    EXPECT_EQ(Session(pack, 1, {.work = work})
                  .Step(game.tick(), decisions, {1, "go"}, explanation)
                  .ok(),
              plain);
    answered += plain ? 1 : 0;
  }
  EXPECT_GT(answered, 0);
  EXPECT_LT(answered, 13);
}

}  // namespace
}  // namespace wits::test
