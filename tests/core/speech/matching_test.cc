#include <algorithm>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/random.h"
#include "core/pack/pack.h"
#include "core/rules/comparison.h"
#include "core/session/matcher.h"
#include "loadtest/baseline/plain_scan.h"
#include "loadtest/baseline/reference_games.h"
#include "tests/support/game.h"
#include "tests/support/reference.h"

namespace wits {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

constexpr std::string_view kManifest = "scripts: [a.txt]";

std::shared_ptr<const Pack> Compile(const std::string& script) {
  return test::MakePack(kManifest, {{"a.txt", script}});
}

// "SCORE RULE RULE".
std::string Match(const Pack& pack, const test::Facts& facts) {
  const std::vector<NamedValue> values(facts.begin(), facts.end());
  const MatchResult result = Matcher(pack).Match(values);
  std::string text = FormatNumber(result.score);
  for (const std::string_view rule : result.rules) text += Cat(" ", rule);
  return text;
}

std::string Match(const std::string& script, const test::Facts& facts) {
  return Match(*Compile(script), facts);
}

// The diagnostics, but for those of rules that have no concept.
std::string Check(const std::string& script, test::Files others = {}) {
  others["a.txt"] = script;
  return test::Check(Cat(kManifest, "\nspeech: {conceptless_rules: false}"),
                     std::move(others));
}

TEST(ComparisonTest, EachFormOfValueMatchesItsFacts) {
  struct Case {
    std::string value;
    std::vector<Value> matching;
    std::vector<Value> others;
  };
  const Value none;
  const std::vector<Case> cases = {
      {"leg", {"leg", "LEG"}, {"legs", "", none, 1.0}},
      {"!=leg", {"arm", "", none}, {"Leg"}},
      {"!leg", {"arm"}, {"leg"}},
      {"1", {"1", "1.000", " +1e0x", 1.0, true}, {"2", "one", none, false}},
      {"0", {"0", "abc", "-0", 0.0, false}, {"", none, "1"}},
      {"", {"0"}, {none}},
      {"!=0", {"1", "-1"}, {"0", "abc", "", none}},
      {"!=1", {none, "abc"}, {"1"}},
      {"0.1", {"0.1", 0.1}, {"0.1001"}},
      {"2nd", {"2"}, {"nd"}},
      {"0.0", {"0.0"}, {"0", 0.0}},
      {"Infected", {"infected"}, {"info_boat", "inf"}},
      {"0x10", {"0X10"}, {"16"}},
      {"1,2", {"2"}, {"1"}},
      {"<1", {none, "", "word", "0.99"}, {"1"}},
      {">0", {"1e-30", "1e999"}, {none, "0", "-0"}},
      {"<0", {"-1e-30"}, {none, "0"}},
      {">=0,<=0", {none, "0"}, {"1"}},
      {"=>98", {"98"}, {"97.9"}},
      {">12, <=25", {"13", "25"}, {"12", "25.1"}},
      {">5,<2", {}, {"1", "3", "6", none}},
      {"[E::two]", {"2", "[e::TWO]"}, {"two"}},
      {"[E::zero]", {"0.000000"}, {"0"}},
      {">0,<[E::two]", {"1"}, {"2"}},
      {">0, <[E::two]", {}, {"1"}},
      {"npc_*", {"NPC_", "npc_alyx"}, {"npc", none}},
      {"a?c*d", {"abcd", "abcxxd", "abc"}, {"ac", "abcx"}},
      {"*thanks*", {"no thanks!", none}, {"thank"}},
      {"!=ez2_c1*", {"ez2_c2", none}, {"ez2_c1_4"}},
      {"@/c[0-9]+m.", {"c12m3"}, {"C12M3", "c1m22", none}},
      {"@/[A-Z]+", {"ALYX"}, {"alyx", "Alyx"}},
      {"@/(?i)alyx", {"ALYX", "alyx"}, {"eli"}},
      {"&6", {"2", 5.0, "16777218"}, {"9", none}},
      {"~&[E::two]", {"1", none}, {"3"}},
      {"!&2", {"1"}, {"2"}},
      {"&[E::unknown]", {}, {"255"}},
      {std::string(63, 'a'), {std::string(70, 'a')}, {std::string(62, 'a')}},
  };
  for (const auto& [value, matching, others] : cases) {
    const auto pack = Compile(
        Cat("enumeration E { zero 0 two 2 }\nrule R {\nk \"", value, "\"\n}"));
    for (const Value& fact : matching) {
      EXPECT_EQ(Match(*pack, {{"K", fact}}), "1 R")
          << value << " " << testing::PrintToString(fact);
    }
    for (const Value& fact : others) {
      EXPECT_EQ(Match(*pack, {{"K", fact}}), "0")
          << value << " " << testing::PrintToString(fact);
    }
  }
}

TEST(ComparisonTest, WeightsAreCutToSixteenBits) {
  EXPECT_EQ(ToHalfPrecision(0.1F), 0.0999755859375F);
  EXPECT_EQ(ToHalfPrecision(2049), 2048);
  EXPECT_EQ(ToHalfPrecision(-1e9F), -65504);
  EXPECT_EQ(ToHalfPrecision(1e-8F), 0);
}

TEST(ScoringTest, ConceptWeighsFiveAndOnlyRequirementsExclude) {
  const std::string script = R"(
      criterion Hello concept hello required
      criterion A a 1 weight 2
      criterion Filter b 1 required weight 0
      rule Loose { criteria Hello A A
      }
      rule Strict { criteria Hello Filter
      })";
  EXPECT_EQ(Match(script, {{"concept", "hello"}}), "5 Loose");
  EXPECT_EQ(Match(script, {{"concept", "hello"}, {"a", 1}}), "9 Loose");
  EXPECT_EQ(Match(script, {{"concept", "hello"}, {"b", 1}}), "5 Loose Strict");
  EXPECT_EQ(Match(script, {{"concept", "bye"}, {"concept", "hello"}}),
            "5 Loose");
}

