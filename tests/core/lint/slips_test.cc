#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/lint/grouping.h"
#include "tests/core/lint/warnings.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::string OfSignal(std::string_view sent, std::string_view awaited) {
  return Warnings(
      Cat("brains: {b: {states: {a: {job: a, done: {go: a, signal: ", sent,
          "}, exits: [{when: \"", awaited,
          "\", go: a}]}}}}\narchetypes: {npc: {brain: b}}"));
}

TEST(SignalCheckTest, FindsASignalThatJustMissesAnEvent) {
  EXPECT_EQ(OfSignal("retreat", "event('retraet')"),
            "1: nothing hears the signal 'retreat', and nothing signals the "
            "event 'retraet'; is one of them misspelt?");
  EXPECT_EQ(OfSignal("retreat", "event('RETREAT') or event('retraet')"), "");
  EXPECT_EQ(OfSignal("retreat", "event('noise')"), "");
}

constexpr std::string_view kWave =
    "criterion NotWaved Waved !=1 required\n"
    "criterion Fresh { NotWaved }\n"
    "rule Wave { concept hi required\napplycontext \"Waved:1\"\n}\n";

TEST(ContextCheckTest, ACriterionThatNothingUsesTestsNothing) {
  constexpr const char* kUntested =
      "4: no rule tests the context 'Waved': criterion 'NotWaved' reads it, "
      "but no rule has that criterion";
  EXPECT_EQ(Warnings("", kWave), kUntested);
  EXPECT_EQ(Warnings("facts: {waved: {type: bool, memory: true}}", kWave),
            kUntested);
  EXPECT_EQ(
      Warnings("",
               Cat(kWave, "rule B { concept bye required\ncriteria Fresh\n}")),
      "");
  EXPECT_EQ(
      Warnings("rules: {b: {concept: bye, when: criterion(Fresh), lines: a}}",
               kWave),
      "");
}

std::string OfReply(std::string_view then, std::string_view replier) {
  return Warnings("", Cat("response Inner print Well? then ", then, " 0\n",
                          "response Outer {\nresponse Inner\n}\n"
                          "rule Ask { concept ask required\nwho kim "
                          "required\nresponse Outer\n}\n"
                          "rule Reply { concept reply required\n",
                          replier, "\n}"));
}

TEST(FollowUpCheckTest, FindsOneThatOnlyItsSpeakerCanAnswer) {
  for (const char* then :
       {"any reply \"a:0\"", "all reply \"a:0\"", "lee reply \"a:0\""}) {
    EXPECT_THAT(OfReply(then, "who KIM required"),
                HasSubstr("1: nobody can answer 'reply' when 'kim' speaks"))
        << then;
  }
  EXPECT_THAT(Warnings("facts: {name: symbol}\nrules:\n"
                       "  ask: {concept: ask, when: name == 'kim', lines: a,\n"
                       "        then: {who: group, when: alive and name == "
                       "'kim', lines: b}}"),
              HasSubstr("nobody can answer 'ask.2'"));
}

TEST(FollowUpCheckTest, OneThatSomebodyCanAnswerIsLeftAlone) {
  for (const char* then :
       {"self reply \"a:0\"", "kim reply \"a:0\"", "any reply \"who:kim\""}) {
    EXPECT_EQ(OfReply(then, "who kim required"), "") << then;
  }
  for (const char* replier :
       {"who lee required", "who kim", "who !=kim required",
        "who kim required\n}\nrule Other { concept rep* required"}) {
    EXPECT_THAT(OfReply("any reply \"a:0\"", replier), Not(HasSubstr("nobody")))
        << replier;
  }
}

TEST(RepeatCheckTest, ADefinitionThatChangesNothingIsPassedInSilence) {
  constexpr std::string_view kScript =
      "enumeration Mood { calm 1 }\n"
      "criterion Calm mood \"[Mood::calm]\"\ncriterion Any { Calm } required\n"
      "response Hi print Hello delay 1 then self hi \"a:1\" 2\n"
      "rule Hi { concept hi required\ncriteria Any\nresponse Hi\n}\n";
  EXPECT_EQ(
      Warnings("", Cat(kScript, kScript, "rule Bye { concept bye required\n}")),
      "");
}

TEST(RepeatCheckTest, OneThatChangesAnythingIsAWarning) {
  for (const char* second :
       {"a 2", "b 1", "a !=1", "a 1 required", "a 1 weight 2"}) {
    EXPECT_THAT(Warnings("", Cat("criterion A a 1\ncriterion A ", second)),
                HasSubstr("replaces the one"))
        << second;
  }
  EXPECT_THAT(Warnings("", "response A print a\nresponse A print a odds 5"),
              HasSubstr("is never used"));
  EXPECT_EQ(Warnings("", "enumeration E { a 1 }\nenumeration E { a 2 }"),
            "2: '[E::a]' is already 1, and stays so");
  const std::string rule = "rule A { concept hi required\n}\n";
  const std::string once = "rule A { concept hi required\nmatchonce\n}\n";
  EXPECT_THAT(Warnings("", once + once), HasSubstr("also defined"));
  EXPECT_THAT(Warnings("", rule + rule + "rule Tie { concept hi required\n}"),
              HasSubstr("also defined"));
}

TEST(FactCheckTest, FindsACriterionThatJustMissesADeclaredFact) {
  const auto check = [](std::string_view key) {
    return Warnings(
        "facts: {in_cover: bool, speed: number, slot1: number}\nworld: {alarm: "
        "bool}",
        Cat("rule A { concept hi required\n", key,
            " 1\nin_cover 1\nspeed 1\nslot1 1\nworldalarm 1\n}"));
  };
  EXPECT_EQ(check("sped"),
            "2: this criterion reads 'sped', which the pack does not declare; "
            "did you mean 'speed'?");
  EXPECT_THAT(check("InCover"), HasSubstr("did you mean 'in_cover'?"));
  EXPECT_THAT(check("worldalram"), HasSubstr("did you mean 'worldalarm'?"));
  for (const char* key : {"seen", "slot2", "alarm", "weapon"})
    EXPECT_EQ(check(key), "") << key;
}

TEST(GroupingTest, GoesByTheTopicWhateverTheWording) {
  Diagnostics diagnostics;
  diagnostics.Warning({"a", 1}, "one thing", {"kind", "Name"});
  diagnostics.Warning({"a", 2}, "quite another", {"kind", "NAME"});
  diagnostics.Warning({"a", 3}, "one thing", {"other", "Name"});
  const std::vector<FoldedDiagnostic> findings = GroupRepeats(diagnostics);
  ASSERT_EQ(findings.size(), 2U);
  EXPECT_EQ(findings[0].diagnostic.message, "one thing (and 1 more like it)");
  EXPECT_EQ(findings[1].diagnostic.line, 3);
}

}  // namespace
}  // namespace wits::test
