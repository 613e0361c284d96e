#include <set>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/random.h"
#include "core/session/matcher.h"
#include "tests/core/lint/warnings.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;

// A rule for the concept `hi`. Each `;` in its body starts a new line.
std::string Rule(std::string_view name, std::string body) {
  std::ranges::replace(body, ';', '\n');
  return Cat("rule ", name, " { concept hi required\n", body, "\n}\n");
}

std::string OfRules(const std::string& a, const std::string& b) {
  return Warnings("", Rule("A", a) + Rule("B", b));
}

TEST(RuleCheckTest, NamesTheRequirementsThatContradict) {
  EXPECT_EQ(Warnings("",
                     "criterion IsNick who nick required\n"
                     "criterion IsCoach who coach required\n" +
                         Rule("R", "criteria IsNick IsCoach")),
            "3: rule 'R' can never match: it requires both 'IsNick' and "
            "'IsCoach', which contradict each other");
  for (const char* body :
       {"n >5 required;n <=5 required", "n 1 required;n !=1 required",
        "n a required;n !=A required", "n a required;n >0 required",
        "n a* required;n b required", "concept bye required",
        "n 0 required;n !=0 required",
        "n >=1 required;n <=1 required;n !=1 required"}) {
    EXPECT_THAT(Warnings("", Rule("R", body)),
                HasSubstr("1: rule 'R' can never match"))
        << body;
  }
}

TEST(RuleCheckTest, RequirementsThatCanAllHoldAreLeftAlone) {
  for (const char* body :
       {"n >5 required;n <5", "n >=5 required;n <=5 required",
        "n a required;n 0 required", "n a required;n <1 required",
        "n !=a required;n !=b required", "n a required;m b required"}) {
    EXPECT_EQ(Warnings("", Rule("R", body)), "") << body;
  }
}

TEST(RuleCheckTest, LooksInsideNestedCriteria) {
  const std::string criteria =
      "criterion A who a\ncriterion B who b\ncriterion Any { A B } required\n";
  EXPECT_THAT(Warnings("", criteria + Rule("R", "criteria Any;who c required")),
              HasSubstr("can never match"));
  EXPECT_EQ(Warnings("", criteria + Rule("R", "criteria Any;who b required")),
            "");
}

TEST(RuleCheckTest, FindsARuleThatAnotherAlwaysBeats) {
  EXPECT_EQ(OfRules("n <10 required", "n <50 required weight 2"),
            "1: rule 'A' can never win: 'B' at a.txt:4 matches whenever it "
            "does, and scores more");
  EXPECT_THAT(OfRules("m 1", "m 1;concept hi"), HasSubstr("'A' can never win"));
  EXPECT_THAT(OfRules("m 1 weight 9", "forceweight 15"),
              HasSubstr("'A' can never win"));
  EXPECT_THAT(Warnings("", "rule R { concept hi required weight 0\n}"),
              HasSubstr("cannot score above zero"));
}

TEST(RuleCheckTest, RuleThatCanWinOrTieIsLeftAlone) {
  EXPECT_EQ(OfRules("n <50 required", "n <10 required weight 2"), "");
  EXPECT_EQ(OfRules("n 1 required", "n 1 required"), "");
  EXPECT_EQ(OfRules("", "m 1"), "");
  EXPECT_EQ(OfRules("", "concept hi;matchonce"), "");
  EXPECT_EQ(OfRules("m 1 weight 6", "concept hi"), "");
  EXPECT_EQ(OfRules("", "concept hi;m 1 weight -5"), "");
}

TEST(RuleCheckTest, ComparesYamlRulesByTheirConditions) {
  const auto check = [](std::string_view a, std::string_view b) {
    return Warnings(Cat("facts: {hp: number}\nrules:\n",
                        "  a: {concept: hi, lines: x, when: ", a, "}\n",
                        "  b: {concept: hi, lines: x, when: ", b, "}"));
  };
  EXPECT_THAT(check("hp < 10", "hp < 50, bonus: 1"),
              HasSubstr("3: rule 'a' can never win: 'b' at pack.yaml:4"));
  EXPECT_EQ(check("hp < 50", "hp < 10, bonus: 1"), "");
  EXPECT_EQ(check("chance(hp)", "chance(hp), bonus: 1"), "");
  EXPECT_EQ(check("[hp < 10, hp > 20]", "alive"),
            "3: rule 'a' can never match: it requires both 'hp < 10' and "
            "'hp > 20', which contradict each other");
}

