// Checks of steps, roles, relations, effects and the functions that go with
// them.
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "tests/core/lint/warnings.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;

// Line 1 is the caller's. The fact `rest` keeps everything in use.
constexpr std::string_view kRest = R"yaml(
facts:
  hp: {range: [0, 100]}
  x: {range: [0, 10]}
  home: position
  enemy: entity
  visible: entities
  heat: {type: number, memory: true}
  led: {is: exists(leader())}
  rest:
    is: >-
      hp + heat + home.x + liking(enemy) + count(visible) > 0 or led
relations: {liking: {range: [-1, 1], each: visible}}
rules: {r: {concept: r, when: rest, lines: a}}
arenas:
  yard:
    zones: {east: {spawn_points: [gate], entry_points: [wall]}}
    entry_points: {wall: {at: [0, 0, 0]}}
archetypes: {a: {behaviors: b}, thing: {}})yaml";

std::string OfBehavior(std::string_view keys, std::string_view others = "") {
  return Warnings(Cat("behaviors: {b: {", keys, "}", others, "}", kRest));
}

std::string OfCondition(std::string_view when) {
  return OfBehavior(
      Cat("when: \"", when, "\", targets: event.at, with: {who: group, do: c}"),
      ", c: {}");
}

TEST(FunctionCheckTest, KnowsWhatEachFunctionCanComeTo) {
  EXPECT_EQ(OfCondition("liking(enemy) > 5"),
            "1: 'liking' is between -1 and 1, so the test '> 5' never holds");
  for (const char* when :
       {"time % 10 > 10", "time % -3 > 0", "bearing(self, enemy) < 0",
        "random() > 50", "turn(hp, heat) > 181", "sqrt(hp) > 10",
        "floor(hp / 3) > 33", "age(liking, enemy) < 0", "active(yard) < 0",
        "sum(visible, other.hp) < 0", "max(visible, other.hp) > 100",
        "last(hp, heat > 1) > 100", "last(heat, hp > 100) > 1"}) {
    EXPECT_THAT(OfCondition(when), HasSubstr("never holds")) << when;
  }
  EXPECT_THAT(OfCondition("doing('b') and doing('c')"),
              HasSubstr("can never hold"));
}

TEST(FunctionCheckTest, LeavesAloneWhatCanHold) {
  for (const char* when :
       {"doing('b')", "not doing('b') and doing(enemy, 'b')",
        "turn(hp, heat) >= 180", "heat % 2 == 1", "heat % hp > 99",
        "sum(visible, other.hp) > 1000", "exists(home)",
        "not (home.y > 0 or home.y <= 0)", "exists(position(hp, 0, 0))",
        "target.x > 50", "event.at.x < 0", "exists(event.at)",
        "not led and exists(leader())", "random() < 0.1 and random() > 0.9",
        "not (liking(enemy) > 0 or liking(enemy) <= 0)"}) {
    EXPECT_EQ(OfCondition(when), "") << when;
  }
}

TEST(PlanCheckTest, FindsAComparisonWhereverAnOptionHasOne) {
  for (const char* keys : {
           "fail: hp > 150",
           "steps: [{when: hp > 150}]",
           "steps: [a, {until: hp > 150}]",
           "steps: [{fail: hp > 150}]",
           "steps: [{target: {archetype: thing, where: other.hp > 150}}]",
           "steps: [{max_time: 'if(hp > 150, 1s, 2s)'}]",
           "steps: [{done: {set: {heat: 'if(hp > 150, 1, 2)'}}}]",
           "targets: {archetype: thing, where: other.hp > 150}",
           "with: {who: group, when: other.hp > 150, do: b}",
           "weight: 'if(hp > 150, 1, 2)'",
           "limit: 'if(hp > 150, 1, 2)'",
           "cooldown: 'if(hp > 150, 1s, 2s)'",
           "start: {signal: {name: s, facts: {bad: hp > 150}}}",
           ("failed: {spawn: {arena: yard, archetype: a, "
            "set: {heat: 'if(hp > 150, 1, 2)'}}}"),
       }) {
    EXPECT_EQ(OfBehavior(keys),
              "1: 'hp' is between 0 and 100, so the test '> 150' never holds")
        << keys;
  }
}

