#include <string>
#include <string_view>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/explain/explanation.h"
#include "tests/core/speech/talk.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view kBarks = R"(
speech: {line_time: 2s}
concepts:
  frag: {priority: 3, wait: 1500ms}
  story: {priority: 5}
  down: {wait: 10s}
rules:
  chat: {concept: chat, lines: chat}
  ow: {concept: ow, lines: ow}
  frag: {concept: frag, lines: frag}
  story: {concept: story, lines: story}
  down: {concept: down, lines: "{event.who} down"}
)";

Talk& Interrupt(Talk& talk, std::string topic) {
  talk.tick().events.push_back(
      {.id = 1, .name = std::move(topic), .interrupt = true});
  return talk;
}

// Steps to `time` with one event for entity `id`, or none.
std::string Explained(Talk& talk, Seconds time, EntityId id,
                      std::string topic = "") {
  Tick tick{.time = time};
  if (!topic.empty()) tick.events = {{.id = id, .name = std::move(topic)}};
  Decisions decisions;
  Explanation explanation;
  EXPECT_TRUE(talk.session().Step(tick, decisions, {id}, explanation).ok());
  return wits::ToText(explanation);
}

TEST(PriorityTest, AHigherOneCutsTheRunningLineAndSaysWhich) {
  Talk talk("", kBarks);
  EXPECT_EQ(talk.Ask("chat"), "chat");
  EXPECT_EQ(talk.decisions().lines[0].cuts, 0);
  EXPECT_EQ(talk.Reload().Raise(1, "frag").Step().lines.at(0).cuts, 1);
  EXPECT_EQ(talk.Ask("chat"), "-");
  EXPECT_EQ(talk.Raise(1, "story").Step(5).lines.at(0).cuts, 0);
}

TEST(PriorityTest, AnInterruptCutsAnEqualLineAndNeverAHigher) {
  Talk talk("", kBarks);
  talk.Ask("chat");
  EXPECT_EQ(Interrupt(talk, "ow").Step().lines.at(0).cuts, 1);
  EXPECT_EQ(talk.Ask("story"), "story");
  talk.Reload();
  EXPECT_EQ(Interrupt(talk, "ow").Hear(), "");
}

TEST(PriorityTest, NothingIsCutUnlessALineIsGiven) {
  Talk talk("", Cat(kBarks, "  quiet: {concept: frag, bonus: 1, lines: []}\n"));
  talk.Ask("chat");
  EXPECT_EQ(talk.Ask("frag", {}, 1, 0.5), "-");
  EXPECT_EQ(talk.Ask("ow", {}, 1, 0.5), "-");
}

TEST(WaitTest, AConceptIsAnsweredOnceItsSpeakerIsFreeInTime) {
  Talk talk("", kBarks);
  talk.Ask("story");
  EXPECT_EQ(talk.Ask("frag"), "-");
  talk.Reload();
  EXPECT_EQ(talk.Hear(0.5), "");
  EXPECT_EQ(talk.Ask("chat", {}, 1, 0.5), "frag");
  EXPECT_EQ(talk.Hear(5), "");
}

TEST(WaitTest, ItIsDroppedWhenItsTimeIsUpOrItsSpeakerIsGone) {
  Talk talk("", kBarks);
  talk.Add(2, "npc").Add(3, "npc");
  talk.Raise(1, "story").Raise(1, "frag");
  for (const EntityId id : {2, 3})
    talk.Raise(id, "story").Raise(id, "down", {{"who", "Al"}});
  talk.Step();
  talk.Kill(2).Remove(3).Add(3, "npc");
  EXPECT_EQ(talk.Hear(2), "");
}

TEST(WaitTest, EachKeepsItsFactsAndRepeatsCountOnce) {
  Talk talk("", kBarks);
  talk.Raise(1, "chat");
  for (const char* who : {"Al", "Bo", "Al"})
    talk.Raise(1, "down", {{"who", who}});
  EXPECT_EQ(talk.Hear(), "1 chat");
  talk.Reload();
  EXPECT_EQ(talk.Hear(2), "1 Al down");
  EXPECT_EQ(talk.Hear(2), "1 Bo down");
  EXPECT_EQ(talk.Hear(2), "");
}

TEST(WaitTest, AFloodKeepsOnlyTheLatest) {
  Talk talk("", kBarks);
  talk.Raise(1, "chat");
  for (int i = 1; i <= 1000; ++i) talk.Raise(1, "down", {{"who", i}});
  talk.Step();
  EXPECT_EQ(talk.Hear(2), "1 985 down");
}

