#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "tests/core/speech/talk.h"
#include "tests/support/statistics.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;

TEST(LineTest, CarriesAllThatTheGameNeedsToPlayIt) {
  const std::string text = "Scenes/" + std::string(80, 'A') + ".vcd";
  Talk talk(NamedRule("Greet", "TLK_Hi",
                      "scene " + text +
                          " predelay 0.5 delay 2.9 weapondelay 3 noscene "
                          "stop_on_nonidle soundlevel SNDLVL_90dB "
                          "fire door Open 1.5"));
  talk.Ask("tlk_hi");
  const std::string key = talk.decisions().lines.at(0).key;
  EXPECT_THAT(key, testing::StartsWith("Greet_"));
  EXPECT_THAT(talk.decisions().lines,
              testing::ElementsAre(Line{.id = 1,
                                        .line = 1,
                                        .topic = "TLK_Hi",
                                        .rule = "Greet",
                                        .type = "scene",
                                        .text = text,
                                        .predelay = 0.5,
                                        .delay = 2.9F,
                                        .weapondelay = 3,
                                        .soundlevel = "SNDLVL_90dB",
                                        .noscene = true,
                                        .stop_on_nonidle = true,
                                        .fire = Fire{"door", "Open", 1.5},
                                        .key = key}));
}

TEST(LineTest, OptionsBeforeTheBraceAreDefaultsAndNodelayEatsNothing) {
  Talk talk(
      "response R delay 2 noscene {\nsequential\nprint a nodelay\n"
      "print b\nprint c delay 5\n}\nrule R { concept hi\nresponse R\n}");
  for (const float delay : {0.0F, 2.0F, 5.0F}) {
    talk.Ask("hi", {}, 1, 10);
    EXPECT_EQ(talk.decisions().lines.at(0).delay, delay);
    EXPECT_TRUE(talk.decisions().lines.at(0).noscene);
  }
}

TEST(LineTest, DelayIsDrawnEvenlyFromItsRange) {
  Talk talk(Rule("hi", "print a defaultdelay"));
  Tally tenths;
  for (int i = 0; i < 2000; ++i) {
    talk.Ask("hi", {}, 1, 10);
    ++tenths[Cat(static_cast<int>(talk.decisions().lines.at(0).delay * 10))];
  }
  EXPECT_TRUE(
      FollowsWeights(tenths, {{"28", 1}, {"29", 1}, {"30", 1}, {"31", 1}}));
}

TEST(LineTest, SpeakerIsBusyForTheLineAndItsDelay) {
  EXPECT_EQ(Talk(Rule("hi", "print a")).Repeat("hi", 3), "aaa");
  EXPECT_EQ(Talk(Rule("hi", "print a delay 2")).Repeat("hi", 5), "a-a-a");
  EXPECT_EQ(Talk(Rule("hi", "print a delay 2"), kSlowLines).Repeat("hi", 7),
            "a-----a");
}

TEST(LineTest, ReportEndsTheLineAndStartsItsDelay) {
  Talk talk(Rule("hi", "print a delay 2"), kSlowLines);
  EXPECT_EQ(talk.Ask("hi"), "a");
  talk.ReportLine(1, 1);
  EXPECT_EQ(talk.Repeat("hi", 3), "--a");
}

TEST(LineTest, LateReportCannotEndANewerLine) {
  Talk talk(Rule("hi", "print a"), kSlowLines);
  EXPECT_EQ(talk.Repeat("hi", 5), "a---a");
  talk.ReportLine(1, 1);
  EXPECT_EQ(talk.Ask("hi"), "-");
  EXPECT_EQ(talk.Notices(), "");
  talk.ReportLine(1, 3);
  EXPECT_EQ(talk.Ask("hi"), "-");
  EXPECT_THAT(talk.Notices(), HasSubstr("line 3 was ignored"));
}

TEST(LineTest, OnlyAnInterruptReachesABusySpeaker) {
  Talk talk(Rule("hi", "print a") + Rule("ouch", "print b"), kSlowLines);
  talk.Raise(1, "hi").Raise(1, "ouch");
  EXPECT_EQ(talk.Hear(), "1 a");
  EXPECT_EQ(talk.session().stats().queries.at(1).outcome,
            QueryOutcome::kBlocked);
  talk.tick().events.push_back({.id = 1, .name = "ouch", .interrupt = true});
  EXPECT_EQ(talk.Hear(), "1 b");
}