TEST(PlanCheckTest, FindsAnOptionThatWouldAlwaysFailAtOnce) {
  EXPECT_EQ(
      OfBehavior("when: hp < 10, fail: hp < 20"),
      "1: 'b' can never start: its 'fail' holds whenever its 'when' does");
  EXPECT_EQ(
      OfBehavior("when: heat < 1, fail: heat < 2, start: {set: {heat: 5}}"),
      "");
}

TEST(PlanCheckTest, FindsAStepThatIsNeverTakenOrReached) {
  EXPECT_EQ(OfBehavior("until: hp > 50, steps: [a, {when: hp > 60}]"),
            "1: step 2 of 'b' is never taken: the option's 'until' holds "
            "whenever this 'when' does");
  EXPECT_THAT(OfBehavior("when: hp > 50, steps: [{when: hp < 9}, a]"),
              HasSubstr("step 1 of 'b' is never taken"));
  EXPECT_THAT(OfBehavior("until: hp > 50, steps: [{until: hp > 90}, a]"),
              HasSubstr("step 2 of 'b' is never reached by this 'until'"));
}

TEST(PlanCheckTest, LeavesAloneStepsThatTimeOrEffectsCanOpen) {
  for (const char* keys : {
           "when: hp > 50, steps: [a, {when: hp < 9}]",
           "when: heat < 1, start: {set: {heat: 5}}, steps: [{when: heat > 2}]",
           "until: hp > 50, steps: [{until: hp > 90, max_time: 1s}, a]",
           "until: hp > 50, steps: [a, {until: hp > 90}]",
           ("targets: enemy, until: target.hp > 50, "
            "steps: [{target: visible, until: target.hp > 90}, a]"),
       }) {
    EXPECT_EQ(OfBehavior(keys), "") << keys;
  }
}

TEST(PlanCheckTest, FindsWhatStepsAndEffectsSayThatNoRuleAnswers) {
  for (const char* keys : {"steps: [{say: bye}]", "failed: {say: bye}"})
    EXPECT_THAT(OfBehavior(keys), HasSubstr("the concept 'bye'")) << keys;
}

TEST(RoleCheckTest, FindsALeaderThatIsAlwaysNobody) {
  EXPECT_EQ(OfBehavior("targets: leader()"),
            "1: leader() is always nobody in 'b': it has no 'with', and no "
            "role does it");
  EXPECT_EQ(OfBehavior("with: {who: group, do: c}", ", c: {targets: leader()}"),
            "");
  // A higher priority is weighed while the NPC has a part.
  EXPECT_EQ(Warnings(R"(
behaviors:
  chat: {with: {who: group, do: chat}}
  wander: {priority: 1, when: not exists(leader())}
archetypes: {a: {behaviors: [chat, wander]}})"),
            "");
}