TEST(WaitTest, AFollowUpWaitsForAListener) {
  Talk talk("", R"(
concepts: {yes: {wait: 2s}}
rules:
  ask: {concept: ask, seconds: 1, lines: ask, then: {who: any, concept: yes}}
  hum: {concept: hum, seconds: 2, lines: hum}
  yes: {concept: yes, lines: aye})");
  talk.Add(2, "npc").Raise(1, "ask").Raise(2, "hum").Step();
  EXPECT_EQ(talk.Hear(), "");
  talk.Reload();
  EXPECT_EQ(talk.Hear(), "2 aye");
}

TEST(WaitTest, OutlastsTicksThatAnotherReplicaAnswered) {
  Talk first("", kBarks);
  Talk second("", kBarks);
  for (Talk* talk : {&first, &second})
    talk->Raise(1, "story").Raise(1, "down", {{"who", "Al"}});
  second.tick().heard = first.Step();
  second.Step();
  EXPECT_EQ(second.Hear(2), "1 Al down");
}

TEST(CooldownTest, AConceptIsSilencedForTheSpeakerTheGroupOrTheWorld) {
  for (const auto& [cooldown, heard] :
       {std::pair("5s", "1 a, 2 a, 3 a, 4 a, 5 a"),
        std::pair("{group: 5s}", "1 a, 2 a, 4 a, 5 a"),
        std::pair("{world: 2 + 3}", "1 a")}) {
    Talk talk("", Cat("concepts: {c: {cooldown: ", cooldown,
                      "}}\nrules: {r: {concept: c, lines: a}}"));
    talk.Add(2, "npc", {}, "red")
        .Add(3, "npc", {}, "red")
        .Add(4, "npc", {}, "blue")
        .Add(5, "npc");
    const auto ask_all = [&](Seconds elapsed) {
      for (EntityId id = 1; id <= 5; ++id) talk.Raise(id, "c");
      return talk.Hear(elapsed);
    };
    EXPECT_EQ(ask_all(1), heard);
    talk.Reload();
    EXPECT_EQ(ask_all(4), "");
    EXPECT_EQ(ask_all(1), heard);
  }
}

constexpr std::string_view kCooling = R"(
rules:
  rare: {concept: c, bonus: 1, cooldown: {world: 3s}, lines: rare}
  usual: {concept: c, lines: usual})";

TEST(CooldownTest, ARuleLetsTheNextBestAnswer) {
  Talk talk("", kCooling);
  EXPECT_EQ(talk.Repeat("c", 4), "rareusualusualrare");
}

TEST(CooldownTest, OneThatWaitedIsDroppedIfAnotherHasShouted) {
  Talk talk("", R"(
speech: {line_time: 2s}
concepts: {frag: {wait: 5s, cooldown: {world: 1500ms}}}
rules: {frag: {concept: frag, lines: frag}, chat: {concept: chat, lines: chat}})");
  talk.Add(2, "npc").Raise(1, "chat").Raise(1, "frag").Raise(2, "frag");
  EXPECT_EQ(talk.Hear(), "1 chat, 2 frag");
  EXPECT_EQ(talk.Hear(2), "");
}

TEST(SecondsTest, ALineLastsItsLengthUnlessItIsReportedSooner) {
  for (const std::string_view speech : {kSlowLines, kUnstatedLineTime}) {
    Talk talk(
        "", Cat(speech,
                "\nrules: {r: {concept: c, lines: [{text: a, seconds: 6}]}}"));
    EXPECT_EQ(talk.Raise(1, "c").Step().lines.at(0).seconds, 6);
    EXPECT_EQ(talk.Ask("c", {}, 1, 5), "-");
    EXPECT_EQ(talk.Ask("c"), "a");
    talk.ReportLine(1, 2);
    EXPECT_EQ(talk.Ask("c"), "a");
    EXPECT_EQ(talk.Ask("c", {}, 1, 6), "a");
  }
}

constexpr std::string_view kWeather = R"(
speech: {line_time: 1s}
concepts: {idle: {priority: 1}, ow: {priority: 1}, frag: {priority: 2}}
rules:
  weather:
    concept: idle
    lines: Rain?
    then: {who: any, range: 100, after: 2s, lines: Soon., then: {who: from, after: 2s, lines: Pity.}}
  ow: {concept: ow, lines: ow}
  frag: {concept: frag, lines: frag})";

TEST(ConversationTest, ThoseWhoHaveSpokenAreBusyInItsPausesUntilItEnds) {
  Talk talk("", kWeather);
  talk.Add(2, "npc");
  EXPECT_EQ(talk.Ask("idle"), "Rain?");
  EXPECT_EQ(talk.Ask("ow", {}, 1, 2), "-");
  EXPECT_EQ(talk.Hear(), "2 Soon.");
  talk.Reload().Raise(1, "ow").Raise(2, "ow");
  EXPECT_EQ(talk.Hear(2), "");
  EXPECT_EQ(talk.Hear(), "1 Pity.");
  EXPECT_EQ(talk.Ask("ow", {}, 2, 0.5), "-");
  EXPECT_EQ(talk.Ask("ow", {}, 2, 0.5), "ow");
}

