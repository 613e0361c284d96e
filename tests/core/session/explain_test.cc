// Explanations, held against what sessions really decide.

#include <algorithm>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "core/pack/pack.h"
#include "core/session/movable_session.h"
#include "tests/core/session/random_match.h"
#include "tests/core/session/random_pack.h"
#include "tests/support/game.h"

namespace wits::test {
namespace {

using testing::HasSubstr;

MovableSession Open(const std::shared_ptr<const Pack>& pack, uint64_t seed) {
  return *MovableSession::Open(pack, {.seed = seed}, {});
}

std::string OptionOf(const Session& session, EntityId id) {
  const std::vector<EntitySummary> everyone = session.View();
  const auto found = std::ranges::find(everyone, id, &EntitySummary::id);
  return found == everyone.end() ? "" : found->option;
}

EntityId SomeEntity(const RandomMatch& match, size_t turn) {
  const auto& entities = match.entities();
  if (entities.empty()) return 1;
  return std::next(entities.begin(), static_cast<int>(turn % entities.size()))
      ->first;
}

TEST(ExplainTest, ExplainingEveryTickChangesNothingAndNamesTheRunningOption) {
  int chosen = 0;
  for (uint64_t seed = 1; seed <= 40; ++seed) {
    SCOPED_TRACE(Cat("seed ", seed));
    const auto pack = MakePack(WriteRandomPack(seed).yaml);
    MovableSession plain = Open(pack, seed);
    MovableSession explained = Open(pack, seed);
    RandomMatch match(seed);
    for (size_t turn = 0; turn < 80; ++turn) {
      const Tick tick = match.NextTick();
      const EntityId id = SomeEntity(match, turn);
      Decisions expected;
      Decisions actual;
      Explanation explanation;
      ASSERT_TRUE(plain.Step(tick, expected).ok());
      ASSERT_TRUE(explained.Step(tick, actual, id, &explanation).ok());
      ASSERT_EQ(actual, expected);
      match.Obey(expected);

      const bool chose =
          !explanation.options.empty() && explanation.options[0].chosen;
      ASSERT_EQ(chose ? explanation.options[0].name : "",
                OptionOf(plain.session(), id));
      chosen += chose ? 1 : 0;
    }
    ASSERT_EQ(explained.session().Save(), plain.session().Save());
  }
  EXPECT_GT(chosen, 200);
}

// Plays the saved tick as a game would that had sent the change by name.
std::string OptionAfter(const FactValue& change, SavedTick saved, EntityId id) {
  if (change.id == 0) {
    saved.tick.world.push_back({change.name, change.value});
  } else {
    saved.tick.entities.push_back(
        {.id = change.id, .facts = {{change.name, change.value}}});
  }
  absl::StatusOr<Session> session = Session::Load(saved.pack, saved.checkpoint);
  Decisions decisions;
  EXPECT_TRUE(session->Step(saved.tick, decisions).ok());
  return OptionOf(*session, id);
}

TEST(ExplainTest, EverySuggestedChangeLetsTheOptionWin) {
  int suggestions = 0;
  for (uint64_t seed = 1; seed <= 16; ++seed) {
    const auto pack = MakePack(WriteRandomPack(seed).yaml);
    const auto options = pack->npcs().options.names().names();
    MovableSession session = Open(pack, seed);
    RandomMatch match(seed);
    for (size_t turn = 0; turn < 40; ++turn) {
      const Tick tick = match.NextTick();
      const SavedTick saved = session.SaveTick(tick);
      Decisions decisions;
      ASSERT_TRUE(session.Step(tick, decisions).ok());
      match.Obey(decisions);

      const Inquiry inquiry{SomeEntity(match, turn),
                            options[turn % options.size()]};
      SCOPED_TRACE(Cat("seed ", seed, ", tick ", turn, ", ", inquiry.about));
      const absl::StatusOr<WhyNot> answer = ExplainWhyNot(saved, inquiry);
      if (absl::IsNotFound(answer.status())) continue;  // It waits to spawn.
      ASSERT_TRUE(answer.ok()) << answer.status();
      ASSERT_EQ(answer->won,
                OptionOf(session.session(), inquiry.id) == inquiry.about);
      ASSERT_EQ(answer->won, answer->reason.empty());
      if (!answer->change || answer->share.value_or(1) < 1) continue;
      ++suggestions;
      ASSERT_EQ(OptionAfter(*answer->change, saved, inquiry.id), inquiry.about);
    }
  }
  EXPECT_GT(suggestions, 10);
}

constexpr const char* kGuard = R"(
facts:
  health: {range: [0, 100], default: 100}
  armed: bool
behaviors:
  flee: {when: health < 30, weight: 2}
  fight: {when: armed and health < 30}
  patrol: {weight: 0.1}
rules:
  Flee: {concept: hello, when: health < 80, lines: Go away.}
  greet: {concept: hello, lines: Halt!}
archetypes:
  guard: {behaviors: [flee, fight, patrol]}
)";

absl::StatusOr<WhyNot> AskGuard(const std::string& about) {
  const Tick tick{.entities = {{.id = 7, .archetype = "guard"}},
                  .events = {{.id = 7, .name = "hello"}}};
  return ExplainWhyNot(Open(MakePack(kGuard), 1).SaveTick(tick), {7, about});
}

TEST(ExplainTest, TheChangeIsTheSmallestAndAWholeNumberStaysWhole) {
  const absl::StatusOr<WhyNot> answer = AskGuard("flee");
  EXPECT_THAT(answer->reason, HasSubstr("health < 30"));
  EXPECT_EQ(answer->change, (FactValue{7, "health", 29.0}));
}

TEST(ExplainTest, TheSpellingTellsARuleFromAnOptionOfTheSameName) {
  EXPECT_EQ(AskGuard("Flee")->change, (FactValue{7, "health", 79.0}));
  EXPECT_EQ(AskGuard("FLEE")->change, (FactValue{7, "health", 29.0}));
}

TEST(ExplainTest, NothingIsSuggestedWhenTwoFactsMustChange) {
  const absl::StatusOr<WhyNot> answer = AskGuard("fight");
  EXPECT_FALSE(answer->won);
  EXPECT_FALSE(answer->change.has_value());
}

TEST(ExplainTest, AMisspeltNameGetsTheNearestRightOne) {
  EXPECT_THAT(std::string(AskGuard("gret").status().message()),
              HasSubstr("'greet'"));
}

}  // namespace
}  // namespace wits::test