TEST(RuleCheckTest, FindsTwoRulesOfOneName) {
  EXPECT_THAT(Warnings("", Rule("Greet", "a 1") + Rule("GREET", "b 1")),
              HasSubstr("4: rule 'GREET' is also defined at a.txt:1"));
  EXPECT_THAT(
      Warnings("rules: {greet: {concept: hi, lines: a}}", Rule("Greet", "a 1")),
      HasSubstr("1: rule 'greet' is also defined at a.txt:1"));
}

TEST(RuleCheckTest, SaysSoWhenItRunsOutOfTime) {
  std::string body;
  for (int i = 1; i < 10'000; ++i) body += Cat("n !=", i, " required;");
  EXPECT_THAT(Warnings("", Rule("R", body)), HasSubstr("too intricate"));
}

TEST(CriterionCheckTest, FindsEachSlipAndOffersWhatWasMeant) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"who \"Coach'\"",
       "stray quote, which counts as part of it; did you "
       "mean 'Coach'?"},
      {"who Coach\"", "did you mean 'Coach'?"},
      {"who\" \"Coach\"", "the key 'who\\\"' has a stray quote"},
      {"who \"Coach\t\"", "stray space or tab"},
      {"n \">5,<2\"", "no number is within its bounds"},
      {"hp >100", "'hp' is between 0 and 100, so this test never matches it"},
      {"worldwave 0", "'worldwave' is between 1 and 9"},
      {"alive 2", "between 0 and 1"},
      {"alive true", "as a number, so it never equals 'true'"},
      {"gun pistl", "not one of the values of 'gun'; did you mean 'pistol'?"},
      {"randomnum >100", "between 0 and 100"},
      {"applycontex \"a:1\"", "did you mean 'applycontext'?"},
      {"respeakdelay 5", "it belongs in a response"},
      {"IsHurt IsHurt", "write 'criteria' before"},
  };
  const auto check = [](const std::string& body) {
    return Warnings(
        "facts: {hp: {range: [0, 100]}, gun: {values: [pistol]}}\n"
        "world: {wave: {range: [1, 9]}}",
        Rule("R", body) +
            "criterion IsHurt hp <50\ncriterion B gun pistol\n"
            "criterion C worldwave 1");
  };
  for (const auto& [body, expected] : cases) {
    EXPECT_THAT(check(body), testing::AllOf(testing::StartsWith("2: "),
                                            HasSubstr(expected)));
  }
  for (const char* body : {"who \"O'Neil Jr\"", "hp >=100", "gun !=PISTOL",
                           "hp 200;applycontext \"hp:200\""}) {
    EXPECT_EQ(check(body), "") << body;
  }
}

TEST(NameCheckTest, UnknownNameIsOfferedTheNearestOrFoundLater) {
  EXPECT_THAT(
      Warnings("", "criterion IsHurt a 1\n" + Rule("R", "criteria IsHrt")),
      HasSubstr("so rule 'R' is discarded; did you mean 'IsHurt'?"));
  EXPECT_THAT(
      Warnings("", Rule("R", "response Late") + "response Late print a"),
      HasSubstr("it is only defined later, at a.txt:4"));
}

TEST(NameCheckTest, FindsAFollowUpOrSayThatNoRuleAnswers) {
  const std::string rules =
      "rule A { concept ThankYou required\n}\nrule B { concept Map* "
      "required\n}";
  const auto follow = [&](std::string_view topic) {
    return Warnings(
        "", Cat("response G print a then any ", topic, " a:0 0\n", rules));
  };
  EXPECT_EQ(follow("ThankYu"),
            "1: no rule answers the concept 'ThankYu' of this follow-up; did "
            "you mean 'ThankYou'?");
  EXPECT_EQ(follow("THANKYOU"), "");
  EXPECT_EQ(follow("Map7"), "");
  EXPECT_EQ(Warnings(R"(
behaviors: {b: {say: ThankYo}}
brains: {m: {states: {s: {behaviors: b, done: {go: s, say: Bye}}}}}
archetypes: {a: {brain: m}}
rules: {r: {concept: hello, lines: a, then: {who: any, concept: helo}}})",
                     rules),
            "2: no rule answers the concept 'ThankYo' of this say; did you "
            "mean 'ThankYou'?\n"
            "3: no rule answers the concept 'Bye' of this say\n"
            "5: no rule answers the concept 'helo' of this follow-up; did you "
            "mean 'hello'?");
}

