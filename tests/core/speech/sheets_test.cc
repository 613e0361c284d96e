#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "tests/support/game.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr std::string_view kYaml = R"(
sheets: [a.csv, b.csv]
speech: {line_time: 0}
facts: {ammo: number, weapon: symbol, asked: {type: bool, memory: true}}
)";

Files Sheets(std::string a, std::string b = "key,text:fr\n") {
  return {{"a.csv", std::move(a)}, {"b.csv", std::move(b)}};
}

std::vector<Line> Play(const Files& sheets, int times = 1,
                       std::string_view language = "") {
  Game game(MakePack(kYaml, sheets));
  game.session().SetLanguage(language);
  game.Add(1, "", {{"weapon", "bow"}});
  std::vector<Line> lines;
  for (int i = 0; i < times; ++i) {
    for (const Line& line : game.Raise(1, "c").Step(10).lines)
      lines.push_back(line);
  }
  return lines;
}

std::string Utf16(std::string_view latin1) {
  std::string wide = "\xFF\xFE";
  for (const char c : latin1) wide += {c, '\0'};
  return wide;
}

TEST(SheetTest, ReadsAlikeHoweverItWasSaved) {
  const Line clean = Play(Sheets("key,concept,when,text,seconds\nk,c,ammo == "
                                 "0,\"Déjà, \"\"vu\"\"\n{weapon}\",1.5\n"))
                         .at(0);
  EXPECT_EQ(clean.text, "Déjà, \"vu\"\nbow");
  EXPECT_EQ(clean.seconds, 1.5);
  for (const std::string& saved : {
           std::string("\xEF\xBB\xBF"
                       "key;concept;when;text;seconds\r\nk;c;ammo == 0;\"Déjà, "
                       "\"\"vu\"\"\r\n{weapon}\";1,5"),
           Utf16("key\tconcept\twhen\ttext\tseconds\r\nk\tc\tammo == "
                 "0\t\"D\xE9j\xE0, \"\"vu\"\"\n{weapon}\"\t1,5\r\n"),
           std::string(
               "sep=;\nBarks, act 1;;\n;;\n Text "
               ";Actor;SECONDS;When;Concept;Key;\n\n\"D\xE9j\xE0, "
               "\"\"vu\"\"\n{weapon}\";Al;1,5s; ammo == 0 ;c;k;\n;Al;;;;;\n"),
           std::string(
               "key,concept,when,text,seconds\nACT ONE\nk,c,ammo == 0,\"Déjà, "
               "\"\"vu\"\"\n{weapon}\",\"1,500\"\nkey,concept,when,text,"
               "seconds\n"),
       }) {
    EXPECT_EQ(Check(kYaml, Sheets(saved)), "") << saved;
    EXPECT_EQ(Play(Sheets(saved)).at(0), clean) << saved;
  }
  EXPECT_EQ(Play(Sheets("concept\ttext\nc\tIt\x92s \"on\"\n")).at(0).text,
            "It’s \"on\"");
}

TEST(SheetTest, RowsOfOneRuleOrOfOneConceptAndConditionAreOneRule) {
  const std::vector<Line> lines =
      Play(Sheets("concept,when,text,sequential\nc,ammo == "
                  "0,a,yes\nc,,never\nc,AMMO==0,b,TRUE\n",
                  "text,concept,when\nd,c,ammo == 0"),
           3);
  EXPECT_EQ(lines.at(0).text + lines.at(1).text + lines.at(2).text, "abd");
  EXPECT_THAT(lines[0].rule, StartsWith("c_"));
  EXPECT_THAT(lines[0].key, StartsWith(lines[0].rule));
  const std::vector<Line> named =
      Play(Sheets("rule,concept,text,norepeat\nr,c,a,\nr,,b,x\n"), 5);
  EXPECT_EQ(named.size(), 2);
  EXPECT_EQ(named.at(1).rule, "r");
}

TEST(SheetTest, ACellMayHoldAListOrAMap) {
  const std::vector<Line> lines =
      Play(Sheets("concept,when,text,remember,cooldown,then\n"
                  "c,\"[ammo == 0, not asked]\",first,asked: true,world: "
                  "1s,\"who: self, lines: reply\"\n"),
           3);
  ASSERT_EQ(lines.size(), 2);
  EXPECT_EQ(lines[1].text, "reply");
}

