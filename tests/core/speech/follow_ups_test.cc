#include <set>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/speech/dialogue.h"
#include "tests/core/speech/talk.h"
#include "tests/support/statistics.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;

// `hi` says "a" and asks `target` for `reply`, which says "b".
std::string Exchange(std::string_view target, std::string_view delay = "0") {
  return Rule("hi", Cat("print a then ", target, " reply foo:0 ", delay)) +
         Rule("reply", "print b");
}

// Nick says hi. Rochelle is near him and Ellis is far.
Talk Greeting(const std::string& script, std::string_view yaml = "",
              const Facts& facts = {}) {
  Talk talk(script, yaml);
  talk.Set(1, {{"who", "Nick"}})
      .Add(2, "npc", {{"who", "Rochelle"}, {"x", 1800}});
  talk.Add(3, "npc", {{"name", "Ellis"}, {"x", 1801}});
  talk.Raise(1, "hi", facts);
  EXPECT_EQ(talk.Hear(), "1 a");
  return talk;
}

// How many seconds pass until someone speaks; -1 if nobody does.
int Wait(Talk& talk) {
  for (int seconds = 1; seconds < 30; ++seconds) {
    if (!talk.Hear().empty()) return seconds;
  }
  return -1;
}

TEST(FollowUpTest, ReachesEachKindOfTargetOnALaterTick) {
  EXPECT_EQ(Greeting(Exchange("self")).Hear(0), "1 b");
  EXPECT_EQ(Greeting(Exchange("ROCHELLE")).Hear(), "2 b");
  EXPECT_EQ(Greeting(Exchange("ellis")).Hear(), "3 b");
  EXPECT_EQ(Greeting(Exchange("coach")).Hear(), "");
  EXPECT_EQ(Greeting(Exchange("any")).Hear(), "2 b");
  EXPECT_EQ(Greeting(Exchange("all")).Hear(), "2 b");
  EXPECT_EQ(
      Greeting(Exchange("all"), "speech: {range: 2000, line_time: 0}").Hear(),
      "2 b, 3 b");
  EXPECT_EQ(Greeting(Exchange("subject")).Hear(), "");
  EXPECT_EQ(Greeting(Exchange("subject"), "", {{"subject", "Ellis"}}).Hear(),
            "3 b");
  EXPECT_EQ(Greeting(Exchange("subject"), "", {{"subject", 2}}).Hear(), "2 b");
  EXPECT_EQ(Greeting(Exchange("from"), "", {{"from", "ellis"}}).Hear(), "3 b");
}

TEST(FollowUpTest, ListenerSeesWhoAskedAndTheContextsForThatQueryOnly) {
  Talk talk = Greeting(
      Rule("hi", "print a then any reply mood:good,$alarm:1 0") +
      Rule("reply", "print b then from thanks foo:0 0",
           "from nick required\nmood good required\nworldalarm 1 required") +
      Rule("thanks", "print c", "from rochelle required"));
  EXPECT_EQ(talk.Hear(), "2 b");
  EXPECT_EQ(talk.Hear(), "1 c");
  EXPECT_EQ(talk.Ask("reply", {{"from", "nick"}}, 2), "-");
}

TEST(FollowUpTest, DelayCountsFromTheEndOfTheLineOrIfNegativeItsStart) {
  Talk timed = Greeting(Exchange("any", "2"), kSlowLines);
  EXPECT_EQ(Wait(timed), 6);
  Talk reported = Greeting(Exchange("any", "2"), kSlowLines);
  reported.ReportLine(1, 1);
  EXPECT_EQ(Wait(reported), 3);
  Talk early = Greeting(Exchange("any", "-2"), kSlowLines);
  EXPECT_EQ(Wait(early), 2);
  Talk fixed = Greeting(Exchange("any", "-3"), kSlowLines);
  fixed.ReportLine(1, 1);
  EXPECT_EQ(Wait(fixed), 3);
}