// Says "y" to the concept `test` if the fact `key` matches `value`.
std::string Tester(std::string_view key, std::string_view value) {
  return Rule("test", "print y", Cat(key, " \"", value, "\" required"));
}

std::string Setter(std::string_view contexts, std::string_view more = "") {
  return Rule("hi", "print a", Cat("applycontext \"", contexts, "\"\n", more));
}

TEST(ContextTest, LastsForItsDurationOrForEver) {
  Talk talk(Setter("said:yes:3") + Tester("said", "yes"));
  EXPECT_EQ(talk.Ask("test"), "-");
  talk.Ask("hi");
  EXPECT_EQ(talk.Repeat("test", 4), "yy--");
  for (const char* lasting : {"said:yes", "other:1:2,said:yes:0"}) {
    Talk other(Setter(lasting) + Tester("said", "yes"));
    other.Ask("hi");
    EXPECT_EQ(other.Ask("test", {}, 1, 1e6), "y");
  }
}

TEST(ContextTest, WritingAgainReplacesTheExpiry) {
  Talk talk(Setter("said:1") + Tester("said", "1") +
            Rule("brief", "print b", "applycontext \"said:1:2\""));
  talk.Ask("hi");
  talk.Ask("brief");
  EXPECT_EQ(talk.Repeat("test", 2), "y-");
}

TEST(ContextTest, IsOnlyWrittenIfSomethingWasSaid) {
  Talk talk(Rule("hi", "", "applycontext \"said:1\"") + Tester("said", "1"));
  talk.Ask("hi");
  EXPECT_EQ(talk.Ask("test"), "-");
}

TEST(ContextTest, GoesToTheSpeakerSquadEnemyOrWorld) {
  const auto knowers = [](std::string_view flags, std::string_view key) {
    Talk talk(Setter("said:1", flags) + Tester(key, "1"),
              "facts: {enemy: entity}");
    talk.Add(1, "npc", {{"enemy", 3}}, "a").Add(2, "npc", {}, "a");
    talk.Add(3, "npc", {}, "b").Add(4, "npc");
    talk.Ask("hi");
    for (EntityId id = 1; id <= 4; ++id) talk.Raise(id, "test");
    return talk.Hear();
  };
  EXPECT_EQ(knowers("", "said"), "1 y");
  EXPECT_EQ(knowers("applycontexttosquad", "said"), "1 y, 2 y");
  EXPECT_EQ(knowers("applycontexttoenemy", "said"), "3 y");
  EXPECT_EQ(knowers("applycontexttoworld", "said"), "");
  EXPECT_EQ(knowers("applycontexttoworld", "worldsaid"), "1 y, 2 y, 3 y, 4 y");
  const std::string both = "applycontexttoenemy\napplycontexttoworld";
  EXPECT_EQ(knowers(both, "said"), "3 y");
  EXPECT_EQ(knowers(both, "worldsaid"), "1 y, 2 y, 3 y, 4 y");
}

TEST(ContextTest, OperatorsWorkOnWholeNumbers) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"n:++2", "2"},       {"n:7,n:++2", "9"},   {"n:7,n:--2", "5"},
      {"n:7,n:**2", "14"},  {"n:7,n:/=2", "3"},   {"n:7,n:+2", "9"},
      {"n:7,n:-2", "5"},    {"n:7,n:*2", "14"},   {"n:7,n:/2", "3"},
      {"n:7,n:/0", "0"},    {"n:!", "1"},         {"n:7,n:!", "0"},
      {"n:2.9,n:++1", "3"}, {"n:abc,n:++1", "1"}, {"n:7,n:++", "++"},
      {"n:10", "10"},       {"n:1,n:2:.5", "1"},
  };
  for (const auto& [contexts, value] : cases) {
    Talk talk(Setter(contexts) + Tester("n", value));
    talk.Ask("hi");
    EXPECT_EQ(talk.Ask("test"), "y") << contexts;
  }
}

TEST(ContextTest, CounterStartsAgainOnceItHasExpired) {
  Talk talk(Setter("n:++1:5") + Tester("n", "1"));
  talk.Repeat("hi", 2);
  EXPECT_EQ(talk.Ask("test"), "-");
  talk.Ask("hi", {}, 1, 10);
  EXPECT_EQ(talk.Ask("test"), "y");
}

