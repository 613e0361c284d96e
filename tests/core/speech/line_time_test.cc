#include <string>
#include <string_view>

#include "gtest/gtest.h"

#include "tests/core/speech/talk.h"

namespace wits::test {
namespace {

// Entity 1 has just begun `entry`, which entity 2 is to answer.
Talk Begun(std::string_view entry, std::string_view yaml = kUnstatedLineTime) {
  Talk talk(Rule("hi", Cat(entry, " then any reply foo:0 0")) +
                Rule("reply", "print b") + Rule("hum", "print h"),
            yaml);
  talk.Add(2, "npc").Add(3, "npc", {{"x", 9999}});
  EXPECT_NE(talk.Ask("hi"), "-");
  return talk;
}

// How many hundredths of a second pass until the answer; -1 if none comes.
int Wait(Talk& talk) {
  for (int steps = 1; steps < 4000; ++steps) {
    if (talk.Hear(0.01) == "2 b") return steps;
  }
  return -1;
}

int Wait(Talk&& talk) { return Wait(talk); }

TEST(LineTimeTest, IsEstimatedFromTheCharactersOfAPrintedLine) {
  EXPECT_EQ(Wait(Begun("print hello")), 130);
  EXPECT_EQ(Wait(Begun("print привет")), 136);
  EXPECT_EQ(Wait(Begun("scene a/long/path/to/a/scene.vcd")), 300);
}

TEST(LineTimeTest, EstimateStartsAfterThePredelay) {
  EXPECT_EQ(Wait(Begun("speak a predelay 2")), 500);
}

TEST(LineTimeTest, StatedOneHoldsWhateverIsSaidOrReported) {
  EXPECT_EQ(Wait(Begun("speak a predelay 2", kSlowLines)), 400);
  EXPECT_EQ(Wait(Begun("speak a", "speech: {line_time: 0}")), 1);
  Talk talk = Begun("speak a", kSlowLines);
  talk.Ask("hum", {}, 3, 0);
  talk.ReportLine(3, 2);
  EXPECT_EQ(Wait(talk), 400);
}

TEST(LineTimeTest, OnceALineIsReportedDoneOthersWaitForTheirReports) {
  Talk talk = Begun("speak a");
  talk.Ask("hum", {}, 3, 0);
  talk.Reload();
  talk.ReportLine(3, 2);
  EXPECT_EQ(Wait(talk), 3000);

  talk.Reload();
  EXPECT_EQ(talk.Ask("hi"), "a");
  talk.ReportLine(2, 3);
  EXPECT_EQ(talk.Hear(20), "");
  talk.ReportLine(1, 4);
  EXPECT_EQ(talk.Hear(), "2 b");
}

TEST(LineTimeTest, FailedOrRefusedReportDoesNotEndTheEstimates) {
  Talk talk = Begun("speak a");
  talk.Ask("hum", {}, 3, 0);
  talk.ReportLine(3, 2, Outcome::kFailed);
  talk.ReportLine(3, 77);
  EXPECT_EQ(Wait(talk), 300);
}

TEST(DyingSpeakerTest, FailsTheLineAndFreesTheSpeakerForLastWords) {
  for (const std::string_view yaml : {kUnstatedLineTime, kSlowLines}) {
    Talk talk = Begun("speak a delay 5", yaml);
    talk.Reload().Kill(1);
    EXPECT_EQ(talk.Ask("hum"), "h");
    EXPECT_EQ(Wait(talk), -1);
  }
}

TEST(DyingSpeakerTest, LeavesTheFollowUpOfALineThatWasFinished) {
  Talk talk = Begun("speak a");
  talk.ReportLine(1, 1);
  talk.Kill(1);
  EXPECT_EQ(Wait(talk), 1);
}

TEST(DyingSpeakerTest, LastWordsKeepTheirFollowUp) {
  Talk talk = Begun("speak a");
  talk.Kill(1);
  EXPECT_EQ(talk.Ask("hi"), "a");
  talk.Reload();
  EXPECT_EQ(Wait(talk), 300);
}

}  // namespace
}  // namespace wits::test
