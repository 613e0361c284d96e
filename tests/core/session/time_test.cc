#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "tests/support/game.h"

namespace wits::test {
namespace {

using ::testing::IsEmpty;
using ::testing::SizeIs;

// Rings 5 s after it starts by `time`, and tells what `time` then is.
class Alarm {
 public:
  explicit Alarm(Seconds start) { At(start); }

  // The job that it is given then, if any.
  std::string At(Seconds time) {
    session_ = *Session::Load(pack_, session_.Save());
    EXPECT_TRUE(
        session_.Step({.time = time, .entities = {{1, "npc"}}}, decisions_)
            .ok());
    return decisions_.orders.empty() ? "" : decisions_.orders[0].job;
  }
  const Decisions& decisions() const { return decisions_; }

 private:
  std::shared_ptr<const Pack> pack_ = MakePack(R"(
facts: {wound: {type: number, memory: true}}
archetypes: {npc: {brain: mind}}
brains:
  mind:
    states:
      wait: {job: wait, set: {wound: time}, exits: [{when: time - wound > 5s, go: ring}]}
      ring: {job: ring, params: {time: {is: time}}, exits: [{when: state_time > 2s, go: wait}]})");
  Session session_{pack_, 1};
  Decisions decisions_;
};

TEST(TimeTest, AJumpTakesNoTimeHasOneNoticeAndTheClockGoesOnFromThere) {
  for (const Seconds to : {0.0, -50.0, 7200 + 4e7, 1e12}) {
    SCOPED_TRACE(to);
    Alarm alarm(7200);
    alarm.At(7203);
    EXPECT_EQ(alarm.At(to), "");
    EXPECT_THAT(alarm.decisions().notices, SizeIs(1));
    EXPECT_EQ(alarm.At(to + 1.5), "");
    EXPECT_THAT(alarm.decisions().notices, IsEmpty());
    EXPECT_EQ(alarm.At(to + 2.5), "ring");
    EXPECT_EQ(alarm.decisions().time, 7205.5);
    EXPECT_EQ(alarm.At(to + 5), "wait");
  }
}

TEST(TimeTest, OneStrayTimeCostsOnlyItsOwnStep) {
  Alarm alarm(10);
  alarm.At(1e12);
  EXPECT_EQ(alarm.At(11), "");
  EXPECT_EQ(alarm.At(15.5), "");
  EXPECT_EQ(alarm.At(16.5), "ring");
}

TEST(TimeTest, AStepOfMonthsIsTimeThatHasPassed) {
  Alarm alarm(10);
  EXPECT_EQ(alarm.At(2e7), "ring");
  EXPECT_THAT(alarm.decisions().notices, IsEmpty());
}

TEST(TimeTest, AClockThatStartsFarFromZeroKeepsItsSeconds) {
  constexpr Seconds kUnixTime = 1'800'000'037.25;
  Alarm alarm(kUnixTime);
  EXPECT_EQ(alarm.At(kUnixTime + 4.9), "");
  EXPECT_EQ(alarm.At(kUnixTime + 5.125), "ring");
  EXPECT_EQ(alarm.decisions().time, kUnixTime + 5.125);
  EXPECT_EQ(Param(alarm.decisions().orders[0], "time"), Value(5.125));
}

TEST(TimeTest, WithinADayOfZeroItIsTheGamesOwn) {
  Alarm alarm(80'000);
  ASSERT_EQ(alarm.At(80'006), "ring");
  EXPECT_EQ(Param(alarm.decisions().orders[0], "time"), Value(80'006.0));
}

}  // namespace
}  // namespace wits::test