TEST(SheetTest, AMistakeNamesItsRowColumnAndCause) {
  for (const auto& [sheet, message] : {
           std::pair("concept,text,seconds\nc,\"a\nb\"\n\nc,b,soon\n",
                     "a.csv:4:3: error: 'seconds' must be a time"),
           std::pair("concept,text,when\nc,a,amo > 1\n",
                     "a.csv:2:3: error: unknown name 'amo'"),
           std::pair("concept,text\nc,Hold still, friend\n",
                     "a.csv:2:3: error: 'friend' is past the last column"),
           std::pair("concept,text\nc,\"open\nc,b\n",
                     "a.csv:2:2: error: this cell starts with a quote"),
           std::pair("concept,text\nc,\"open\nc,\"b\"\n",
                     "a.csv:2:2: error: this cell starts with a quote"),
           std::pair("concept,text\nc,\n",
                     "a.csv:2:2: error: this row needs a 'text'"),
           std::pair("concept,text\n,a\n",
                     "a.csv:2:1: error: this row needs a 'concept'"),
           std::pair(
               "concept,text,Text\n",
               "a.csv:1:3: error: 'text' is already the name of column 2"),
           std::pair(
               "rule,concept,text\nr,c,a\nr,d,b\n",
               "a.csv:3:2: error: this row has another 'concept' than a.csv:2"),
           std::pair(
               "key,concept,text\nk,c,a\nk,c,b\n",
               "a.csv:3:1: error: the key 'k' is already used at a.csv:2"),
           std::pair("concept,text,weight\nc,a,\"1,000\"\n",
                     "a.csv:2:3: error: 'weight' must be a number"),
           std::pair("concept,text,then\nc,a,who: [\n",
                     "a.csv:2:3: error: in this cell"),
           std::pair("line,words\nc,a\n",
                     "a.csv:1:1: error: no row names the columns"),
           std::pair("concept,text,wen\nc,a,b\n",
                     "a.csv:1:3: warning: the column 'wen' is not read; did "
                     "you mean 'when'?"),
           std::pair("concept,text,text_fr\n",
                     "a.csv:1:3: warning: the column 'text_fr' is not read; "
                     "did you mean 'text:fr'?"),
           std::pair("concept,text\nc,#NAME?\n",
                     "a.csv:2:2: warning: this cell holds '#NAME?'"),
       }) {
    EXPECT_THAT(Check(kYaml, Sheets(sheet)), HasSubstr(message));
  }
}

constexpr const char* kTwoLines =
    "key,concept,text,text:de\nk,c,My {weapon}!,Mein {weapon}!\nother,d,Get "
    "down,\n";

TEST(SheetTest, ARowWithAKeyAndNoConceptOnlyTranslates) {
  const Files sheets = Sheets(
      kTwoLines,
      "key,text,text:fr,audio:fr\nK,My {weapon}!,'-Mon {weapon} !,fr.ogg\n");
  EXPECT_EQ(Check(kYaml, sheets), "");
  EXPECT_EQ(Play(sheets, 1, "de").at(0).text, "Mein bow!");
  const Line line = Play(sheets, 1, "fr-CA").at(0);
  EXPECT_EQ(line.text, "-Mon bow !");
  EXPECT_EQ(line.audio, "fr.ogg");
}

TEST(SheetTest, ATranslationThatNoLongerFitsIsReported) {
  for (const auto& [rows, message] : {
           std::pair("gone,Get down!,Baisse-toi",
                     "b.csv:2:1: warning: no line has the key 'gone'"),
           std::pair("gone,Get down!,Baisse-toi",
                     "the nearest is 'other', 'Get down'"),
           std::pair("k,My {weapon}!,Mon {arme}",
                     "b.csv:2:3: warning: the fr text of 'k' has other braces"),
           std::pair("k,A {weapon}!,Un {weapon}",
                     "b.csv:2:2: warning: the text of 'k' is no longer 'A "
                     "{weapon}!'"),
           std::pair("other,,a\nother,,b",
                     "b.csv:3:3: error: the fr text of 'other' is already "
                     "given at b.csv:2"),
       }) {
    EXPECT_THAT(
        Check(kYaml, Sheets(kTwoLines, Cat("key,text,text:fr\n", rows))),
        HasSubstr(message));
  }
}

}  // namespace
}  // namespace wits::test
