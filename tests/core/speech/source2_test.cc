#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "tests/core/speech/talk.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;

constexpr const char* kCriteria = R"(
WhitelistName "Cards"
criterion Hurt concept hurt required
criterion Low health "<30" required
criterion Lower health "<10" required
criterion Wet wet 1
criterion Cold cold 1 required weight 0
)";

std::string Script(const char* rest) { return Cat(kCriteria, rest); }

TEST(Source2Test, TheMostSpecificNestedResponseWins) {
  Talk talk(Script(R"(
response Pain
{
  speak plain
  response
  {
    criteria Low
    speak low
    response Worst
    {
      criterion Lower
      activity fall
    }
  }
  response
  {
    criteria Wet
    speak wet
  }
  response
  {
    criteria Cold
    speak cold
  }
  criteria Hurt
})"));
  for (int i = 0; i < 8; ++i) {
    EXPECT_EQ(talk.Ask("hurt", {{"health", 90}}), "plain");
    EXPECT_EQ(talk.Ask("hurt", {{"health", 90}, {"wet", 1}}), "wet");
    EXPECT_EQ(talk.Ask("hurt", {{"health", 90}, {"cold", 1}}), "cold");
    EXPECT_EQ(talk.Ask("hurt", {{"health", 20}}), "low");
  }
  EXPECT_EQ(talk.Ask("other", {{"health", 5}}), "-");
  EXPECT_EQ(talk.Ask("hurt", {{"health", 5}}), "fall");
  EXPECT_EQ(talk.decisions().lines[0].type, "activity");
  EXPECT_EQ(talk.decisions().lines[0].rule, "Worst");
}

TEST(Source2Test, AResponseWithCriteriaWritesContexts) {
  Talk talk(Script(R"(
response First {
  criteria Hurt
  speak first
  applycontext "wet:1"
}
criterion Soaked wet 1 required
response Later {
  criteria Hurt Soaked
  speak later
})"));
  EXPECT_EQ(talk.Repeat("hurt", 2), "firstlater");
}

TEST(Source2Test, ThensimpleGoesOnAfterItsDelay) {
  Talk talk(Rule("c",
                 "speak a thensimple 2 speak b thensimple 0 scene c noscene "
                 "respeakdelay 9"));
  EXPECT_EQ(talk.Ask("c"), "a");
  EXPECT_EQ(talk.Hear(), "");
  talk.Reload();
  EXPECT_EQ(talk.Hear(), "1 b");
  EXPECT_EQ(talk.Hear(), "1 c");
  EXPECT_TRUE(talk.decisions().lines[0].noscene);
  EXPECT_EQ(talk.Ask("c"), "-");
}

TEST(Source2Test, SpeakonceSpendsTheLineAndNotTheConcept) {
  Talk talk(Script(R"(
response A {
  criteria Hurt Wet
  scene a speakonce
}
response B {
  criteria Hurt Low
  scene b speakonce
})"));
  EXPECT_EQ(talk.Ask("hurt", {{"health", 90}}), "a");
  EXPECT_EQ(talk.Ask("hurt", {{"health", 90}}), "-");
  EXPECT_EQ(talk.Ask("hurt", {{"health", 5}}), "b");
}

TEST(Source2Test, ConceptpriorityOrdersConcepts) {
  Talk talk(
      "response None\nconceptpriority click nopriority\nconceptpriority idle "
      "-2\n" +
          Rule("click", "speak click") + Rule("idle", "speak idle") +
          Rule("go", "speak go"),
      Cat(kSlowLines, "\nconcepts: {idle: {wait: 0}}"));
  EXPECT_EQ(talk.Ask("click"), "click");
  EXPECT_EQ(talk.Ask("idle"), "idle");
  EXPECT_EQ(talk.Ask("click"), "-");
  EXPECT_EQ(talk.Ask("go"), "go");
}

TEST(Source2Test, MistakesAreReportedWithTheirPlace) {
  const auto check = [](const std::string& script) {
    return Check("scripts: [a.txt]", {{"a.txt", script}});
  };
  EXPECT_THAT(check("conceptpriority idle high"),
              HasSubstr("a.txt:1:17: error: conceptpriority takes"));
  EXPECT_THAT(check("response A {\nspeak a thensimple speak b\n}"),
              HasSubstr("a.txt:2:1: warning: 'thensimple' takes"));
  EXPECT_THAT(check("response A {\nresponse {\n}\n"),
              HasSubstr("a.txt:1:12: error: the '{' of response 'A'"));
  std::string deep = "response A {\n";
  for (int i = 0; i < 10'000; ++i) deep += "response {\n";
  EXPECT_THAT(check(deep),
              HasSubstr("a.txt:18:1: error: responses may nest 16 deep"));
}

}  // namespace
}  // namespace wits::test
