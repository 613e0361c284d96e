#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/pack/pack.h"
#include "tests/support/game.h"
#include "tests/support/reference.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;

float DefaultOf(const Pack& pack, std::string_view archetype,
                std::string_view fact) {
  const Schema& schema = pack.schema();
  return schema.Default(schema.archetypes().Find(archetype),
                        schema.Find(Scope::kEntity, fact));
}

TEST(LoaderTest, ReportsEveryMistakeInOneRunWithTheNearestName) {
  EXPECT_EQ(
      Check(R"(facts:
  health: numbr
  ammo: number
behaviors:
  flee:
    wieght: 2
    when: health < 5 and amo == 0
    considerations: [{input: ammo, curve: logistik}]
)",
            {{"who.yaml",
              "archetypes:\n  guard: {behaviors: [flea]}\n  boss: {extends: "
              "gaurd}"}}),
      "pack.yaml:2:11: error: 'health' must be a type (number, bool, symbol, "
      "entity, entities or position), not 'numbr'; did you mean 'number'?\n"
      "pack.yaml:6:5: error: unknown key 'wieght' in a behavior; did you mean "
      "'weight'?\n"
      "pack.yaml:7:26: error: unknown name 'amo'; did you mean 'ammo'?\n"
      "pack.yaml:8:43: error: unknown curve 'logistik'; did you mean "
      "'logistic'?\n"
      "who.yaml:2:23: error: unknown behavior 'flea'; did you mean 'flee'?\n"
      "who.yaml:3:19: error: unknown archetype 'gaurd'; did you mean "
      "'guard'?\n");
}

TEST(LoaderTest, ASentenceThatACommaSplitsIsAWarning) {
  const auto check = [](const std::string& lines) {
    return Check("rules: {r: {concept: c, lines: " + lines + "}}");
  };
  EXPECT_THAT(check("[Stop!, Hold still, friend.]"),
              HasSubstr("1:40: warning: the comma makes two lines, 'Hold "
                        "still' and 'friend.'"));
  for (const char* lines : {"['Hold still, friend.']", "['Hi', 'Hello!']",
                            "[Stop!, Who goes there?]", "[a.wav, b.wav]"}) {
    EXPECT_EQ(check(lines), "") << lines;
  }
}

TEST(LoaderTest, LinesWithoutDashesAreAWarning) {
  const std::string rule = "rules:\n r:\n  concept: c\n  lines:\n";
  EXPECT_THAT(Check(rule + "   Halt!\n   Stop!"),
              HasSubstr("5:4: warning: this is one line, 'Halt! Stop!'"));
  EXPECT_EQ(Check(rule + "   Halt!"), "");
  EXPECT_EQ(Check(rule + "   - Halt!\n     Stop!"), "");
}

TEST(LoaderTest, AnEmptyManifestIsTheFileAtFault) {
  EXPECT_EQ(
      LoadPack(FileMap{{"pack.yaml", ""}}).diagnostics.all().begin()->file,
      "pack.yaml");
}

