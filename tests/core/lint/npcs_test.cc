#include <set>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/random.h"
#include "tests/core/lint/warnings.h"
#include "tests/support/game.h"
#include "tests/support/reference.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;

// Line 1 is the caller's. The fact `rest` keeps every fact in use.
constexpr std::string_view kFacts = R"(
constants: {debug: false}
facts:
  hp: {range: [0, 100]}
  gun: {values: [pistol, smg]}
  enemy: entity
  heat: {type: number, memory: true}
  hurt: {is: hp < 50}
  hot: {is: heat > 5}
  rest: {is: "hurt or hot or exists(enemy) or gun == 'smg'"}
rules: {r: {concept: r, when: rest, lines: a}}
)";

std::string OfBehavior(std::string_view keys) {
  return Warnings(Cat("behaviors: {b: {", keys, "}}", kFacts,
                      "archetypes: {a: {behaviors: b}}"));
}

std::string OfCondition(std::string_view when) {
  return OfBehavior(Cat("when: \"", when, "\""));
}

std::string OfStates(std::string_view states) {
  return Warnings(Cat("brains: {m: {states: {", states, "}}}", kFacts,
                      "archetypes: {a: {brain: m}}"));
}

TEST(ConditionCheckTest, FindsAComparisonOutsideARange) {
  EXPECT_EQ(OfCondition("hp > 150"),
            "1: 'hp' is between 0 and 100, so the test '> 150' never holds");
  EXPECT_EQ(OfCondition("200 > enemy.hp"),
            "1: 'hp' is between 0 and 100, so the test '< 200' holds for any "
            "value");
  for (const char* when :
       {"hp > 100", "alive or hp == -1", "hp / 100 > 50", "enemy.distance < 0",
        "since(hp < 0) > 1", "group.alive < 0"}) {
    EXPECT_THAT(OfCondition(when), HasSubstr("never holds")) << when;
  }
}

TEST(ConditionCheckTest, FindsAContradiction) {
  for (const std::string when :
       {"hp < 10 and hp > 20", "hurt and hp > 60", "hurt and not hurt",
        "gun == 'smg' and gun == 'pistol'", "gun == 'smg' and gun != 'smg'",
        "(hp < 10 or hp > 90) and hp == 50", "not (hp < 5 or hp >= 5)"}) {
    EXPECT_EQ(OfCondition(when), Cat("1: ", Quoted(when), " can never hold"));
  }
}

TEST(ConditionCheckTest, LeavesAloneWhatCanHold) {
  for (const char* when :
       {"hp >= 100", "hp >= 0", "hp < 10 and enemy.hp > 20",
        "not (enemy.hp < 5 or enemy.hp >= 5)", "hot and heat == 0", "debug",
        "debug and hurt", "false", "hp * hp > 5000", "100 / hp > 5000"}) {
    EXPECT_EQ(OfCondition(when), "") << when;
  }
}

TEST(ConditionCheckTest, ConditionThatIsSaidNeverToHoldNeverDoes) {
  Random random(1);
  const auto pick = [&](const std::vector<std::string>& choices) {
    return choices[random.Below(choices.size())];
  };
  const auto condition = [&](const auto& self, int depth) -> std::string {
    if (depth == 0) {
      std::string test = pick({"a", "a", "e.a", "b", "a + b", "a * b", "a / b",
                               "abs(b) - a", "min(a, b)", "d"});
      test += pick({" < ", " <= ", " > ", " >= ", " == ", " != "});
      test += pick({"-1", "0", "1", "2", "3", "b", "e.b"});
      return random.Below(8) == 0 ? "low" : test;
    }
    std::string text = pick({"(", "(", "not ("});
    text += self(self, depth - 1);
    text += pick({" and ", " and ", " or "});
    return text + self(self, depth - 1) + ")";
  };
  constexpr int kConditions = 1500;
  std::string yaml = "rules:\n";
  for (int i = 2; i < kConditions + 2; ++i) {
    yaml += Cat("  r", i, ": {concept: c", i, ", lines: x, when: \"",
                condition(condition, 1 + i % 3), "\"}\n");
  }
  const LoadedPack loaded = Checked(yaml + R"(
facts:
  a: {range: [0, 2]}
  b: {range: [-1, 1]}
  e: entity
  d: {is: e.a - b, range: [0, 9]}
  low: {is: a < 1 and e.b < 1})");
  ASSERT_NE(loaded.pack, nullptr);
  std::set<int> never;
  for (const Diagnostic& each : loaded.diagnostics.all()) {
    if (each.message.ends_with("can never hold")) never.insert(each.line);
  }
  EXPECT_GT(never.size(), 20);

  Game game(loaded.pack);
  for (int round = 0; round < 500; ++round) {
    for (const EntityId id : {1, 2}) {
      const auto a = static_cast<double>(random.Below(5)) / 2;
      const auto b = static_cast<double>(random.Below(5)) / 2 - 1;
      game.Set(id, {{"a", a}, {"b", b}, {"e", random.Below(3)}});
      for (const int line : never) game.Raise(id, Cat("c", line));
    }
    ASSERT_THAT(game.Step().lines, testing::IsEmpty());
  }
}