TEST(ScoringTest, MissingConceptWeighsOne) {
  const std::string script = "rule R { concept !=a required\n}";
  EXPECT_EQ(Match(script, {}), "1 R");
  EXPECT_EQ(Match(script, {{"concept", "b"}}), "5 R");
}

TEST(ScoringTest, RequiredNestedCriterionActsAsOr) {
  const std::string script = R"(
      criterion A a 1 required
      criterion B b 1 weight 2
      criterion C c 1 weight 0
      criterion Any { A B C } required weight 3
      rule R { criteria Any
      })";
  EXPECT_EQ(Match(script, {{"b", 1}}), "6 R");
  EXPECT_EQ(Match(script, {{"a", 1}, {"b", 1}}), "9 R");
  EXPECT_EQ(Match(script, {{"c", 1}}), "0");
}

TEST(ScoringTest, ForceweightReplacesAPositiveScoreModulo256) {
  const std::string script = "rule R { a 1\nforceweight 500\n}";
  EXPECT_EQ(Match(script, {{"a", 1}}), "244 R");
  EXPECT_EQ(Match(script, {}), "0");
  EXPECT_THAT(Check(script), HasSubstr("a.txt:2:13: warning: forceweight"));
}

TEST(ScoringTest, RuleWithoutAConceptIsWarnedOfAndCanBeTurnedOff) {
  const test::Files files = {{"a.txt", "\nrule R { a 1\n}"}};
  EXPECT_THAT(test::Check(kManifest, files),
              HasSubstr("a.txt:2:6: warning: rule 'R' has no concept"));
  EXPECT_EQ(Match(*test::MakePack(kManifest, files), {{"a", 1}}), "1 R");
  const auto off = test::MakePack(
      Cat(kManifest, "\nspeech: {conceptless_rules: false}"), files);
  EXPECT_EQ(Match(*off, {{"a", 1}}), "0");
}

TEST(ScoringTest, YamlRuleScoresItsConditions) {
  const auto pack = test::MakePack(R"(
rules:
  plain: {concept: hi, bonus: 0.5, lines: a}
  picky: {concept: hi, when: alive, lines: b})");
  EXPECT_EQ(Match(*pack, {{"concept", "hi"}, {"alive", true}}), "6 picky");
}

TEST(ScriptTest, RedefinedCriterionChangesEarlierRules) {
  const std::string script =
      "criterion A a 1\nrule R { criteria A\n}\ncriterion a a 2";
  EXPECT_EQ(Match(script, {{"a", 2}}), "1 R");
  EXPECT_THAT(Check(script), HasSubstr("a.txt:4:11: warning: criterion 'a' "
                                       "replaces the one at a.txt:1"));
}

TEST(ScriptTest, CommentsQuotesAndLineEndsSplitTokens) {
  const std::string script =
      "//* not a block\n\"CRITERION\" A\n\"required\"\n k//x\n\"a b\" // c\n"
      "rule R{criteria A // B\n}\n\"\" never read";
  EXPECT_EQ(Match(script, {{"k//x", "A B"}}), "1 R");
  EXPECT_EQ(Check(script), "");
}

