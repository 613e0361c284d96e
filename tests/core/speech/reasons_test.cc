#include <string>
#include <string_view>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/session/why_not.h"
#include "tests/core/speech/talk.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;

// Entity 1 is asked `hi` at 0 s, and `bye` and `hi` at 1 s. Why not rule r
// then?
Account WhyNotAgain(std::string_view keys,
                    std::string_view speech = "speech: {line_time: 0}") {
  const auto pack =
      TalkPack("", Cat(speech, "\nrules: {r: {concept: hi, ", keys, "}}"));
  Game game(pack);
  game.Add(1, "npc").Raise(1, "hi").Step();
  SavedTick saved{.pack = pack, .checkpoint = game.session().Save()};
  saved.tick.time = 1;
  saved.tick.events = {{.id = 1, .name = "bye"}, {.id = 1, .name = "hi"}};
  return *Explain(saved, {1, "r"});
}

TEST(QueryReasonTest, SaysWhatKeptARuleSilentAndForHowLong) {
  struct Case {
    std::string keys;
    QueryReason verdict;
    std::string words;
  };
  using enum QueryReason;
  for (const Case& each : {
           Case{"lines: a, odds: 0", kRuleOdds, "odds of the best rule"},
           Case{"lines: [{text: a, odds: 0}]", kLineOdds, "odds left out"},
           Case{"lines: a, norepeat: true", kUsedUp, "nothing left"},
           Case{"lines: a, matchonce: true", kNoRule, "'matchonce'"},
           Case{"lines: a, speakonce: true", kSpeakOnce, "speakonce"},
           Case{"lines: a, respeakdelay: 5s", kRespeakDelay, "another 4 s"},
           Case{"lines: a, delay: 2.5s", kPausing, "another 1.5 s"},
       }) {
    const Account account = WhyNotAgain(each.keys);
    EXPECT_EQ(account.explanation.queries.at(1).reason, each.verdict)
        << each.keys;
    EXPECT_FALSE(account.why_not->won) << each.keys;
    EXPECT_THAT(account.why_not->reason, HasSubstr(each.words));
  }
  EXPECT_THAT(WhyNotAgain("lines: a", kSlowLines).why_not->reason,
              HasSubstr("busy with a line for another 3 s"));
  EXPECT_TRUE(WhyNotAgain("lines: a").why_not->won);
}

}  // namespace
}  // namespace wits::test