TEST(LoaderTest, OneSlipGivesOneErrorThatSaysWhatToDo) {
  const std::vector<std::pair<std::string, std::string>> slips = {
      {"fact: {a: bool}\nbehaviors: {b: {when: a}}", "did you mean 'facts'?"},
      {"behaviors: {b: {targts: group, when: target.x > 0}}",
       "did you mean 'targets'?"},
      {"behaviors: {b: {targets: [a, b], when: target.x > 0}}",
       "{archetype: [a, b]}"},
      {"behaviors: {b: {weight: 0,5}}", "a decimal with a point"},
      {"facts: {hp: int}", "did you mean 'number'?"},
      {"facts:\n  gun:\n    values: pistol, smg", "a list in brackets"},
      {"behaviors: {b: {say: one, two}}", "a comma ends a value"},
      {"behaviors: {b: {weight:2}}", "a space after the colon"},
      {"behaviors: {b: {rank: 2}}", "the keys are job, "},
      {"behaviors: {b: {when: [x > 0, y > 0]}}", "'and' or 'or'"},
      {"behaviors: {b: {when: }}", "must be an expression, not empty"},
      {"behaviors: {b: {weight: -1}}", "at least 0, not '-1'"},
      {"behaviors: {b: {momentum: .nan}}", "must be a number"},
      {"behaviors: {b: {weight: 1e99}}", "must be a number"},
      {"behaviors: {b: {momentum: 0}}", "above 0"},
      {"behaviors: {b: {limit: 0}}", "at least 1"},
      {"behaviors: {b: {limit: 1.5}}", "whole number"},
      {"behaviors: {b: {cooldown: 2 minutes}}", "2s or 500ms"},
      {"behaviors: {b: {cooldown: -1s}}", "at least 0"},
      {"behaviors: {b: {cooldown: [3s, 2s]}}", "shorter time comes first"},
      {"behaviors: {b: {params: {p: [1]}}}", "text or a position"},
      {"behaviors: {b: {considerations: [{curve: bell}]}}", "needs 'input'"},
      {"behaviors: {b: {considerations: [{inptu: x}]}}",
       "did you mean 'input'?"},
      {"behaviors: {b: {considerations: [{input: x, range: [1, 1]}]}}",
       "must not be equal"},
      {"behaviors: {b: {considerations: [{input: x, range: [2, 1]}]}}",
       "lower bound comes first"},
      {"behaviors: [a, b]", "must be a map"},
      {"facts: {a: {type: bool, memory: yes}}", "true or false, not 'yes'"},
      {"facts: {a: 100, b: {is: a > 1}}\narchetypes: {c: {set: {a: true}}}",
       "{default: ...}"},
      {"facts:\n  a:\n    is: !alive\n  b: {is: not a}", "write 'not'"},
      {"facts: {a: {is: b}, b: {is: a}}", "cycle: a -> b -> a"},
      {"facts: {a: {is: x}}\narchetypes: {b: {set: {a: 1}}}", "is derived"},
      {"facts: {a: bool}\narchetypes: {b: {set: {a: 1}}, c: {extends: b}}",
       "must be a bool"},
      {"archetypes: {a: {extends: b}, b: {extends: a}, c: {extends: a}}",
       "cycle: a -> b -> a"},
      {"archetypes: {a: {extends: a}}", "cycle: a -> a"},
      {"constants: {near: 1}\narchetypes: {a: {constants: {naer: 2}}}",
       "did you mean 'near'?"},
      {"constants: {near: 1}\nbehaviors: {b: {weight: naer}}",
       "did you mean 'near'?"},
      {"constants: {w: 1}\nbehaviors: {b: {priority: w}}\narchetypes: {a: "
       "{constants: {w: 2}}}",
       "'a' overrides 'w'"},
      {"brains: {b: {states: {s: {exits: [{when: alive}]}}}}",
       "an exit needs 'go'"},
      {"arenas: {a: {zones: {z: {spawn_points: s, entry_points: p}}, "
       "entry_points: {p: {at: [1]}}}}",
       "[x, y, z]"},
      {"scripts: a.txt\nbehaviors: {b: {when: criterion(A)}}",
       "cannot find 'a.txt'"},
  };
  for (const auto& [yaml, words] : slips) {
    const std::string report = Check(yaml);
    EXPECT_THAT(report, HasSubstr(words)) << yaml;
    EXPECT_EQ(std::ranges::count(report, '\n'), 1) << report;
  }
}

TEST(LoaderTest, AFileWithBadSyntaxHidesNoMistakeElsewhereAndAddsNone) {
  const std::string report =
      Check("behaviors: {b: {when: ammo > 0, until: tired}}",
            {{"facts.yaml", "facts: {ammo: number"}});
  EXPECT_THAT(report, HasSubstr("facts.yaml:1:8: error: invalid YAML"));
  EXPECT_THAT(report, HasSubstr("unknown name 'tired'"));
  EXPECT_EQ(std::ranges::count(report, '\n'), 2) << report;
}

TEST(LoaderTest, ANameBelongsToOneFile) {
  EXPECT_EQ(Check("name: a\nfacts: {ammo: number}",
                  {{"b.yaml", "name: b\nfacts: {AMMO: bool}"}}),
            "b.yaml:1:1: error: 'name' is already defined at pack.yaml:1\n"
            "b.yaml:2:9: error: 'AMMO' is already defined at pack.yaml:2\n");
}

TEST(LoaderTest, KeysAndNamesIgnoreCaseAndKeepTheirSpelling) {
  Game game(
      "Behaviors: {Patrol: {WEIGHT: 2}}\narchetypes: {Guard: {behaviors: "
      "PATROL}}");
  EXPECT_EQ(game.Add(1, "guard").Play(), "1 Patrol");
}

TEST(LoaderTest, ParamsAreNumbersBoolsOrText) {
  Game game(R"(
behaviors:
  b: {params: {time: 500ms, flag: TRUE, padded: 010, country: no, digits: "2", sum: {is: "max(1, 2) + 1"}}}
archetypes: {a: {behaviors: b}})");
  game.Add(1, "a").Step();
  const Order& order = game.OrderOf(1);
  EXPECT_EQ(Param(order, "time"), Value(0.5));
  EXPECT_EQ(Param(order, "flag"), Value(true));
  EXPECT_EQ(Param(order, "padded"), Value(10.0));
  EXPECT_EQ(Param(order, "country"), Value("no"));
  EXPECT_EQ(Param(order, "digits"), Value("2"));
  EXPECT_EQ(Param(order, "sum"), Value(3.0));
  EXPECT_THAT(Check("constants: {c: 1}\nbehaviors: {b: {params: {p: c}}}"),
              HasSubstr("warning: 'c' is sent as text"));
}