TEST(ScriptTest, IncludesAreReadOnceInAnyLetterCase) {
  const auto pack = test::MakePack(
      kManifest, {{"a.txt", "#include \"Sub/B.TXT\"\n#include sub/b.txt"},
                  {"sub/b.txt", "#include a.txt\nrule R { a 1\n}"}});
  EXPECT_EQ(Match(*pack, {{"a", 1}}), "1 R");
}

TEST(ScriptTest, EachFlawHasALocatedDiagnostic) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"\n#include gone.txt", "2:10: warning: cannot find"},
      {"\n#include ../../etc.txt", "2:10: error: '../../etc.txt' leaves"},
      {"response A {\nresponse A\n}", "2:10: warning: response 'A' leads back"},
      {"response A {\nresponse B\n}\nresponse B {\nresponse A\n}",
       "5:10: warning: response 'A' leads back"},
      {"response A {\nresponse B\n}", "2:10: warning: response 'B' is unknown"},
      {"response A\n{\nprint a", "2:1: error: the '{' of response 'A'"},
      {"response A { print a }\nrule R {\n}", "1:12: error: the '{' of"},
      {"response A {\nprint a\nresponse B {\n}", "1:12: error: the '{' of"},
      {"rule R {\na 1\nrule S {\n}", "1:6: error: the '{' of rule 'R'"},
      {"rule R {\na 1", "1:6: warning: the '{' of rule 'R'"},
      {"rule R a", "1:8: error: expected '{'"},
      {"criterion A { B", "1:13: error: this '{' is not closed"},
      {"enumeration E { a 1", "1:13: error: the '{' of enumeration"},
      {"rule R {\n}\n}", "3:1: error: expected rule"},
      {"/* a */", "1:1: error: expected rule"},
      {"rule R {\ncriteria A\n}", "2:10: warning: unknown criterion 'A', so"},
      {"response A print a loud", "1:20: warning: unknown option 'loud'"},
      {"response A print \"a\n", "1:18: warning: this quote is not closed"},
      {"response A print a then b", "1:20: warning: 'then' takes"},
      {"criterion A k \"[E::a]\"", "1:15: warning: unknown enumeration symbol"},
      {"criterion A k \"@/[\"", "1:11: warning: this regular expression"},
      {"criterion A k 1\ncriterion A { A }", "2:11: error: criterion 'A' cont"},
      {"rule R { applycontext a\n}", "1:23: warning: context 'a' has no ':'"},
      {"response A print \"\x81\"", "1:18: warning: this text is neither"},
      {std::string("r\0u\0l\0e\0", 8), "1:1: error: "},
  };
  for (const auto& [script, expected] : cases) {
    EXPECT_THAT(Check(script), HasSubstr("a.txt:" + expected)) << script;
  }
}

std::string NestedCriteria(int levels, std::string_view weight) {
  std::string script = "criterion C0 a 1\n";
  for (int i = 1; i <= levels; ++i) {
    script += Cat("criterion C", i, " { C", i - 1, " C", i - 1, " } weight ",
                  weight, "\n");
  }
  return Cat(script, "rule R { criteria C", levels, "\n}");
}