TEST(OptionCheckTest, FindsACurveThatIsZeroEverywhere) {
  const auto check = [](std::string_view keys) {
    return OfBehavior(Cat("considerations: [{input: hp, ", keys, "}]"));
  };
  for (const char* curve :
       {"linear, slope: 0", "linear, slope: -1", "linear, xshift: 1",
        "normal, yshift: -1", "logistic, yshift: -1.5", "sine, yshift: -1"}) {
    EXPECT_EQ(check(Cat("curve: {type: ", curve, "}")),
              "1: behavior 'b' can never win: this curve is zero everywhere");
  }
  EXPECT_THAT(check("range: [100, 200]"),
              HasSubstr("between 0 and 100, and there its curve is zero"));
  for (const char* keys :
       {"range: [100, 200], wrap: true", "range: [99, 200]",
        "range: [0, 1], curve: {type: normal, exponent: 90000, xshift: 0.123, "
        "yshift: -0.99}",
        "range: [0, 1], curve: {type: sine, xshift: 7.4, yshift: -0.999}",
        "range: [0, 1], curve: {type: polynomial, exponent: -1, xshift: 0.3, "
        "yshift: "
        "-9000}"}) {
    EXPECT_EQ(check(keys), "") << keys;
  }
  EXPECT_THAT(OfBehavior("considerations: [hp]"),
              HasSubstr("without a 'range'"));
}

TEST(OptionCheckTest, FindsAnOptionThatCannotStartOrThatNobodyHas) {
  EXPECT_THAT(OfBehavior("when: hp < 10, until: hurt"),
              HasSubstr("its 'until' holds whenever its 'when' does"));
  EXPECT_EQ(OfBehavior("when: hurt, until: hp < 10"), "");
  const std::string warnings =
      Warnings(Cat(R"(
behaviors: {spare: {}}
tactics:
  elite: {rank: 2}
  flee: {when: hurt, triggers: [hp < 5, hp > 70]})",
                   kFacts, "archetypes: {a: {tactics: [elite, flee]}}"));
  EXPECT_THAT(warnings, HasSubstr("2: behavior 'spare' is never chosen"));
  EXPECT_THAT(warnings, HasSubstr("4: tactic 'elite' is never chosen"));
  EXPECT_THAT(warnings, HasSubstr("5: tactic 'flee' never starts by this"));
}

TEST(BrainCheckTest, FindsAnUnreachableState) {
  EXPECT_EQ(OfStates("a: {job: a}, b: {job: b, done: b}"),
            "1: state 'b' is unreachable: nothing leads to it");
  EXPECT_THAT(
      OfStates("a: {exits: [{when: hp > 200, go: b}]}, b: {}"),
      HasSubstr("state 'b' is unreachable: no way to it is ever taken"));
  EXPECT_THAT(OfStates("a: {}, b: {done: c}, c: {done: b}"),
              HasSubstr("state 'c' is unreachable"));
  EXPECT_EQ(OfStates("a: {job: a, failed: b}, b: {exits: [{when: debug, go: "
                     "c}]}, c: {}"),
            "");
}

TEST(BrainCheckTest, FindsABranchThatAnEarlierOneHides) {
  for (const char* first : {"{go: b}", "{when: hurt, go: b}"}) {
    EXPECT_THAT(
        OfStates(Cat("a: {decide: [", first,
                     ", {when: hp < 10, go: c}, {go: b}]}, b: {}, c: {}")),
        HasSubstr("this way to 'c' is never taken"));
  }
  EXPECT_EQ(OfStates("a: {decide: [{when: hp < 10, go: c}, {when: hurt, go: b},"
                     " {go: b}]}, b: {}, c: {}"),
            "");
}

TEST(BrainCheckTest, StateThatAnyArchetypeReachesIsLeftAlone) {
  EXPECT_EQ(Warnings(R"(
brains:
  m: {exits: [{when: paused, go: c}], states: {a: {}, b: {}, c: {}}}
  spare: {states: {a: {}}}
archetypes:
  plain: {brain: m}
  keen: {brain: m, states: {a: {job: a, done: b}}})"),
            "4: brain 'spare' never runs: no archetype has it");
}

TEST(FactCheckTest, FindsAFactThatNothingReads) {
  EXPECT_EQ(Warnings(R"(
facts:
  health: number
  ammo: number
  cover: entities
  near: {search: {within: 5}}
  who: symbol
world: {alarm: bool, wave: number}
behaviors: {b: {targets: cover, when: exists(near)}}
archetypes: {a: {behaviors: b}})",
                     "criterion A helth 1\ncriterion B ammo 1\n"
                     "criterion C worldalarm 1"),
            "3: fact 'health' is unused: no expression or criterion reads it; "
            "a criterion reads 'helth'\n"
            "8: fact 'wave' is unused: no expression or criterion reads it");
}

TEST(CheckTest, ExamplePackIsClean) {
  const LoadedPack loaded = CheckPackOnDisk(SourcePath("examples/riot"));
  ASSERT_NE(loaded.pack, nullptr);
  for (const Diagnostic& each : loaded.diagnostics.all()) {
    ADD_FAILURE() << each.ToString();
  }
}

TEST(CheckTest, LoadingAloneRunsNoCheck) {
  EXPECT_EQ(Check("facts: {spare: number}"), "");
}

}  // namespace
}  // namespace wits::test
