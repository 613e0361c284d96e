// What explanations say of exits, options and conditions.
#include <string>
#include <utility>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "tests/core/session/asked.h"

namespace wits::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(VerdictTest, AnExitThatHeldAndLostSaysToWhat) {
  Asked game(R"(
facts: {p: bool, q: bool, tired: bool}
archetypes: {npc: {brain: mind}}
brains:
  mind:
    exits: [{when: p, go: a}, {when: q, go: b}]
    states:
      a: {job: a, done: b, exits: [{when: tired, go: b}, {when: event('bang'), go: c}]}
      b: {job: b}
      c: {job: c})");
  game.Add(1, "npc").Step();
  game.Set(1, {{"p", true}, {"q", true}, {"tired", true}}).Finish(1);
  EXPECT_THAT(game.Text(1),
              AllOf(HasSubstr("(p = true)   the NPC is there already"),
                    HasSubstr("(q = true)   lost to p -> a"),
                    HasSubstr("(tired = true)   lost to done -> b")));
  game.Raise(1, "bang");
  EXPECT_THAT(game.Text(1),
              AllOf(HasSubstr("State: a -> c (event('bang'))"),
                    HasSubstr("done -> b   lost to event('bang') -> c")));
}

std::string Seats(std::string_view keys) {
  return Cat(
      "archetypes: {seat: {}, npc: {behaviors: [sit, stand]}}\n"
      "behaviors:\n  stand: {weight: 0.1}\n"
      "  lounge: {pool: rest, limit: 1}\n"
      "  sit: {targets: {archetype: seat}, ",
      keys, "}");
}

TEST(VerdictTest, AFullLimitIsNamedAndAFreeTargetIsHeldByNobody) {
  Asked game(Seats("claim: 1, pool: rest"));
  game.Add(1, "npc", {}, "g").Add(2, "npc", {}, "g").Add(8, "seat");
  game.Add(9, "seat").Add(3, "npc", {}, "h");
  EXPECT_THAT(game.Text(0, 2),
              AllOf(HasSubstr("limit of 1 for a group, in the pool 'rest', "
                              "went to 1"),
                    Not(HasSubstr("held by"))));
  EXPECT_THAT(game.Text(0, 3), AllOf(HasSubstr("claim of 1 for a target"),
                                     HasSubstr("held by 1")));
}

TEST(VerdictTest, TargetsBeyondMaxTargetsAreCounted) {
  Asked game(Seats("max_targets: 1, when: target.x > 5"));
  game.Add(1, "npc").Add(8, "seat").Add(9, "seat", {{"x", 7}});
  EXPECT_THAT(game.Text(0),
              HasSubstr("max_targets is 1, which leaves out 1 more"));
}

TEST(VerdictTest, ACooldownAndAFailedTargetGiveTheTimeLeft) {
  Asked game(Seats("cooldown: 30s"));
  game.Add(1, "npc").Add(8, "seat").Step();
  game.Finish(1).Step();
  EXPECT_THAT(game.Text(8.5), HasSubstr("cooling down for another 22.5 s"));

  Asked failing(Seats("retry: 20s"));
  failing.Add(1, "npc").Add(8, "seat").Add(9, "seat").Step();
  failing.Fail(1).Step();
  EXPECT_THAT(failing.Text(3), HasSubstr("others come first for another 18 s"));
}

constexpr std::string_view kFighter = R"(
facts: {health: {range: [0, 100], default: 80}, cornered: bool}
tactics:
  flee: {triggers: [cornered and false, health < 50]}
  stand: {}
archetypes: {npc: {tactics: {flee: 1, stand: 3}}})";

TEST(VerdictTest, WhyNotATacticRestsOnNoLuck) {
  int lost = 0;
  for (uint64_t seed = 1; seed <= 20; ++seed) {
    Asked game(kFighter, seed);
    game.Add(1, "npc");
    const WhyNot unhurt = *game.At(0, 1, "flee").why_not;
    EXPECT_EQ(unhurt.change, (FactValue{1, "health", 49.0}));
    EXPECT_THAT(ToText(unhurt), HasSubstr("then has 25% of the draw"));

    game.Set(1, {{"health", 9}});
    const WhyNot hurt = *game.At(0, 1, "flee").why_not;
    if (hurt.won) continue;
    ++lost;
    EXPECT_EQ(hurt.change, std::nullopt);
    EXPECT_EQ(hurt.share, 0.25F);
  }
  EXPECT_GT(lost, 5);
}

TEST(VerdictTest, ARunningTacticSaysWhatStartedItAndWhen) {
  Asked game(R"(
facts: {p: bool, q: bool}
tactics: {roll: {triggers: [p, q]}}
archetypes: {npc: {tactics: [roll]}})");
  game.Add(1, "npc").Step();
  game.Set(1, {{"q", true}}).Step(2.5);
  game.Set(1, {{"q", false}}).Step();
  EXPECT_THAT(game.Text(9), AllOf(HasSubstr("since 2.5 s, started by q"),
                                  Not(HasSubstr("no   "))));
}

TEST(VerdictTest, AConditionShowsTheValueOfEachOfItsTerms) {
  Asked game(R"(
facts: {p: bool}
behaviors:
  go:
    targets: group
    when: >-
      count(group, other.p) > 5 and since( p ) > 1 and target.x > 0 and
      target.distance > 0 and event('bang') and event.force > 9
archetypes: {npc: {behaviors: go}})");
  game.Add(1, "npc", {{"p", true}}, "g");
  game.Add(2, "npc", {{"p", true}, {"x", 3}, {"y", 4}}, "g").Step();
  game.Set(1, {{"p", false}}).Raise(1, "hit", {{"force", 1}});
  game.Raise(1, "bang", {{"force", 7}});
  EXPECT_THAT(
      game.Text(6),
      AllOf(HasSubstr("count(group, other.p) = 1"), HasSubstr("since( p ) = 6"),
            HasSubstr("x of 2 = 3"), HasSubstr("target.distance = 5"),
            HasSubstr("event.force = 7"), Not(HasSubstr("y of 2"))));
}

TEST(VerdictTest, ARulesConditionShowsItsTermsForTheEventThatWasAsked) {
  Asked game(R"(
facts: {seen: entities}
rules: {yelp: {concept: hit, when: count(seen) > event.force, lines: Ow.}})");
  game.Add(1, "", {{"seen", Ids{1}}}).Raise(1, "bang", {{"force", 2}});
  game.Raise(1, "hit", {{"force", 7}});
  EXPECT_THAT(game.Text(0), HasSubstr("count(seen) = 1, event.force = 7"));
}

}  // namespace
}  // namespace wits::test