TEST(ScriptTest, NestedCriteriaAreScoredOnceAndBounded) {
  EXPECT_EQ(Match(NestedCriteria(64, "0.5"), {{"a", 1}}), "1 R");
  EXPECT_THAT(Check(NestedCriteria(10'000, "0.5")),
              HasSubstr("error: criterion 'C65' nests more than 64 deep"));
  EXPECT_THAT(Check(NestedCriteria(9, "60000")),
              AllOf(HasSubstr("error"), HasSubstr("more than a number holds")));
}

// Few keys and values, so that rules often match and tie.
class RandomScripts {
 public:
  explicit RandomScripts(uint64_t seed) : random_(seed) {}

  std::string Script() {
    std::string script = "enumeration E { one 1 zero 0 }\n";
    for (size_t i = 0; i < kCriteria; ++i) {
      const bool nested = i > 0 && random_.Below(8) == 0;
      script += Cat("criterion C", i, " ",
                    nested ? Cat("{", Names(i), " }") : Test(), Options());
    }
    for (size_t i = random_.Below(300); i > 0; --i) {
      script += Cat("rule R", i, " {\ncriteria", Names(kCriteria), "\n");
      if (random_.Below(2) == 0) script += Test() + Options();
      if (random_.Below(30) == 0) script += "forceweight 6\n";
      script += "}\n";
    }
    return script;
  }

  std::vector<NamedValue> Query() {
    std::vector<NamedValue> facts;
    for (size_t i = random_.Below(10); i > 0; --i) {
      facts.push_back({Key(), Pick({"a", "B", "c", "ab", "", "0", "1", "2.0",
                                    "-1", "0.000000", "[E::one]"})});
    }
    return facts;
  }

  // Damages a script as a slip of the hand might.
  std::string Mangle(std::string script) {
    for (size_t i = 1 + random_.Below(6); i > 0; --i) {
      script.replace(random_.Below(script.size()), random_.Below(9),
                     Pick({"", "{", "}", "\"", "\n", " rule ", " response ",
                           " then ", " weight ", "\xE9", " applycontext "}));
    }
    return script;
  }

 private:
  static constexpr size_t kCriteria = 40;

  std::string Pick(const std::vector<std::string>& choices) {
    return choices[random_.Below(choices.size())];
  }
  std::string Key() { return Pick({"concept", "Concept", "p", "q", "r", "s"}); }
  std::string Test() {
    const std::string value =
        random_.Below(2) == 0
            ? Pick({"a", "b", "c", "0", "1", "2"})
            : Pick({"!=a", "!=0", "!=1", ">0", ">=0", "<0", "<=0", ">-1,<2",
                    "a*", "!?", "&2", "~&1", "@/[ab]+", "[E::zero]"});
    return Cat(Key(), " \"", value, "\"");
  }
  std::string Options() {
    const std::string weight =
        Pick({"1", "1", "1", "1", "0", "2", "0.1", "0.0005", "-1"});
    return Cat(" weight ", weight, Pick({" required\n", " required\n", "\n"}));
  }
  std::string Names(size_t below) {
    std::string names;
    for (size_t i = 1 + random_.Below(4); i > 0; --i) {
      names += Cat(" C", random_.Below(below));
    }
    return names;
  }

  Random random_;
};

// Returns how many of the queries had a winner.
int ExpectSameAsScan(const Pack& pack, RandomScripts& random) {
  const ResponseSpec spec = ReadScripts(pack.files(), "a.txt");
  PlainScan scan(spec);
  Matcher matcher(pack);
  int won = 0;
  for (int i = 0; i < 100; ++i) {
    const std::vector<NamedValue> facts = random.Query();
    MatchResult expected = {scan.Run(scan.Prepare(facts))};
    for (const uint32_t rule : scan.winners()) {
      expected.rules.push_back(spec.rules[rule].name.text);
    }
    const MatchResult result = matcher.Match(facts);
    EXPECT_EQ(result.score, expected.score);
    EXPECT_EQ(result.rules, expected.rules);
    won += result.score > 0;
  }
  return won;
}

TEST(IndexTest, AgreesWithAFullScanOnRandomScripts) {
  int won = 0;
  for (uint64_t seed = 0; seed < 300 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomScripts random(seed);
    won += ExpectSameAsScan(*Compile(random.Script()), random);
  }
  EXPECT_GT(won, 15'000);
}

TEST(IndexTest, MangledScriptsAreRefusedOrStillAgreeWithTheScan) {
  int loaded = 0;
  for (uint64_t seed = 0; seed < 300 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomScripts random(seed);
    const LoadedPack result =
        LoadPack({{"pack.yaml", Cat("format: 1\n", kManifest)},
                  {"a.txt", random.Mangle(random.Script())}});
    if (result.pack == nullptr) continue;
    ExpectSameAsScan(*result.pack, random);
    ++loaded;
  }
  EXPECT_THAT(loaded, AllOf(testing::Gt(20), testing::Lt(280)));
}

TEST(ReferenceTest, FiveGamesGiveTheirEnginesAnswers) {
  const auto data = test::ReferencePath("response-rules");
  if (!data) GTEST_SKIP() << test::kNoReference;
  size_t asked = 0;
  for (const ReferenceGame& game : kReferenceGames) {
    SCOPED_TRACE(game.name);
    const auto pack = LoadPackFromDisk(game.Root(*data)).pack;
    ASSERT_NE(pack, nullptr);
    EXPECT_EQ(pack->responses().rule_count(), game.rules);
    Matcher matcher(*pack);
    for (const ReferenceQuery& query : ReadQueries(game, *data)) {
      const MatchResult result = matcher.Match(query.facts);
      std::vector<std::string> rules;
      for (const auto rule : result.rules) rules.push_back(ToLower(rule));
      std::ranges::sort(rules);
      EXPECT_EQ(rules, query.rules) << query.topic;
      EXPECT_EQ(result.score, query.score) << query.topic;
      ++asked;
    }
  }
  EXPECT_EQ(asked, 7000);
}

}  // namespace
}  // namespace wits