TEST(RoleCheckTest, FindsARoleThatNoArchetypeCanFill) {
  const auto with = [](std::string_view who, int rank) {
    return Warnings(Cat("tactics: {lead: {with: {who: ", who,
                        ", do: help}}, help: {rank: ", rank, R"(}}
brains: {m: {states: {stand: {job: stand}}}}
archetypes:
  chief: {tactics: [lead]}
  statue: {brain: m, rank: 9}
  veteran: {extends: chief, rank: 2})"));
  };
  EXPECT_EQ(with("group", 2), "");
  EXPECT_EQ(with("{archetype: chief}", 2), "");
  EXPECT_THAT(with("group", 3), HasSubstr("the rank of 3 that 'help' needs"));
  EXPECT_EQ(with("{archetype: statue}", 1),
            "1: nobody can fill this role: no archetype that 'who' looks for "
            "has options of its own, as a partner must");
}

std::string OfMemory(std::string_view declared, std::string_view keys) {
  return Warnings(Cat(declared, "\nbehaviors: {b: {targets: group, ", keys,
                      "}}\narchetypes: {a: {behaviors: b}}"));
}

TEST(UsageCheckTest, FindsARelationThatNothingReadsOrWrites) {
  constexpr std::string_view kLiking = "relations: {liking: number}";
  EXPECT_THAT(OfMemory(kLiking, "weight: 1 + liking(target)"),
              HasSubstr("1: relation 'liking' never has an entry"));
  for (const char* keys :
       {"weight: 1", "done: {set: {liking(target): 1}}",
        "done: {set: {liking(target): liking(target) + 1}}"}) {
    EXPECT_THAT(OfMemory(kLiking, keys),
                HasSubstr("1: relation 'liking' is unused"))
        << keys;
  }
  for (const char* reader :
       {"weight: liking(target)", "when: exists(known(liking))",
        "when: 'age(liking, target) > 5'", "with: {who: known(liking), do: b}",
        "params: {p: {is: liking(target)}}"}) {
    EXPECT_EQ(
        OfMemory(kLiking, Cat(reader, ", done: {set: {liking(target): 1}}")),
        "")
        << reader;
  }
  EXPECT_EQ(OfMemory("relations: {liking: {default: other.x}}",
                     "weight: liking(target)"),
            "");
}

TEST(UsageCheckTest, SeesEveryWayToReadAFact) {
  for (const char* set : {"entities", "{search: {within: 9}}"}) {
    const std::string fact = Cat("facts: {near: ", set, "}");
    EXPECT_EQ(OfMemory(fact, "with: {who: near, do: b}"), "");
    EXPECT_EQ(OfMemory(fact, "done: {signal: {name: s, to: near}}"), "");
    EXPECT_EQ(OfMemory(fact, "steps: [{target: near}]"), "");
    EXPECT_EQ(OfMemory(Cat(fact, "\nrelations: {met: {each: near}}"),
                       "when: target in known(met)"),
              "");
  }
  constexpr std::string_view kSpot =
      "facts: {spot: {type: position, memory: true}}";
  EXPECT_EQ(OfMemory(kSpot,
                     "when: target.spot.z > 1, "
                     "done: {set: {target.spot: self}}"),
            "");
  EXPECT_EQ(OfMemory(kSpot, "done: {set: {target.spot: self}}"),
            "1: fact 'spot' is unused: no expression or criterion reads it");
}

TEST(UsageCheckTest, FindsASlipInTheWhereOfASearchThatIsAFact) {
  EXPECT_THAT(OfMemory("facts: {near: {search: {where: other.x < 1 and "
                       "other.x > 2}}}",
                       "when: exists(near)"),
              HasSubstr("1: 'other.x < 1 and other.x > 2' can never hold"));
}

TEST(SignalCheckTest, FindsAFactThatIsReadUnderANearName) {
  const auto reading = [](std::string_view name) {
    return OfBehavior(
        Cat("when: event('s') and event.", name,
            " > 1, done: {signal: {name: s, facts: {danger: hp}}}"));
  };
  EXPECT_EQ(reading("dangr"),
            "1: nothing reads the fact 'danger' of this signal, and no signal "
            "carries 'event.dangr'; is one of them misspelt?");
  EXPECT_EQ(reading("danger"), "");
  EXPECT_EQ(reading("volume"), "");
}

TEST(BrainExitCheckTest, FindsOneThatAnEarlierOneShadows) {
  const auto with = [](std::string_view first, std::string_view second) {
    return Warnings(Cat("brains: {m: {exits: [{when: ", first,
                        ", go: b}, {when: ", second, R"(, go: c}],
  states: {a: {job: a, done: c}, b: {job: b}, c: {job: c}}}}
facts: {hp: number}
archetypes: {npc: {brain: m}})"));
  };
  EXPECT_EQ(with("hp < 50", "hp < 10"),
            "1: this way to 'c' is never taken: one before it always comes "
            "first");
  EXPECT_EQ(with("hp < 10", "hp < 50"), "");
}

}  // namespace
}  // namespace wits::test
