#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "tests/core/speech/talk.h"

namespace wits::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

// `hi` remembers `values`, and `test` says "y" if `condition` holds.
std::string Remembering(std::string_view values, std::string_view condition) {
  return Cat(R"(
world: {round: {default: 7}}
facts:
  ammo: number
  armed: bool
  weapon: symbol
  foe: entity
  seen: entities
  n: {default: 4.5, memory: true}
  m: {default: 1, memory: true}
  flag: {type: bool, memory: true}
  word: {type: symbol, memory: true}
  someone: {type: entity, memory: true}
  several: {type: entities, memory: true}
rules:
  hi: {concept: hi, lines: a, remember: {)",
             values, "}}\n  test: {concept: test, lines: y, when: \"",
             condition, "\"}");
}

TEST(RememberTest, CopiesFactsAndExpressionsOfEveryType) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"n: ammo", "n == 30"},
      {"n: world.round", "n == 7"},
      {"n: round", "n == 7"},
      {"n: event.price", "n == 12"},
      {"n: {is: event.price * 2 + ammo}", "n == 54"},
      {"n: m, m: n", "n == 1 and m == 4.5"},
      {"n: event.missing", "n == 4.5"},
      {"n: ++1", "n == 5.5"},
      {"flag: armed", "flag"},
      {"flag: {is: ammo > 3}", "flag"},
      {"word: weapon", "word == 'axe'"},
      {"word: {is: \"if(armed, 'bold', 'shy')\"}", "word == 'bold'"},
      {"someone: foe", "someone == foe and exists(someone)"},
      {"someone: {is: event.by}", "someone == foe and exists(someone)"},
      {"several: seen", "foe in several"},
      {"several: {is: group}", "count(several) == 1"},
      // These are words, though facts have their names.
      {"word: armed", "word == 'armed'"},
      {"word: weapon", "word == 'weapon'"},
      {"word: 'weapon'", "word != weapon"},
  };
  for (const auto& [values, condition] : cases) {
    Talk talk("", Remembering(values, condition));
    talk.Add(2, "npc", {}, "a");
    talk.Add(1, "npc",
             {{"ammo", 30},
              {"armed", true},
              {"weapon", "axe"},
              {"foe", 2},
              {"seen", Ids{2}}},
             "a");
    talk.Ask("hi", {{"price", 12}, {"by", 2}});
    EXPECT_EQ(talk.Notices(), "") << values;
    talk.Reload();
    EXPECT_EQ(talk.Ask("test"), "y") << values;
  }
}

TEST(RememberTest, ScriptsSeeACopyOrTheWordThatTheyTestFor) {
  for (const char* seen : {"axe", "weapon"}) {
    Talk talk(Rule("look", "print y", Cat("last ", seen, " required")),
              Remembering("last: weapon", "alive"));
    talk.Set(1, {{"weapon", "axe"}});
    talk.Ask("hi");
    EXPECT_EQ(talk.Ask("look"), "y") << seen;
  }
}

TEST(RememberTest, OtherTextForANumberIsAWarningAndIsNotWritten) {
  for (const char* values :
       {"n: amo", "n: 'ammo'", "n: weapon", "n: ammo + 1"}) {
    const std::string yaml = Remembering(values, "n == 4.5");
    EXPECT_THAT(Check(yaml),
                AllOf(HasSubstr("warning"), HasSubstr("not written")));
    Talk talk("", yaml);
    talk.Ask("hi");
    EXPECT_EQ(talk.Ask("test"), "y") << values;
  }
  Talk talk("", Remembering("m: 2", "n == 4.5"));
  talk.tick().contexts = {{1, "n", "many"}};
  EXPECT_EQ(talk.Ask("test"), "y");
  EXPECT_THAT(talk.Notices(), HasSubstr("'many'"));
}

TEST(RememberTest, ExpressionOfAnotherTypeIsAnError) {
  EXPECT_THAT(Check(Remembering("n: {is: weapon}", "alive")),
              HasSubstr("error: 'n' cannot hold a symbol"));
}

// All of a group speak in one tick; then how many say that `n` is `expected`.
size_t AgreeingAfter(std::string_view rules, EntityId size, int expected) {
  Talk talk("", Cat("facts: {n: {memory: true}, rank: number, boss: entity}\n"
                    "rules:\n  test: {concept: test, lines: y, when: n == ",
                    expected, "}\n", rules));
  for (EntityId id = 1; id <= size; ++id) {
    talk.Add(id, "npc", {{"rank", id}, {"boss", size}}, "a").Raise(id, "hi");
  }
  talk.Step();
  for (EntityId id = 1; id <= size; ++id) talk.Raise(id, "test");
  return talk.Step().lines.size();
}

