#include <memory>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/random.h"
#include "core/pack/yaml_reader.h"
#include "server/scenarios/reader.h"
#include "server/scenarios/recorder.h"
#include "server/scenarios/runner.h"
#include "server/scenarios/yaml_text.h"

namespace wits {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

std::shared_ptr<const Pack> GuardPack(const std::string& brave_above = "50") {
  return LoadPack(FileMap{{"pack.yaml", R"(format: 1
world: {alarm: bool}
facts:
  health: {range: [0, 100]}
  enemy: entity
  friends: entities
  mood: symbol
  warned: {type: bool, memory: true}
behaviors:
  attack: {targets: enemy, when: world.alarm and health > )" +
                                            brave_above + R"(}
  idle: {weight: 0.1}
archetypes: {player: {}, guard: {behaviors: [attack, idle]}}
rules:
  again: {concept: hit, when: [warned, event.by.health > 0], lines: Again!}
)"}}).pack;
}

Situation Ambush() {
  const Tick first{
      .world = {{"alarm", true}},
      .entities = {{.id = 7,
                    .archetype = "guard",
                    .group = "gate: 1",
                    .facts = {{"health", 60.25},
                              {"enemy", 40.0},
                              {"friends", std::vector<EntityId>{7, 40}},
                              {"mood", std::string("true")}}},
                   {.id = 40,
                    .archetype = "player",
                    .facts = {{"health", 1.0}}}},
      .contexts = {{.id = 7, .name = "warned", .value = true}}};
  const Tick last{
      .events = {
          {.id = 7, .name = "hit", .facts = {{"by", std::string("40")}}}}};
  return {.name = "an \"ambush\" #1",
          .seed = UINT64_MAX,
          .steps = {{first, 1}, {}, {last}},
          .watched = {7}};
}

std::vector<std::string> FailuresOf(const std::string& text,
                                    const std::shared_ptr<const Pack>& pack) {
  const FileMap files = {{"tests/a.yaml", text}};
  Diagnostics diagnostics;
  const std::vector<Scenario> scenarios =
      ReadScenarios(files, *pack, diagnostics);
  EXPECT_THAT(diagnostics.all(), IsEmpty());
  EXPECT_THAT(scenarios, SizeIs(1));
  std::vector<std::string> messages;
  for (const Failure& failure : RunScenario(pack, scenarios.at(0), nullptr))
    messages.push_back(failure.message);
  return messages;
}

TEST(ScenarioRecorderTest, ARecordedScenarioPassesUntilAnEditChangesTheChoice) {
  const absl::StatusOr<std::string> text =
      RecordScenario(GuardPack(), Ambush());
  ASSERT_TRUE(text.ok()) << text.status();
  EXPECT_THAT(*text, HasSubstr("{who: 7, job: attack, target: 40}"));
  EXPECT_THAT(*text, HasSubstr("{who: 7, rule: again}"));
  EXPECT_THAT(FailuresOf(*text, GuardPack()), IsEmpty());
  EXPECT_THAT(FailuresOf(*text, GuardPack("70")), SizeIs(1));
}

TEST(ScenarioRecorderTest, WhatIsSaidBeforeTheLastStepIsExpectedToo) {
  const auto town = [](const std::string& effects) {
    return LoadPack(FileMap{{"pack.yaml", R"(format: 1
behaviors: {cry: {max_time: 9s)" + effects + R"(}}
archetypes: {crier: {behaviors: [cry]}}
rules: {oyez: {concept: news, lines: Oyez!}}
)"}}).pack;
  };
  const Tick first{.entities = {{.id = 1, .archetype = "crier"}}};
  const absl::StatusOr<std::string> text = RecordScenario(
      town(", start: {say: news}"),
      {.name = "news", .steps = {{first, 3}, {}}, .watched = {1}});
  ASSERT_TRUE(text.ok()) << text.status();
  EXPECT_THAT(FailuresOf(*text, town("")), SizeIs(1));
}

TEST(ScenarioRecorderTest, NamesStandInForIdsEverywhere) {
  Situation situation = Ambush();
  situation.entity_names = {{7, "ada"}, {40, "the thief"}};
  const absl::StatusOr<std::string> text =
      RecordScenario(GuardPack(), situation);
  ASSERT_TRUE(text.ok()) << text.status();
  EXPECT_THAT(*text, HasSubstr("enemy: the thief, friends: [ada, the thief]"));
  EXPECT_THAT(*text, HasSubstr("{who: ada, job: attack, target: the thief}"));
  EXPECT_THAT(*text, HasSubstr("{who: ada, rule: again}"));
}

TEST(ScenarioRecorderTest, ThreeWholeNumbersAreAPositionWhereOneIsWanted) {
  const auto pack = LoadPack(FileMap{{"pack.yaml", R"(format: 1
facts: {home: position, friends: entities}
brains: {cook: {states: {walk: {job: walk, target: home}}}}
archetypes: {cook: {brain: cook}}
)"}}).pack;
  const Value ones = std::vector<EntityId>{1, 1, 1};
  const Tick tick{.entities = {{.id = 1,
                                .archetype = "cook",
                                .facts = {{"home", ones}, {"friends", ones}}}}};
  const absl::StatusOr<std::string> text =
      RecordScenario(pack, {.name = "a",
                            .steps = {{tick}},
                            .watched = {1},
                            .entity_names = {{1, "ada"}}});
  ASSERT_TRUE(text.ok()) << text.status();
  EXPECT_THAT(*text, HasSubstr("home: [1, 1, 1], friends: [ada, ada, ada]"));
  EXPECT_THAT(*text, HasSubstr("job: walk, at: [1, 1, 1]"));
}

TEST(ScenarioRecorderTest, ASituationThatCannotPassIsRefusedWithTheReason) {
  const auto refusal = [](const Situation& situation) {
    return RecordScenario(GuardPack(), situation).status().ToString();
  };
  Situation situation = Ambush();
  situation.steps[0].tick.world = {{"alarum", true}};
  EXPECT_THAT(refusal(situation), HasSubstr("did you mean 'alarm'?"));
  situation = Ambush();
  situation.steps[1].tick.removed = {7};
  EXPECT_THAT(refusal(situation), HasSubstr("is for an unknown entity"));
  EXPECT_THAT(refusal({.name = "empty"}), HasSubstr("needs a step"));
  EXPECT_THAT(refusal({}), HasSubstr("must be a name"));
}

TEST(YamlTextTest, AnyTextReadsBackAsItself) {
  const std::vector<std::string> pieces = {
      "a", "true", "null", "1",  "2s",   " ", ":",     "#", ",",
      "[", "}",    "'",    "\"", "\\",   "!", "?",     "-", "<",
      "=", "(",    "\n",   "\t", "\x1B", "é", "\u2028"};
  Random random(1);
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (size_t n = 1 + random.Below(5); n > 0; --n)
      text += pieces[random.Below(pieces.size())];
    const std::string scalar = YamlText(text);
    const std::string yaml =
        Cat("a: ", scalar, "\nb: {", scalar, ": [", scalar, "]}\n");
    Diagnostics diagnostics;
    YamlReader reader(diagnostics);
    const YamlNode tree = ParseYaml("f", yaml, diagnostics);
    if (text == "<<") continue;  // As a key it merges, even in quotes.
    ASSERT_THAT(diagnostics.all(), IsEmpty()) << yaml;
    const YamlNode& list = tree.children[1].children[0];
    ASSERT_EQ(list.key.text, text) << yaml;
    ASSERT_EQ(reader.Scalar(tree.children[0])->value, Value(text)) << yaml;
    ASSERT_EQ(reader.Scalar(list.children[0])->value, Value(text)) << yaml;
  }
}

}  // namespace
}  // namespace wits