TEST(FollowUpTest, SpeakerWhoGoesOnFinishesTheLineFirst) {
  for (const char* target : {"self", "nick"}) {
    Talk talk = Greeting(Exchange(target, "-1"), kSlowLines);
    EXPECT_EQ(Wait(talk), 4) << target;
  }
}

TEST(FollowUpTest, FailedInterruptedOrRemovedSpeakerHasNone) {
  Talk failed = Greeting(Exchange("any", "2"));
  failed.ReportLine(1, 1, Outcome::kFailed);
  EXPECT_EQ(Wait(failed), -1);

  Talk cut = Greeting(Exchange("any") + Rule("ouch", "print o"), kSlowLines);
  cut.tick().events.push_back({.id = 1, .name = "ouch", .interrupt = true});
  EXPECT_EQ(cut.Hear(), "1 o");
  EXPECT_EQ(Wait(cut), -1);

  Talk gone = Greeting(Exchange("any", "2"));
  gone.Remove(1).Add(1, "npc");
  EXPECT_EQ(Wait(gone), -1);
}

TEST(FollowUpTest, TheDeadAnswerOnlyEventsAndTheBusyNotAtAll) {
  Talk dead = Greeting(Exchange("rochelle"));
  dead.Kill(2);
  EXPECT_EQ(Wait(dead), -1);
  EXPECT_EQ(dead.Ask("reply", {}, 2), "b");

  Talk busy = Greeting(Exchange("rochelle") + Rule("hum", "print h delay 3"));
  busy.Raise(2, "hum");
  EXPECT_EQ(busy.Hear(), "2 h");
  EXPECT_EQ(Wait(busy), -1);
}

TEST(FollowUpTest, AnyTakesTheBestScoreDrawsTiesAndUsesUpNothingElse) {
  Talk talk(Exchange("any") +
            NamedRule("Keen", "reply", "print k", "keen \">0\" required") +
            NamedRule("Once", "reply", "norepeat\nprint o",
                      "shy 1 required weight 0.5\nmatchonce"));
  talk.Add(2, "npc", {{"shy", 1}});
  for (EntityId id = 3; id <= 5; ++id) talk.Add(id, "npc", {{"keen", 1}});
  Tally tally;
  for (int i = 0; i < 2000; ++i) {
    talk.Ask("hi");
    ++tally[talk.Hear()];
  }
  EXPECT_TRUE(FollowsWeights(tally, {{"3 k", 1}, {"4 k", 1}, {"5 k", 1}}));
  EXPECT_EQ(talk.Ask("reply", {}, 2), "o");
}

TEST(FollowUpTest, CycleIsNeverCutAndTakesOneLineATick) {
  Talk talk(Rule("hi", "print a then self hi foo:0 0"));
  talk.Raise(1, "hi");
  for (int i = 0; i < 5000; ++i) ASSERT_EQ(talk.Hear(0), "1 a");
}

TEST(FollowUpTest, BranchingCycleDoesBoundedWorkInBoundedMemory) {
  constexpr size_t kCrowd = 400;
  Talk talk(Rule("hi", "print a then all hi foo:0 0"));
  for (EntityId id = 2; id <= kCrowd; ++id) talk.Add(id, "npc");
  talk.Raise(1, "hi");
  size_t saved_bytes = 0;
  for (int i = 1; i <= 60; ++i) {
    const size_t lines = talk.Step().lines.size();
    ASSERT_THAT(lines, testing::AllOf(testing::Gt(0), testing::Le(kCrowd)));
    ASSERT_LE(talk.session().stats().queries.size(),
              Dialogue::kListenersPerTick + Listeners::kMost);
    if (i == 30) saved_bytes = talk.session().Save().size();
  }
  EXPECT_LT(talk.session().Save().size(), saved_bytes * 1.1);
  EXPECT_THAT(talk.Notices(), HasSubstr("are already waiting"));
}