TEST(LoaderTest, AConstantStandsForANumberOrATime) {
  Game game(R"(
constants: {full: 50, spell: 2s}
facts: {mana: {range: [0, full], default: full}}
behaviors: {cast: {max_time: spell, cooldown: [spell, 9s], when: mana == 50}}
archetypes: {mage: {behaviors: cast}})");
  EXPECT_EQ(game.Add(1, "mage").Play(), "1 cast");
  EXPECT_EQ(game.Play(), "");
  EXPECT_EQ(game.Play(), "1 stop");
}

TEST(LoaderTest, ExtendsMergesMapsAndReplacesTheRest) {
  const auto pack = MakePack(R"(
constants: {brave: false}
facts: {a: number, b: number}
behaviors: {sit: {weight: 9}, walk: {}}
tactics: {charge: {when: brave}, snipe: {rank: 2}}
archetypes:
  hero: {extends: child, constants: {brave: true}}
  child: {extends: base, set: {B: 3}, behaviors: [walk]}
  base: {set: {a: 1, b: 2}, behaviors: [sit], tactics: {charge: 1, snipe: 1}}
  sniper: {extends: hero, rank: 2, tactics: {charge: 0}}
  pacifist: {extends: sniper, tactics: []}
)");
  EXPECT_EQ(DefaultOf(*pack, "hero", "a"), 1);
  EXPECT_EQ(DefaultOf(*pack, "hero", "b"), 3);
  EXPECT_EQ(DefaultOf(*pack, "base", "b"), 2);
  Game game(pack);
  game.Add(1, "base")
      .Add(2, "child")
      .Add(3, "hero")
      .Add(4, "sniper")
      .Add(5, "pacifist");
  EXPECT_EQ(game.Play(), "1 sit, 2 walk, 3 charge, 4 snipe, 5 walk");
}

TEST(LoaderTest, StatesAreInheritedAndAnEmptyBrainTakesThemAway) {
  Game game(R"(
behaviors: {roam: {}}
brains: {b: {states: {first: {job: wait}}}}
archetypes:
  base: {brain: b, states: {first: {job: dance}}}
  child: {extends: base}
  wild: {extends: base, brain: ~, behaviors: roam}
)");
  EXPECT_EQ(game.Add(1, "child").Add(2, "wild").Play(), "1 dance, 2 roam");
}

TEST(LoaderTest, AQuotedWordSetsASymbol) {
  Game game(R"(
facts: {mood: {type: symbol, memory: true}}
brains:
  b:
    states:
      first: {set: {mood: 'angry'}, decide: [{when: mood == 'angry', go: rage}, {go: rest}]}
      rage: {job: rage}
      rest: {job: rest}
archetypes: {a: {brain: b}})");
  EXPECT_EQ(game.Add(1, "a").Play(), "1 rage");
}

TEST(LoaderTest, BoundsWhatALongLineOfArchetypesInherits) {
  std::string yaml = "archetypes:\n  a0: {}\n";
  for (int i = 1; i < 4000; ++i)
    yaml +=
        Cat("  a", i, ": {extends: a", i - 1, ", tactics: {t", i, ": 1}}\n");
  yaml += "tactics:\n";
  for (int i = 1; i < 4000; ++i) yaml += Cat("  t", i, ":\n");
  EXPECT_THAT(Check(yaml), HasSubstr("values in all"));
}

TEST(LoaderTest, BoundsTheNumberOfConstantsAndArchetypes) {
  for (const auto& [section, value] :
       {std::pair("constants", "1"), std::pair("archetypes", "{}")}) {
    std::string yaml = Cat(section, ":\n");
    for (int i = 0; i < 4096; ++i) yaml += Cat("  a", i, ": ", value, "\n");
    EXPECT_EQ(Check(yaml), "");
    EXPECT_THAT(Check(Cat(yaml, "  more: ", value)),
                HasSubstr(Cat("may have 4096 ", section)));
  }
}

TEST(LoaderTest, ADamagedPackLoadsOrSaysWhyNot) {
  const auto riot = LoadPackFromDisk(SourcePath("examples/riot")).pack;
  ASSERT_NE(riot, nullptr);
  Random random(1);
  for (int round = 0; round < 150; ++round) {
    FileMap files = riot->files();
    std::string& text =
        std::next(files.begin(), static_cast<int>(random.Below(files.size())))
            ->second;
    const std::string piece =
        text.substr(random.Below(text.size()), random.Below(12));
    text.replace(random.Below(text.size()), random.Below(12), piece);
    const LoadedPack loaded = LoadPack(files);
    const bool has_error =
        std::ranges::count(loaded.diagnostics.all(), Level::kError,
                           &Diagnostic::level) > 0;
    ASSERT_EQ(loaded.pack == nullptr, has_error) << text;
  }
}

}  // namespace
}  // namespace wits::test