TEST(ContextTest, GameCanSetChangeAndEraseOne) {
  Talk talk(Tester("n", "3") +
            NamedRule("W", "w", "print w", "worldalarm 1 required"));
  talk.tick().contexts = {
      {1, "N", 1.0}, {1, "n", "++2"}, {0, "alarm", true, 2}};
  EXPECT_EQ(talk.Ask("test"), "y");
  EXPECT_EQ(talk.Repeat("w", 2), "w-");
  talk.tick().contexts = {{1, "n", kNull}, {9, "n", 1.0}, {1, "n", 3.0, -1}};
  EXPECT_EQ(talk.Ask("test"), "-");
  EXPECT_EQ(talk.decisions().notices.size(), 2);
}

TEST(ContextTest, EventHidesContextWhichHidesSpeakerWhoHidesWorld) {
  std::string script;
  for (const char* source : {"event", "context", "speaker", "world"}) {
    script += NamedRule(source, "hi", Cat("print ", source),
                        Cat("k ", source, " required"));
  }
  for (const char* yaml : {"", "facts: {k: symbol}\nworld: {k: symbol}"}) {
    Talk talk(script, yaml);
    talk.SetWorld({{"k", "world"}});
    EXPECT_EQ(talk.Ask("hi"), "world");
    talk.Set(1, {{"k", "speaker"}});
    EXPECT_EQ(talk.Ask("hi"), "speaker");
    talk.tick().contexts = {{1, "k", "context"}};
    EXPECT_EQ(talk.Ask("hi"), "context");
    EXPECT_EQ(talk.Ask("hi", {{"k", "event"}}), "event");
  }
}

TEST(PatternTest, SeesTheGamesSpellingOfASymbolThatThePackKnows) {
  Talk talk(Tester("who", "@/[A-Z]+"),
            "facts: {who: {type: symbol, values: [alyx, ELI]}}");
  for (const auto& [who, answer] :
       {std::pair("ALYX", "y"), std::pair("alyx", "-"), std::pair("eli", "-"),
        std::pair("ELI", "y")}) {
    talk.Set(1, {{"who", who}});
    EXPECT_EQ(talk.Ask("test"), answer) << who;
    talk.Reload();
    EXPECT_EQ(talk.Ask("test"), answer) << who;
  }
}

TEST(ContextTest, ScriptsSeeAnEntityAsItsClass) {
  Talk talk(Tester("enemy", "player"), "facts: {enemy: entity}");
  talk.Add(2, "player").Set(1, {{"enemy", 2}});
  EXPECT_EQ(talk.Ask("test"), "y");
  talk.Set(2, {{"classname", "npc_zombie"}});
  EXPECT_EQ(talk.Ask("test"), "-");
}

TEST(ContextTest, NewEntityWithAnOldIdRemembersNothing) {
  Talk talk(Setter("said:1") + Tester("said", "1"), kSlowLines);
  talk.Ask("hi");
  talk.Remove(1).Add(1, "npc");
  EXPECT_EQ(talk.Ask("test"), "-");
  EXPECT_EQ(talk.Ask("hi"), "a");
}

Game Guard(const std::string& script, std::string_view when) {
  Game game(MakePack(Cat("scripts: [a.txt]\n"
                         "speech: {line_time: 0}\n"
                         "facts: {warned: {type: bool, memory: true}}\n"
                         "behaviors: {attack: {say: shout, when: ",
                         when, "}}\narchetypes: {guard: {behaviors: attack}}"),
                     {{"a.txt", script + Rule("shout", "print Charge")}}));
  game.Add(1, "guard");
  return game;
}

TEST(ContextTest, WhatWasSaidChangesWhatIsDoneUntilItExpires) {
  for (const auto& [key, when] :
       {std::pair("warned", "warned"), std::pair("told", "criterion(Told)")}) {
    Game game =
        Guard("criterion Told told 1\n" + Setter(Cat(key, ":1:3")), when);
    EXPECT_EQ(game.Raise(1, "hi").Play(), "");
    EXPECT_EQ(game.Play(), "1 attack");
    EXPECT_EQ(game.decisions().lines.at(0).text, "Charge");
    EXPECT_EQ(game.Reload().Play(), "");
    EXPECT_EQ(game.Play(), "1 stop");
  }
}

TEST(ContextTest, DoesNotWriteAFactThatTheGameOwns) {
  Game game = Guard(Setter("x:5"), "x > 0");
  game.Raise(1, "hi").Step();
  EXPECT_EQ(game.Play(), "");
}

}  // namespace
}  // namespace wits::test
