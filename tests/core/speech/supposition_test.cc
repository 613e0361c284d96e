#include "core/session/supposition.h"

#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/session/matcher.h"
#include "tests/core/speech/talk.h"

namespace wits::test {
namespace {

constexpr std::string_view kFacts = R"(
scripts: a.txt
world: {alarm: bool, tense: {is: world.alarm}}
facts:
  health: {default: 100, range: [0, 100]}
  hurt: {is: health < 50}
  armour: {constant: true, default: 1}
  asked: {type: bool, memory: true}
  heat: {per_second: 1}
  enemy: entity
archetypes: {guard: {}, knight: {set: {armour: 5}}}
)";

// Whether a rule with that `when`, or those criteria, wins with `given`.
bool Wins(const std::string& when, const std::string& criteria,
          const Facts& given) {
  const auto pack = MakePack(
      Cat(kFacts,
          when.empty()
              ? ""
              : Cat("rules: {r: {concept: hi, lines: a, when: ", when, "}}")),
      {{"a.txt", criteria.empty() ? "" : Rule("hi", "print a", criteria)}});
  std::vector<NamedValue> facts(given.begin(), given.end());
  facts.push_back({"concept", "hi"});
  const bool wins = !Matcher(*pack).Match(facts).rules.empty();
  EXPECT_EQ(MatchSupposing(*pack, facts).rules.empty(), !wins);
  EXPECT_EQ(ExplainSupposing(*pack, facts).explanation.lines.empty(), !wins);
  return wins;
}

TEST(SuppositionTest, ConditionsSeeEveryKindOfFactThatIsGiven) {
  const std::vector<std::pair<std::string, Fact>> cases = {
      {"health < 50", {"health", 10}},
      {"health < 50", {"Health", "10"}},
      {"health == 0", {"health", -5}},
      {"hurt", {"health", 10}},
      {"hurt and health == 100", {"hurt", true}},
      {"armour == 3", {"armour", 3}},
      {"armour == 5", {"archetype", "knight"}},
      {"asked", {"asked", 1}},
      {"heat > 8", {"heat", 9}},
      {"exists(enemy)", {"enemy", 7}},
      {"exists(enemy)", {"enemy", "zombie"}},
      {"world.tense", {"world.alarm", true}},
      {"world.tense", {"worldalarm", true}},
      {"world.tense", {"alarm", true}},
      {"world.tense and not world.alarm", {"world.tense", true}},
      {"event.damage > 3", {"damage", 4}},
      {"event.health == 4", {"event.health", 4}},
      {"exists(event.from)", {"from", 2}},
  };
  for (const auto& [when, fact] : cases) {
    EXPECT_TRUE(Wins(when, "", {fact})) << when << " with " << fact.name;
    EXPECT_FALSE(Wins(when, "", {})) << when;
  }
}

TEST(SuppositionTest, CriteriaSeeDefaultsAndDerivedFacts) {
  EXPECT_TRUE(Wins("", "health 100 required", {}));
  EXPECT_TRUE(Wins("", "hurt 1 required", {{"health", 10}}));
  EXPECT_TRUE(Wins("", "worldtense 1 required", {{"alarm", true}}));
  EXPECT_TRUE(Wins("", "worldmap dock required", {{"world.map", "dock"}}));
  EXPECT_TRUE(Wins("", "enemy zombie required", {{"enemy", "zombie"}}));
}

TEST(SuppositionTest, NoRandomnumIsDrawn) {
  const std::string criteria = "alive 1 required\nrandomnum \">0\" required";
  EXPECT_FALSE(Wins("", criteria, {}));
  EXPECT_TRUE(Wins("", criteria, {{"randomnum", 5}}));
}

}  // namespace
}  // namespace wits::test
