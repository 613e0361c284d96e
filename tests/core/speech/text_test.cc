#include <set>
#include <string>
#include <string_view>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "tests/core/speech/talk.h"

namespace wits::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;

constexpr std::string_view kFacts = R"(
world: {day: number}
facts: {name: symbol, weapon: {values: [rifle, '{ammo}']}, ammo: number, pal: entity, foes: entities}
)";

std::string Saying(std::string_view lines) {
  return Cat(kFacts, "rules:\n  r:\n    concept: c\n    lines: ", lines, "\n");
}

std::set<std::string> KeysOf(const std::string& script,
                             const std::string& yaml) {
  Talk talk(script, yaml);
  std::set<std::string> keys;
  for (int i = 0; i < 12; ++i) {
    for (const Line& line : talk.Raise(1, "c").Step().lines)
      keys.insert(line.key);
  }
  return keys;
}

TEST(KeyTest, TheDefaultIsTheRuleOrGroupAndAHashOfTheText) {
  EXPECT_THAT(KeysOf("", Saying("[a, {text: b, key: own}]")),
              ElementsAre("own", MatchesRegex("r_[0-9a-f]{8}")));
  EXPECT_THAT(KeysOf(NamedRule("Hi", "c", "print a\nprint a"), ""),
              ElementsAre(MatchesRegex("Hi_[0-9a-f]{8}"),
                          MatchesRegex("Hi_[0-9a-f]{8}_2")));
}

TEST(KeyTest, AddingOrMovingLinesChangesNone) {
  const std::string a = "{text: a, then: {who: self, lines: x}}";
  const std::string b = "{text: b, then: {who: self, lines: y}}";
  const std::set<std::string> before =
      KeysOf("", Saying(Cat("[", a, ", ", b, "]")));
  EXPECT_EQ(before.size(), 4);
  EXPECT_THAT(KeysOf("", Saying(Cat("[c, ", b, ", ", a, "]"))),
              testing::IsSupersetOf(before));
}

TEST(KeyTest, WritingOneTwiceIsAnError) {
  EXPECT_THAT(Check(Saying("[{text: a, key: k}, {text: b, key: K}]")),
              HasSubstr("error: the key 'K' is already used at"));
}

TEST(NamesInTextTest, AreFilledInAndGivenAsArgs) {
  Talk talk(
      "",
      Saying(
          R"("{weapon}, {ammo / 3}, {ammo}, {pal}, {event.victim.name}, {event.n}, {world.day}")"));
  talk.Add(2, "npc", {{"name", "Zoë"}}).SetWorld({{"day", -0.001}});
  talk.Set(1, {{"weapon", "RiFle"}, {"ammo", 20}, {"pal", 2}});
  talk.Step();
  talk.Reload();
  EXPECT_EQ(talk.Ask("c", {{"victim", 2}, {"n", 1.5}}),
            "RiFle, 6.67, 20, Zoë, Zoë, 1.5, 0");
  EXPECT_THAT(talk.decisions().lines[0].args,
              ElementsAre(Fact("ammo", "20"), Fact("ammo / 3", "6.67"),
                          Fact("event.n", "1.5"),
                          Fact("event.victim.name", "Zoë"), Fact("pal", "Zoë"),
                          Fact("weapon", "RiFle"), Fact("world.day", "0")));
}

TEST(NamesInTextTest, AnEntityNeedsNoDeclaredName) {
  Talk talk("",
            R"(rules: {r: {concept: c, lines: "{event.victim.name} {self}"}})");
  talk.Set(1, {{"name", "Al"}}).Add(2, "npc", {{"name", "Bo"}});
  EXPECT_EQ(talk.Ask("c", {{"victim", 2}}), "Bo Al");
}

