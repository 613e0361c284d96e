#include <algorithm>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "tests/core/speech/talk.h"
#include "tests/support/statistics.h"

namespace wits::test {
namespace {

using ::testing::AnyOf;

// What `rounds` runs of `length` answers were.
Tally Rounds(const std::string& script, int length, int rounds = 3000) {
  Talk talk(script);
  Tally tally;
  for (int i = 0; i < rounds; ++i) ++tally[talk.Repeat("hi", length)];
  return tally;
}

// The first `length` answers under each of many seeds.
Tally Openings(const std::string& script, int length = 1) {
  const auto pack = TalkPack(script);
  Tally tally;
  for (uint64_t seed = 0; seed < 3000; ++seed) {
    Game game(pack, seed);
    game.Add(1, "npc");
    std::string answers;
    for (int i = 0; i < length; ++i) {
      const auto& lines = game.Raise(1, "hi").Step().lines;
      answers += lines.empty() ? "-" : lines[0].text;
    }
    ++tally[answers];
  }
  return tally;
}

TEST(GroupTest, EachCycleUsesEveryEntryOnceAndWeightsSetTheOrder) {
  EXPECT_TRUE(FollowsWeights(
      Openings(Rule("hi", "print a weight 3\nprint b weight 2\nprint c"), 3),
      {{"abc", 3. / 6 * 2 / 3},
       {"acb", 3. / 6 * 1 / 3},
       {"bac", 2. / 6 * 3 / 4},
       {"bca", 2. / 6 * 1 / 4},
       {"cab", 1. / 6 * 3 / 5},
       {"cba", 1. / 6 * 2 / 5}}));
}

// Of the lines that are said, how many follow themselves.
int Repeats(Talk talk, bool reloading = false) {
  std::string said;
  for (int i = 0; i < 600; ++i) {
    if (reloading) talk.Reload();
    said += talk.Ask("hi");
  }
  std::erase(said, '-');
  EXPECT_GT(said.size(), 50);
  int repeats = 0;
  for (size_t i = 1; i < said.size(); ++i) repeats += said[i] == said[i - 1];
  return repeats;
}

TEST(GroupTest, NoLineComesTwiceRunning) {
  const std::string three = "print a weight 9\nprint b\nprint c";
  for (const std::string& script :
       {Rule("hi", three), Rule("hi", "print a\nprint b"),
        Rule("hi", "print a odds 30\nprint b odds 30\nprint c odds 30"),
        Rule("hi", "permitrepeats\nresponse In") + "response In {\n" + three +
            "\n}",
        Rule("hi", "response In\nprint z") + "response In print y"}) {
    EXPECT_EQ(Repeats(Talk(script)), 0) << script;
    EXPECT_EQ(Repeats(Talk(script), /*reloading=*/true), 0) << script;
  }
  EXPECT_EQ(Repeats(Talk(
                "", "rules: {r: {concept: hi, odds: 40, lines: [a, b, c]}}")),
            0);
}

TEST(GroupTest, LineRepeatsRatherThanMakeARareOneCommon) {
  EXPECT_EQ(Talk(Rule("hi", "print a\nprint b weight 0")).Repeat("hi", 3),
            "aaa");
  Tally tally = Rounds(Rule("hi", "print a\nprint b odds 5"), 1);
  EXPECT_EQ(tally["-"], 0);
  EXPECT_LT(tally["b"], 300);
}

TEST(GroupTest, OddsInYamlAreHowOftenARuleOrALoneLineSpeaks) {
  for (const char* keys :
       {"odds: 20, lines: [a, b, c, d, e]", "odds: 20, lines: a",
        "odds: 20, sequential: true, lines: [a, b]",
        "odds: 20, permitrepeats: true, lines: [a, b]",
        "lines: [{text: a, odds: 20}]",
        "permitrepeats: true, lines: [{text: a, odds: 20}]"}) {
    Talk talk("", Cat("rules: {r: {concept: hi, ", keys, "}}"));
    Tally tally;
    for (int i = 0; i < 3000; ++i)
      ++tally[talk.Ask("hi") == "-" ? "no" : "yes"];
    EXPECT_TRUE(FollowsWeights(tally, {{"yes", 20}, {"no", 80}})) << keys;
  }
}

TEST(GroupTest, RuleThatItsOddsSilenceIsNotSpent) {
  Talk talk("",
            "rules: {r: {concept: hi, odds: 5, matchonce: true, lines: a}}");
  EXPECT_EQ(std::ranges::count(talk.Repeat("hi", 400), 'a'), 1);
}

TEST(GroupTest, DisplayfirstAndDisplaylastHoldInEveryCycle) {
  EXPECT_TRUE(FollowsWeights(
      Rounds(Rule("hi",
                  "print z displaylast weight 99\nprint b\nprint c\n"
                  "print a displayfirst weight 0.1"),
             4),
      {{"abcz", 1}, {"acbz", 1}}));
}

TEST(GroupTest, PermitrepeatsDrawsIndependentlyAndIgnoresTurnsAndOdds) {
  EXPECT_TRUE(FollowsWeights(
      Rounds(Rule("hi",
                  "permitrepeats\nprint a weight 3 displaylast odds 1\n"
                  "print b displayfirst"),
             2),
      {{"aa", 9}, {"ab", 3}, {"ba", 3}, {"bb", 1}}));
}

TEST(GroupTest, SequentialGoesInOrderAndRepeatsNothingAsItWraps) {
  Talk talk(Rule("hi",
                 "sequential\nprint a weight 0.1 odds 0\nprint b weight 50\n"
                 "print c displayfirst"));
  EXPECT_EQ(talk.Repeat("hi", 8), "abcabcab");
}

TEST(GroupTest, NorepeatFallsSilentAndItsRuleKeepsWinning) {
  const std::string fallback = NamedRule("Plain", "hi", "print x");
  Talk shuffled(fallback + Rule("hi", "norepeat\nprint a\nprint b", "alive 1"));
  EXPECT_THAT(shuffled.Repeat("hi", 4), AnyOf("ab--", "ba--"));
  EXPECT_EQ(shuffled.session().stats().queries.at(0).outcome,
            QueryOutcome::kSilent);
  Talk in_order(Rule("hi", "sequential\nnorepeat\nprint a\nprint b"));
  EXPECT_EQ(in_order.Repeat("hi", 4), "ab--");
}

TEST(GroupTest, OddsLeaveAnEntryOutOfOneDraw) {
  EXPECT_TRUE(FollowsWeights(Openings(Rule("hi", "print a odds 40\nprint b")),
                             {{"a", 0.2}, {"b", 0.8}}));
  EXPECT_EQ(
      Talk(Rule("hi", "print a odds 0\nprint b odds 500")).Repeat("hi", 4),
      "bbbb");
}

TEST(GroupTest, OddsAreRolledOnceMoreIfNothingIsLeft) {
  EXPECT_TRUE(FollowsWeights(Openings(Rule("hi", "print a odds 50")),
                             {{"a", 3}, {"-", 1}}));
}

TEST(GroupTest, NestedGroupKeepsItsOwnCycleAndMayBeDefinedLater) {
  Talk talk(Rule("hi", "sequential\nprint a\nresponse Inner\nresponse Gone") +
            "response Inner {\nsequential\nprint x\nprint y\n}");
  EXPECT_EQ(talk.Repeat("hi", 9), "ax-ay-ax-");
}

TEST(GroupTest, GroupThatNamesItselfSaysNothingThere) {
  EXPECT_EQ(
      Talk(Rule("hi", "sequential\nresponse hi\nprint a")).Repeat("hi", 4),
      "-a-a");
}

TEST(GroupTest, OneOfARulesGroupsIsDrawnEvenlyThoughItBeEmpty) {
  EXPECT_TRUE(FollowsWeights(
      Rounds("response Empty {\n}\nresponse B print b weight 9\n" +
                 Rule("hi", "print a", "response Empty B"),
             1),
      {{"a", 1}, {"b", 1}, {"-", 1}}));
}

TEST(GroupTest, TiedRulesAreDrawnEvenly) {
  EXPECT_TRUE(FollowsWeights(Rounds(NamedRule("A", "hi", "print a weight 9") +
                                        NamedRule("B", "hi", "print b") +
                                        NamedRule("C", "hi", "print c"),
                                    1),
                             {{"a", 1}, {"b", 1}, {"c", 1}}));
}

TEST(GroupTest, EveryEntryTypeReachesTheGame) {
  for (const std::string type : {"speak", "sentence", "scene", "print",
                                 "entityio", "vscript", "vscript_file"}) {
    Talk talk(Rule("hi", type + R"( "Door \"Open\"")"));
    ASSERT_EQ(talk.Ask("hi"), "Door \"Open\"");
    EXPECT_EQ(talk.decisions().lines[0].type, type);
  }
}

TEST(GroupTest, MisspeltTypeGoesByItsFirstLettersOrIsSilent) {
  Talk talk(Rule("hi", "sequential\nmumble\nscnee a"));
  EXPECT_EQ(talk.Repeat("hi", 2), "-a");
  EXPECT_EQ(talk.decisions().lines.at(0).type, "scene");
}

TEST(GroupTest, SpeakersShareACycleButSessionsDoNot) {
  const auto pack = TalkPack(Rule("hi", "sequential\nprint a\nprint b"));
  for (int session = 0; session < 2; ++session) {
    Game game(pack);
    game.Add(1, "npc").Add(2, "npc").Raise(2, "hi").Raise(1, "hi").Raise(2,
                                                                         "hi");
    std::string said;
    for (const Line& line : game.Step().lines) said += Cat(line.id, line.text);
    EXPECT_EQ(said, "2a1b2a");
  }
}

TEST(GroupTest, MatchonceRetiresARuleForEveryoneEvenIfItSaidNothing) {
  const std::string fallback = NamedRule("Plain", "hi", "print x");
  Talk talk(fallback + Rule("hi", "print a", "alive 1\nmatchonce"));
  talk.Add(2, "npc");
  EXPECT_EQ(talk.Ask("hi"), "a");
  EXPECT_EQ(talk.Ask("hi", {}, 2), "x");
  EXPECT_EQ(
      Talk(fallback + Rule("hi", "", "alive 1\nmatchonce")).Repeat("hi", 3),
      "-xx");
}

TEST(GroupTest, SpeakonceBarsThatSpeakerFromThatConcept) {
  Talk talk(Rule("hi", "sequential\nprint a speakonce\nprint b") +
            Rule("bye", "print c"));
  talk.Add(2, "npc");
  EXPECT_EQ(talk.Repeat("hi", 2), "a-");
  EXPECT_EQ(talk.Ask("HI", {}, 1, 1e6), "-");
  EXPECT_EQ(talk.Ask("bye"), "c");
  EXPECT_EQ(talk.Ask("hi", {}, 2), "b");
  talk.Remove(1).Add(1, "npc");
  EXPECT_EQ(talk.Ask("hi"), "a");
}

TEST(GroupTest, RespeakdelayBarsAConceptForAWhile) {
  EXPECT_EQ(Talk(Rule("hi", "print a respeakdelay 3")).Repeat("hi", 7),
            "a--a--a");
}

TEST(GroupTest, EditedPackKeepsItsPlaceInACycleAndItsRetiredRules) {
  const std::string once = Rule("once", "print o", "matchonce");
  Talk talk(Rule("hi", "sequential\nprint a\nprint b\nprint c") + once);
  EXPECT_EQ(talk.Repeat("hi", 2), "ab");
  EXPECT_EQ(talk.Ask("once"), "o");
  talk.Reload(TalkPack(Rule("new", "print n", "matchonce") + once +
                       Rule("HI", "sequential\nprint b\nprint c\nprint d")));
  EXPECT_EQ(talk.Repeat("hi", 3), "cdb");
  EXPECT_EQ(talk.Ask("once"), "-");
  EXPECT_EQ(talk.Ask("new"), "n");
}

TEST(RandomnumTest, RunsEvenlyFrom0To100UnlessTheGameGivesIt) {
  const std::string script =
      NamedRule("A", "hi", "print a", "randomnum \"0\" required") +
      NamedRule("B", "hi", "print b", "randomnum \">0,<=30\" required") +
      NamedRule("C", "hi", "print c", "randomnum \">30,<100\" required") +
      NamedRule("D", "hi", "print d", "randomnum 100 required");
  for (const char* yaml : {"", "facts: {randomnum: number}"}) {
    Talk talk(script, yaml);
    Tally tally;
    for (int i = 0; i < 5000; ++i) ++tally[talk.Ask("hi")];
    EXPECT_TRUE(
        FollowsWeights(tally, {{"a", 1}, {"b", 30}, {"c", 69}, {"d", 1}}));
    talk.Set(1, {{"randomnum", 100}});
    EXPECT_EQ(talk.Repeat("hi", 3), "ddd");
    EXPECT_EQ(talk.Ask("hi", {{"randomnum", 0}}), "a");
  }
}

TEST(SeedTest, SameSeedSaysTheSameAndAnotherDoesNot) {
  const std::string script = Rule("hi", "permitrepeats\nprint a\nprint b");
  const std::string first = Talk(script, "", 7).Repeat("hi", 64);
  EXPECT_EQ(Talk(script, "", 7).Repeat("hi", 64), first);
  EXPECT_NE(Talk(script, "", 8).Repeat("hi", 64), first);
}

}  // namespace
}  // namespace wits::test