TEST(FollowUpTest, ManyConversationsInOneTickEachFindTheirOwnListener) {
  Talk talk(Exchange("any"));
  std::string expected;
  for (EntityId id = 1; id < 200; id += 2) {
    talk.Add(id, "npc", {{"x", id * 5000}}).Raise(id, "hi");
    talk.Add(id + 1, "npc", {{"x", id * 5000 + 1800}});
    expected += Cat(id > 1 ? ", " : "", id + 1, " b");
  }
  talk.Step();
  EXPECT_EQ(talk.Hear(), expected);
}

TEST(FollowUpTest, OutlivesAnEditOfThePack) {
  Talk talk = Greeting(Exchange("ellis", "3"));
  talk.Reload(TalkPack(Rule("reply", "print new")));
  EXPECT_EQ(talk.Hear(2), "");
  EXPECT_EQ(talk.Hear(1), "3 new");
}

TEST(YamlRuleTest, EachConditionScoresAPointAgainstScriptRules) {
  Talk talk(Rule("hi", "print script", "hurt 1 weight 1.5"), R"(
facts: {hurt: bool, ammo: number}
rules:
  one: {concept: hi, when: ammo > 0, lines: one}
  two: {concept: hi, when: [ammo > 0, "event.part == 'leg'"], lines: two}
  keen: {concept: hi, when: ammo > 9, bonus: 5, matchonce: true, lines: keen})");
  EXPECT_EQ(talk.Ask("hi"), "script");
  talk.Set(1, {{"ammo", 1}});
  EXPECT_EQ(talk.Ask("hi"), "one");
  talk.Set(1, {{"hurt", true}});
  EXPECT_EQ(talk.Ask("hi"), "script");
  EXPECT_EQ(talk.Ask("hi", {{"part", "leg"}}), "two");
  talk.Set(1, {{"ammo", 10}});
  EXPECT_EQ(talk.Repeat("hi", 2), "keenscript");
}

TEST(YamlRuleTest, GivesTheLinesOfTheSameRuleInAScript) {
  Talk script(Rule("hi",
                   "speak a delay \"1,2\" weight 3 noscene soundlevel LOUD\n"
                   "speak b delay \"1,2\" respeakdelay 9\n"
                   "scene c delay 0 displaylast predelay 1 weapondelay 2 "
                   "stop_on_nonidle fire door Open 1 then self hi foo:0 2"));
  Talk yaml("", R"(
rules:
  hi:
    concept: hi
    type: speak
    delay: [1s, 2s]
    lines:
      - {text: a, weight: 3, noscene: true, soundlevel: LOUD}
      - {text: b, respeakdelay: 9s}
      - text: c
        type: scene
        delay: 0
        displaylast: true
        predelay: 1s
        weapondelay: 2s
        stop_on_nonidle: true
        fire: {target: door, input: Open, delay: 1}
        then: {who: self, concept: hi, after: 2s})");
  std::set<std::string> said;
  for (int i = 0; i < 300; ++i) {
    said.insert(script.Ask("hi"));
    yaml.Ask("hi");
    ASSERT_EQ(yaml.decisions().lines, script.decisions().lines) << i;
  }
  EXPECT_EQ(said.size(), 4);
}

TEST(YamlRuleTest, RepliesNestAndSeeWhoAsked) {
  Talk talk("", R"(
facts: {medic: bool}
rules:
  help:
    concept: hi
    lines: Help
    then:
      who: group
      when: [medic, not event.from.medic, event.urgency > 1]
      facts: {urgency: 2}
      lines: Coming
      then: {who: from, after: 2s, lines: Thanks})");
  talk.Add(1, "npc", {}, "a").Add(2, "npc", {}, "a");
  talk.Add(3, "npc", {{"medic", true}}, "b");
  talk.Add(4, "npc", {{"medic", true}}, "a");
  EXPECT_EQ(talk.Ask("hi"), "Help");
  EXPECT_EQ(talk.Hear(), "4 Coming");
  EXPECT_EQ(talk.decisions().lines.at(0).rule, "help.2");
  EXPECT_EQ(talk.Hear(), "");
  EXPECT_EQ(talk.Hear(), "1 Thanks");
}