TEST(ConversationTest, AHigherPriorityBreaksInAndACutEndsIt) {
  Talk talk("", kWeather);
  talk.Add(2, "npc");
  talk.Ask("idle");
  EXPECT_EQ(talk.Hear(3), "2 Soon.");
  talk.Raise(2, "frag").Raise(1, "ow");
  EXPECT_EQ(talk.Hear(0.5), "2 frag, 1 ow");
  EXPECT_EQ(talk.Hear(5), "");
}

TEST(ConversationTest, ItEndsWhenNobodyAnswers) {
  Talk talk("", kWeather);
  talk.Ask("idle");
  EXPECT_EQ(talk.Hear(3), "");
  EXPECT_EQ(talk.Ask("ow"), "ow");
}

TEST(ConversationTest, ItIsNotBegunAgainBySomeoneWhomItCouldAsk) {
  Talk talk("", kWeather);
  talk.Add(2, "npc", {{"x", -99}}).Add(3, "npc", {{"x", 101}});
  talk.Raise(1, "idle").Raise(2, "idle").Raise(3, "idle");
  EXPECT_EQ(talk.Hear(), "1 Rain?, 3 Rain?");
  talk.Reload();
  EXPECT_EQ(talk.Ask("idle", {}, 2), "-");
  EXPECT_EQ(talk.Hear(2), "2 Soon.");
}

TEST(ConversationTest, OneWithinAGroupLeavesOtherGroupsFree) {
  Talk talk("",
            "rules: {r: {concept: c, lines: a, then: {who: group, lines: b}}}");
  talk.Add(2, "npc", {}, "red")
      .Add(3, "npc", {}, "red")
      .Add(4, "npc", {}, "blue");
  talk.Raise(2, "c").Raise(3, "c").Raise(4, "c");
  EXPECT_EQ(talk.Hear(), "2 a, 4 a");
}

TEST(TargetTest, ASayReadsAndAsksTheTargetOfItsOrder) {
  Game game(R"(
speech: {line_time: 0}
facts: {name: symbol, hurt: bool}
behaviors: {heal: {targets: {archetype: patient}, when: target.hurt, say: healing}}
archetypes: {medic: {behaviors: [heal]}, patient: {}}
rules:
  hold_still:
    concept: healing
    when: target.hurt
    lines: "Hold still, {target}."
    then: {who: target, lines: "Thanks, {event.from}."}
  done: {concept: done, lines: There., then: {who: target, lines: Ow.}})");
  game.Add(1, "medic", {{"name", "Doc"}})
      .Add(2, "patient")
      .Add(3, "patient", {{"name", "Al"}, {"hurt", true}});
  EXPECT_EQ(game.Step().lines.at(0).text, "Hold still, Al.");
  EXPECT_EQ(game.Reload().Step().lines.at(0).text, "Thanks, Doc.");
  game.Raise(1, "done").Step();
  EXPECT_EQ(game.Step().lines.at(0).id, 3);
}

TEST(SpeechExplanationTest, SaysWhoWaitedAndWhatWasCut) {
  Talk talk("", kBarks);
  talk.Ask("chat");
  EXPECT_THAT(Explained(talk, 0.5, 1, "story"), HasSubstr("cuts line 1"));
  EXPECT_THAT(Explained(talk, 1.5, 1, "frag"),
              HasSubstr("priority 5, and this concept priority 3; the concept "
                        "waits for up to another 1.5 s"));
  EXPECT_THAT(Explained(talk, 2.5, 1),
              HasSubstr("spoken, after it waited 1 s"));
}

TEST(SpeechExplanationTest, SaysWhyARuleStoodAside) {
  Talk cooling("", kCooling);
  cooling.Ask("c");
  EXPECT_THAT(Explained(cooling, 1, 1, "c"),
              HasSubstr("cooling down for the world, for another 2 s"));
  Talk weather("", kWeather);
  weather.Add(2, "npc");
  weather.Ask("idle");
  EXPECT_THAT(Explained(weather, 1, 2, "idle"),
              HasSubstr("1 has begun this conversation"));
  EXPECT_THAT(Explained(weather, 2, 1, "ow"),
              HasSubstr("busy with a conversation"));
  Talk barks("", kBarks);
  barks.Step();
  EXPECT_THAT(Explained(barks, 1, 1, "down"),
              HasSubstr("unknown value, such as {event.who}"));
}

}  // namespace
}  // namespace wits::test