TEST(NamesInTextTest, OtherBracesStayAndNothingIsExpandedTwice) {
  Talk talk(
      "",
      Saying(
          R"("{0} {} {color=red} {player} {{ammo}} {weapon} {foes} {ammo +} { {ammo")"));
  talk.Set(1, {{"weapon", "{ammo}"}});
  EXPECT_EQ(
      talk.Ask("c"),
      "{0} {} {color=red} {player} {ammo} {ammo} {foes} {ammo +} { {ammo");
}

TEST(NamesInTextTest, BracesThatWereMeantToBeFilledAreAWarning) {
  EXPECT_THAT(
      Check(Saying(R"("{wepon}")")),
      HasSubstr("warning: '{wepon}' stays as written; did you mean 'weapon'?"));
  EXPECT_THAT(Check(Saying(R"("{day}")")),
              HasSubstr("did you mean 'world.day'?"));
  EXPECT_THAT(Check(Saying(R"("{pal.nam}")")),
              HasSubstr("warning: '{pal.nam}' stays as written: unknown fact"));
  EXPECT_EQ(Check(Saying(R"("{0} {player} {/b} {0:N2}")")), "");
}

TEST(NamesInTextTest, AScriptsTextIsLeftAlone) {
  Talk talk(Rule("c", "print \"{ammo} {{ammo}}\""), kFacts);
  EXPECT_EQ(talk.Ask("c"), "{ammo} {{ammo}}");
}

TEST(NamesInTextTest, ALineWithAnUnknownValueIsPassedOver) {
  for (const char* order :
       {"", "    sequential: true", "    permitrepeats: true"}) {
    Talk talk("", Saying(R"(["{pal}", a, "{weapon}", "{event.n}"])") + order);
    EXPECT_EQ(talk.Repeat("c", 5), "aaaaa");
  }
}

TEST(NamesInTextTest, ARuleWithNoOtherLineLetsTheNextBestAnswer) {
  Talk talk("", Saying(R"("{event.n}")") +
                    "  plain: {concept: c, bonus: -1, lines: a}");
  EXPECT_EQ(talk.Ask("c"), "a");
  EXPECT_EQ(talk.Ask("c", {{"n", 2}}), "2");
}

TEST(NamesInTextTest, AFollowUpHandsOnAnEntity) {
  Talk talk(
      "",
      Saying("a") +
          R"(    then: {who: self, facts: {about: {is: pal}}, lines: "{event.about}!"})");
  talk.Add(2, "npc", {{"name", "Bo"}}).Set(1, {{"pal", 2}});
  talk.Ask("c");
  EXPECT_EQ(talk.Hear(), "1 Bo!");
}

TEST(LanguageTest, FallsBackFromARegionToItsLanguageAndTheOriginal) {
  const std::string yaml = Saying(
      R"({text: "{ammo} left", audio: a.ogg, "text:pt": "faltam {ammo}", "audio:pt-BR": br.ogg, "text:fr": "{pal}"})");
  for (const auto& [language, text, audio] :
       {std::tuple("", "0 left", "a.ogg"),
        std::tuple("pt", "faltam 0", "a.ogg"),
        std::tuple("PT_br", "faltam 0", "br.ogg"),
        std::tuple("de", "0 left", "a.ogg"),
        std::tuple("fr", "0 left", "a.ogg")}) {
    Talk talk("", yaml);
    talk.session().SetLanguage(language);
    EXPECT_EQ(talk.Ask("c"), text);
    EXPECT_EQ(talk.decisions().lines[0].audio, audio);
  }
}

TEST(LanguageTest, ChangesNoDecisionAndIsNotSaved) {
  const std::string yaml = Cat(
      kUnstatedLineTime,
      Saying(
          R"({text: "{name}", "text:fr": "Bonjour à tous, je suis {name} !"})"));
  Talk original("", yaml);
  Talk french("", yaml);
  french.session().SetLanguage("fr");
  for (Talk* talk : {&original, &french}) {
    talk->Set(1, {{"name", std::string(100, 'n')}});
    talk->Ask("c");
    EXPECT_EQ(talk->Ask("c", {}, 1, 1.3), "-");
    EXPECT_NE(talk->Ask("c", {}, 1, 0.1), "-");
  }
  EXPECT_EQ(original.session().Save(), french.session().Save());
}

}  // namespace
}  // namespace wits::test