TEST(NameCheckTest, FindsAContextThatNoCriterionReads) {
  const auto check = [](std::string_view key, std::string_view flag = "") {
    return Warnings("", Rule("R", Cat("applycontext \"", key, ":1\" ", flag,
                                      ";SaidHello 1;worldAlarm 1")));
  };
  EXPECT_EQ(check("SaidHelo"),
            "2: no criteria read the context 'SaidHelo'; did you mean "
            "'SaidHello'?");
  EXPECT_THAT(check("Alarm"), HasSubstr("they read it on the world"));
  EXPECT_THAT(check("worldAlarm", "applycontexttoworld"),
              HasSubstr("did you mean 'Alarm'?"));
  EXPECT_THAT(check("SaidHello", "applycontexttoworld"),
              HasSubstr("they read it on the speaker"));
  EXPECT_EQ(check("saidhello"), "");
  EXPECT_EQ(check("alarm", "applycontexttoworld"), "");
}

TEST(NameCheckTest, FindsAMemoryThatItsFactCannotHold) {
  EXPECT_EQ(Warnings(R"(facts: {mood: {values: [calm, angry], memory: true}}
rules: {r: {concept: a, when: "mood == 'calm'", lines: a, remember: {mood: angyr}}})"),
            "2: 'angyr' is not one of the values of 'mood'; did you mean "
            "'angry'?");
}

TEST(RuleCheckTest, RuleThatIsSaidNeverToWinWinsNoRandomQuery) {
  size_t condemned = 0;
  for (uint64_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
    Random random(seed);
    const auto pick = [&](const std::vector<std::string>& choices) {
      return choices[random.Below(choices.size())];
    };
    std::string script;
    for (size_t i = 0; i < 16; ++i) {
      script += Cat("criterion C", i, " ");
      if (i > 0 && random.Below(5) == 0) {
        for (const char* before : {"{ C", " C"}) {
          script += Cat(before, random.Below(i));
        }
        script += " }";
      } else {
        script += pick({"concept ", "p ", "p ", "q "});
        script += pick({"a", "b", "0", "1", "!=a", "!=0", "!=1", ">0", ">=0",
                        "<1", "<=0", "a*", "&1", "!?"});
      }
      script += " weight " + pick({"1", "1", "1", "2", "0", "0.1", "-1"});
      script += pick({" required\n", " required\n", "\n"});
    }
    for (int i = 0; i < 12; ++i) {
      script += Cat("rule R", i, " {\ncriteria");
      for (size_t n = 1 + random.Below(3); n > 0; --n) {
        script += Cat(" C", random.Below(16));
      }
      script += random.Below(12) == 0 ? "\nforceweight 3\n}\n" : "\n}\n";
    }
    const LoadedPack loaded = Checked("", script);
    ASSERT_NE(loaded.pack, nullptr);
    std::set<std::string, std::less<>> never;
    for (const Diagnostic& each : loaded.diagnostics.all()) {
      const size_t end = each.message.find("' can never");
      if (end != std::string::npos)
        never.insert(each.message.substr(6, end - 6));
    }
    condemned += never.size();
    Matcher matcher(*loaded.pack);
    const std::vector<std::string> values = {"a",  "b",   "ab", "0", "1",
                                             "-1", "0.5", "2",  ""};
    for (const std::string& topic : std::span(values).first(8)) {
      for (size_t i = 0; i < values.size() * values.size(); ++i) {
        const std::vector<NamedValue> facts = {
            {"concept", topic},
            {"p", values[i % values.size()]},
            {"q", values[i / values.size()]}};
        for (const std::string_view rule : matcher.Match(facts).rules) {
          ASSERT_FALSE(never.contains(rule)) << rule << " in\n" << script;
        }
      }
    }
  }
  EXPECT_GT(condemned, 300);
}

}  // namespace
}  // namespace wits::test