TEST(YamlRuleTest, RemembersForAWhileAndSharesMemoryWithScripts) {
  Talk talk("criterion Asked told 1 required\n" +
                Rule("test", "print y", "worldcount 2 required"),
            R"(
world: {count: {type: number, memory: true}}
rules:
  hi:
    concept: hi
    when: world.count < 2
    lines: a
    remember: {count: ++1}
    remember_on: world
    remember_for: 4s
  tell: {concept: tell, when: not criterion(Asked), lines: t, remember: {told: true}})");
  EXPECT_EQ(talk.Repeat("hi", 3), "aa-");
  EXPECT_EQ(talk.Ask("test"), "y");
  EXPECT_EQ(talk.Repeat("hi", 2), "-a");
  EXPECT_EQ(talk.Repeat("tell", 2), "t-");
}

TEST(YamlRuleTest, EachMistakeIsLocated) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"{lines: a}", "'concept'"},
      {"{concept: a}", "'lines'"},
      {"{concept: a, line: b}", "did you mean 'lines'?"},
      {"{concept: a, lines: b, when: alve}", "did you mean 'alive'?"},
      {"{concept: a, lines: b, remember: {sean: 1}}", "did you mean 'seen'?"},
      {"{concept: a, lines: b, remember: {seen: ++x}}", "a whole number"},
      {"{concept: a, lines: b, remember_for: 2s}", "needs 'remember'"},
      {"{concept: a, lines: b, type: song}", "print, speak"},
      {"{concept: a, lines: b, odds: 101}", "100"},
      {"{concept: a, lines: b, then: {lines: c}}", "'who'"},
      {"{concept: a, lines: b, then: {who: any}}", "'lines'"},
      {"{concept: a, lines: b, then: {who: any, concept: a, odds: 1}}",
       "belongs to a reply"},
  };
  for (const auto& [rule, expected] : cases) {
    EXPECT_THAT(
        Check("facts: {seen: {type: bool, memory: true}}\nrules:\n  r: " +
              rule),
        testing::AllOf(testing::StartsWith("pack.yaml:3:"), HasSubstr("error"),
                       HasSubstr(expected)));
  }
}

constexpr std::string_view kRumour = R"(
facts: {suspect: entity, debt: number}
rules:
  gossip:
    concept: chat
    lines: Listen
    then:
      who: any
      after: 2s
      concept: rumour
      facts: {about: {is: suspect}, sum: {is: debt * 2}, tale: {is: event.tale}}
  shocked:
    concept: rumour
    when: [event.about.debt == 7, event.sum == 10, event.tale == 'theft']
    lines: Never
  bored: {concept: rumour, lines: So what}
)";

TEST(FollowUpFactsTest, AreWorkedOutWhenTheLineIsChosenAndOutlastASave) {
  Talk talk("", kRumour);
  talk.Add(2, "npc").Add(3, "npc", {{"debt", 7}, {"x", 9000}});
  talk.Set(1, {{"suspect", 3}, {"debt", 5}});
  EXPECT_EQ(talk.Ask("chat", {{"tale", "theft"}}), "Listen");
  talk.Reload().Set(1, {{"suspect", 2}, {"debt", 0}});
  EXPECT_EQ(talk.Hear(2), "2 Never");
}

TEST(FollowUpFactsTest, AnUnknownOneIsLeftOut) {
  Talk talk("", kRumour);
  talk.Add(2, "npc").Set(1, {{"debt", 5}});
  EXPECT_EQ(talk.Ask("chat"), "Listen");
  EXPECT_EQ(talk.Hear(2), "2 So what");
}

}  // namespace
}  // namespace wits::test