TEST(RememberTest, EveryMemberOfAGroupSeesEachWriteInItsTurn) {
  const auto rule = [](std::string_view name, std::string_view when,
                       std::string_view value) {
    return Cat("  ", name,
               ": {concept: hi, lines: a, remember_on: group, when: ", when,
               ", remember: {n: ", value, "}}\n");
  };
  for (const int size : {20, 300}) {
    EXPECT_EQ(AgreeingAfter(rule("a", "alive", "++1"), size, size), size);
    EXPECT_EQ(AgreeingAfter(rule("a", "alive", "rank"), size, size), size);
    EXPECT_EQ(AgreeingAfter(rule("a", "alive", "'!'"), size, 0), size);
    EXPECT_EQ(AgreeingAfter(rule("a", "n < 5", "++1"), size, 5), size);
    EXPECT_EQ(AgreeingAfter(rule("a", "boss.n < 5", "++1"), size, 5), size);
    EXPECT_EQ(
        AgreeingAfter(rule("a", "n < 3", "++1") + rule("b", "n == 3", "-6"),
                      size, (size - 4) % 10 - 6),
        size);
  }
}

TEST(RememberTest, ExpiredContextsUseUpNeitherKeysNorMemory) {
  Game game(TalkPack(Rule("hi", "print a")), 1,
            {.keys = 16, .bytes = 64 << 10});
  game.Add(1, "npc");
  for (int i = 0; i < 2000; ++i) {
    game.tick().contexts = {{1, Cat("met_", i), true, 3}};
    game.Step();
  }
  game.Reload().Step();
  EXPECT_EQ(game.Notices(), "");
}

// Goes to a pack that has none of the dialogue, and returns the notices.
std::string VisitUnrelatedPack(Talk& talk) {
  const auto other = TalkPack(Rule("other", "print x"));
  talk.Reload(other).Step(0);
  std::string notices = talk.Notices();
  talk.Reload(other).Step(0);
  EXPECT_EQ(talk.Notices(), "");
  return notices;
}

TEST(UndoneEditTest, LosesNoSpentRuleCycleOrContext) {
  const std::string script =
      Rule("once", "print o", "matchonce") + Rule("dry", "norepeat\nprint d") +
      Rule("shy", "print s speakonce") +
      Rule("cycle", "sequential\nprint a\nprint b\nprint c") +
      Rule("tell", "print t", "applycontext \"told:1:20\"") +
      Rule("test", "print y", "told 1 required");
  Talk talk(script);
  for (const char* topic : {"once", "dry", "shy", "cycle", "tell"}) {
    EXPECT_NE(talk.Ask(topic), "-");
  }
  talk.Reload().Step(0);
  EXPECT_EQ(talk.Notices(), "");
  EXPECT_THAT(VisitUnrelatedPack(talk),
              AllOf(HasSubstr("spent rule 'once'"), HasSubstr("'dry'"),
                    HasSubstr("context 'told'")));
  talk.Reload(TalkPack(script));
  for (const char* topic : {"once", "dry", "shy"}) {
    EXPECT_EQ(talk.Ask(topic), "-");
    EXPECT_EQ(talk.Notices(), "");
  }
  EXPECT_EQ(talk.Repeat("cycle", 3), "bca");
  EXPECT_EQ(talk.Ask("test"), "y");
  EXPECT_EQ(talk.Ask("test", {}, 1, 20), "-");
}

TEST(UndoneEditTest, RuleStaysSpentThoughItWasNotMatchonceInBetween) {
  const std::string once = Rule("hi", "print a", "matchonce");
  Talk talk(once);
  talk.Ask("hi");
  talk.Reload(TalkPack(Rule("hi", "print a")));
  EXPECT_EQ(talk.Ask("hi"), "a");
  talk.Reload(TalkPack(once));
  EXPECT_EQ(talk.Ask("hi"), "-");
}

TEST(UndoneEditTest, MemoryFactComesBackWithItsValueAndItsExpiry) {
  const std::string yaml = R"(
facts: {mood: {type: symbol, memory: true}}
rules:
  hi: {concept: hi, lines: a, remember: {mood: cross}, remember_for: 10s}
  test: {concept: test, lines: y, when: mood == 'cross'})";
  for (const char* edit : {"facts: {mood: {type: number, memory: true}}",
                           "facts: {temper: {type: symbol, memory: true}}",
                           "facts: {mood: bool}"}) {
    for (const int away : {2, 20}) {
      Talk talk("", yaml);
      talk.Ask("hi");
      talk.Reload(TalkPack("", edit)).Step(away);
      talk.Reload().Reload(TalkPack("", yaml));
      EXPECT_EQ(talk.Ask("test"), away < 10 ? "y" : "-") << edit;
      EXPECT_EQ(talk.Ask("test", {}, 1, 10), "-") << edit;
    }
  }
}

TEST(UndoneEditTest, ContextOutlastsAMemoryFactThatTookItsName) {
  const std::string script =
      Rule("hi", "print a", "applycontext \"n:++1,place:dock\"") +
      Rule("test", "print y", "n 2 required\nplace dock required");
  Talk talk(script);
  talk.Ask("hi");
  talk.Reload(
          TalkPack(script, "facts: {n: {memory: true}, place: {memory: true}}"))
      .Step();
  talk.Reload(TalkPack(script));
  talk.tick().contexts = {{1, "n", "++1"}};
  EXPECT_EQ(talk.Ask("test"), "y");
}

}  // namespace
}  // namespace wits::test
