#include <algorithm>
#include <array>
#include <cfenv>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/archive.h"
#include "core/base/clock.h"
#include "core/base/diagnostics.h"
#include "core/base/exact_math.h"
#include "core/base/names.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/base/typed_text.h"
#include "tests/support/statistics.h"

namespace wits {
namespace {

using ::testing::ElementsAre;

TEST(TextTest, QuotedTextIsShortAndOnOneLine) {
  EXPECT_EQ(Quoted("a\nb\x1b"), R"('a\nb\x1b')");
  EXPECT_EQ(Quoted("café"), "'café'");
  EXPECT_LT(Quoted(std::string(10'000, 'a')).size(), 100);
}

TEST(TextTest, PrefixNeverSplitsACharacter) {
  EXPECT_EQ(Prefix("café", 4), "caf");
  EXPECT_EQ(Prefix("café", 5), "café");
}

TEST(TextTest, OtherEncodingsBecomeUtf8) {
  EXPECT_EQ(ToUtf8(""), "");
  EXPECT_EQ(ToUtf8("café"), "café");
  EXPECT_EQ(ToUtf8("caf\xe9"), "café");
  EXPECT_EQ(ToUtf8("\x85", "windows-1252"), "…");
  EXPECT_EQ(ToUtf8("a", "no-such-encoding"), std::nullopt);
}

TEST(TextTest, BytesThatMeanNothingNeverComeOutAsThemselves) {
  EXPECT_EQ(ToUtf8("a\x81z", "windows-1252"), "a?z");
  EXPECT_EQ(ToUtf8("a\xf4\x90\x80\x80z", "utf8"), "a????z");
  EXPECT_EQ(ToUtf8("caf\xe9", "UTF-8"), std::nullopt);
  EXPECT_EQ(ToUtf8("\xed\xa0\x80"), "í\u00a0\u0080");
}

TEST(TextTest, LongTextIsDecodedToItsLastLetter) {
  EXPECT_EQ(ToUtf8(std::string(10'000, '\xe9')).value_or("").size(), 20'000);
  // This code page holds a letter back in case an accent follows.
  EXPECT_EQ(ToUtf8("na", "windows-1258"), "na");
}

TEST(TextTest, AccentsAreComposedInWhicheverOrderTheyCame) {
  EXPECT_EQ(Composed("e\u0302\u0323"), "\u1ec7");
  EXPECT_EQ(Composed("e\u0323\u0302"), "\u1ec7");
  EXPECT_EQ(Composed("\u1112\u1161\u11ab"), "한");
  EXPECT_EQ(Composed(""), "");

  std::string mixed = "#";
  std::string below = "#";
  std::string above;
  for (int i = 0; i < 200'000; ++i) {
    mixed += "\u0302\u0323";
    below += "\u0323";
    above += "\u0302";
  }
  EXPECT_TRUE(Composed(mixed) == below + above);
}

TEST(TextTest, OnlyAWholeFiniteDecimalIsANumber) {
  EXPECT_EQ(ParseNumber("+1.5e2"), 150);
  EXPECT_EQ(ParseNumber("010"), 10);
  for (const char* text : {"", "1x", "0x10", "nan", "inf", "1e999", "+-1"}) {
    EXPECT_EQ(ParseNumber(text), std::nullopt) << text;
  }
}

TEST(TextTest, AWidenedFloatKeepsItsShortestDigits) {
  EXPECT_EQ(Widen(0.1F), 0.1);
  EXPECT_EQ(FormatNumber(2.9F), "2.9");
}

TEST(ClockTest, DurationsAreSecondsUnlessTheyHaveAUnit) {
  EXPECT_EQ(ParseSeconds("1.5"), 1.5);
  EXPECT_EQ(ParseSeconds("2s"), 2);
  EXPECT_EQ(ParseSeconds("500ms"), 0.5);
  EXPECT_EQ(ParseSeconds("2m"), std::nullopt);
}

TEST(ClockTest, RoundingDoesNotPutADeadlineOffByATick) {
  EXPECT_TRUE(Clock{.now = 0.3}.Reached(0.1 + 0.2));
  EXPECT_FALSE(Clock{.now = 0.3}.Reached(0.301));
}

TEST(NamesTest, CaseIsIgnoredAndTheFirstSpellingKept) {
  NameTable names;
  const uint32_t index = names.Intern("Health");
  EXPECT_EQ(names.Intern("HEALTH"), index);
  EXPECT_EQ(names[names.Find("health")], "Health");
  EXPECT_EQ(names.Find("ammo"), kNoIndex);
}

TEST(NamesTest, OnlyANearNameIsSuggested) {
  const std::vector<std::string> names = {"wealthy", "health", "x"};
  EXPECT_EQ(DidYouMean("haelth", names), "; did you mean 'health'?");
  EXPECT_EQ(DidYouMean("ammo", names), "");
  EXPECT_EQ(DidYouMean("y", names), "");
}

TEST(DiagnosticsTest, MistakesAreListedInFileOrderWithoutRepeats) {
  Diagnostics diagnostics;
  diagnostics.Error({"b.yaml", 1, 1}, "third");
  diagnostics.Error({"a.yaml", 10, 2}, "second");
  diagnostics.Warning({"a.yaml", 9, 3}, "first");
  diagnostics.Error({"b.yaml", 1, 1}, "third");
  std::vector<std::string> lines;
  for (const Diagnostic& one : diagnostics.all())
    lines.push_back(one.ToString());
  EXPECT_THAT(lines, ElementsAre("a.yaml:9:3: warning: first",
                                 "a.yaml:10:2: error: second",
                                 "b.yaml:1:1: error: third"));
}

TEST(ArchiveTest, ValuesComeBackAndEveryCutIsNoticed) {
  const std::vector<Value> values = {
      {}, true, 0.1, std::string("a\0b", 3), std::vector<EntityId>{1, ~0ULL}};
  ArchiveWriter writer;
  for (const Value& value : values) writer.PutValue(value);
  const std::string bytes = std::move(writer).Finish();

  for (size_t size = 0; size <= bytes.size(); ++size) {
    ArchiveReader reader(std::string_view(bytes).substr(0, size));
    std::vector<Value> read(values.size());
    for (Value& value : read) value = reader.GetValue();
    EXPECT_EQ(reader.ok(), size == bytes.size());
    EXPECT_TRUE(!reader.ok() || read == values);
  }
}

TEST(ArchiveTest, ShortFormsComeBackAndEveryCutIsNoticed) {
  const std::vector<EntityId> ids = {5, 6, 3, 0, ~0ULL, 1ULL << 63, 127, 128};
  const std::string long_name(100, 'n');
  const std::vector<std::string> names = {"a", "",        "A", long_name, "a",
                                          "",  long_name, "b", "A"};
  ArchiveWriter writer;
  for (const EntityId id : ids) writer.PutId(id);
  // All from one address, which must not be taken for one name.
  std::string buffer = long_name;
  for (const std::string& name : names) writer.PutName(buffer.assign(name));
  writer.PutEntities(ids);
  writer.PutEntity(~0ULL);
  writer.PutSymbol("b");
  const std::string bytes = std::move(writer).Finish();

  for (size_t size = 0; size <= bytes.size(); ++size) {
    ArchiveReader reader(std::string_view(bytes).substr(0, size));
    bool same = true;
    for (const EntityId id : ids) same &= reader.GetId() == id;
    for (const std::string& name : names) same &= reader.GetName() == name;
    same &= reader.GetValue() == Value(ids);
    same &= reader.GetValue() == Value("18446744073709551615");
    same &= reader.GetValue() == Value("b");
    EXPECT_EQ(reader.ok(), size == bytes.size());
    EXPECT_EQ(same, reader.ok());
  }
}

// Text is read eight bytes at a time, so each length and place is a case.
TEST(TextTest, OneByteAnywhereMakesTheDifference) {
  for (size_t size = 1; size <= 26; ++size) {
    const std::string plain(size, 'k');
    EXPECT_TRUE(IsAscii(plain));
    for (size_t at = 0; at < size; ++at) {
      const auto with = [&](char c) {
        return std::string(plain).replace(at, 1, 1, c);
      };
      EXPECT_TRUE(EqualsIgnoringCase(plain, with('K')));
      EXPECT_EQ(HashOfName()(plain), HashOfName()(with('K')));
      EXPECT_FALSE(EqualsIgnoringCase(plain, with('j')));
      EXPECT_FALSE(EqualsIgnoringCase(with('['), with('{')));
      EXPECT_FALSE(EqualsIgnoringCase(with('\xC9'), with('\xE9')));
      EXPECT_FALSE(IsAscii(with('\xE9')));
    }
  }
}

TEST(NamesTest, TableNumbersNamesAsAMapOfTheirLowerCaseWould) {
  constexpr std::string_view kBytes = "aAbB@`";
  Random random(1);
  NameTable table;
  std::map<std::string, uint32_t> model;
  for (int i = 0; i < 20'000; ++i) {
    std::string name(random.Below(2) * 7, 'x');
    for (size_t n = random.Below(7); n > 0; --n)
      name += kBytes[random.Below(kBytes.size())];
    const auto [known, added] = model.emplace(ToLower(name), model.size());
    ASSERT_EQ(table.Find(name), added ? kNoIndex : known->second) << name;
    ASSERT_EQ(table.Intern(name), known->second) << name;
  }
}

TEST(ExactMathTest, AgreesWithTheCLibrary) {
  for (int step = -2000; step <= 2000; ++step) {
    const double x = step * 0.037;
    EXPECT_NEAR(ExactExp(x) / std::exp(x), 1, 1e-12) << x;
    EXPECT_NEAR(ExactLog(std::exp(x)), x, 1e-11) << x;
  }
  EXPECT_NEAR(ExactExp(-1e300), 0, 1e-300);
}

TEST(ExactMathTest, TheHostsRoundingIsSetAsideAndPutBack) {
  volatile float one = 1;
  volatile float tiny = 1e-10F;
  std::fesetround(FE_UPWARD);
  volatile float inside = 0;
  {
    const FixedFloatMode mode;
    inside = one + tiny;
  }
  const volatile float after = one + tiny;
  std::fesetround(FE_TONEAREST);
  EXPECT_TRUE(inside == 1);
  EXPECT_TRUE(after > 1);
}

TEST(RandomTest, DrawsFollowTheirWeightsAcrossNeighbouringKeys) {
  constexpr std::array kWeights = {0.0, 1.0, 0.0, 3.0, 0.0};
  test::Tally tally;
  for (uint64_t key = 0; key < 20'000; ++key) {
    ++tally[Cat(
        Random(key).Weighted(5, [&](size_t i) { return kWeights[i]; }))];
  }
  EXPECT_TRUE(test::FollowsWeights(tally, {{"1", 1}, {"3", 3}}));
  EXPECT_EQ(Random(1).Weighted(3, [](size_t) { return 0.0; }), 3);
}

}  // namespace
}  // namespace wits
