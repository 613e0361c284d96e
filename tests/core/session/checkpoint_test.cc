#include "core/session/checkpoint.h"

#include <string>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/random.h"
#include "tests/core/session/random_match.h"
#include "tests/core/session/random_pack.h"
#include "tests/support/probe.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;

// A session well into a random match.
class DamagedCheckpointTest : public testing::Test {
 protected:
  void SetUp() override {
    Session session(pack_, 1);
    for (int i = 0; i < 30; ++i) {
      Decisions decisions;
      ASSERT_TRUE(session.Step(match_.NextTick(), decisions).ok());
      match_.Obey(decisions);
    }
    saved_ = session.Save();
  }

  const RandomMatch& match() const { return match_; }
  const std::string& saved() const { return saved_; }
  absl::StatusOr<Session> Load(std::string_view bytes,
                               const Limits& limits = {}) const {
    return Session::Load(pack_, bytes, limits);
  }

 private:
  std::shared_ptr<const Pack> pack_ = MakePack(WriteRandomPack(1).yaml);
  RandomMatch match_{1};
  std::string saved_;
};

TEST_F(DamagedCheckpointTest, AnIntactOneIsSavedAgainAsTheSameBytes) {
  const absl::StatusOr<Session> loaded = Load(saved());
  ASSERT_TRUE(loaded.ok()) << loaded.status();
  EXPECT_TRUE(loaded->Save() == saved());
}

TEST_F(DamagedCheckpointTest, EveryCutAndEveryChangedByteIsRefused) {
  for (size_t at = 0; at < saved().size(); ++at) {
    std::string changed = saved();
    changed[at] = static_cast<char>(changed[at] ^ (1 << at % 8));
    ASSERT_FALSE(Load(changed).ok()) << at;
    ASSERT_FALSE(Load(saved().substr(0, at)).ok()) << at;
  }
}

TEST_F(DamagedCheckpointTest, TheRefusalNamesTheCause) {
  const auto why = [&](std::string_view bytes, const Limits& limits = {}) {
    return Load(bytes, limits).status().ToString();
  };
  EXPECT_THAT(why("{\"time\":1}"), HasSubstr("not a Wits checkpoint"));
  EXPECT_THAT(why(saved().substr(0, 99)), HasSubstr("cut short"));
  EXPECT_THAT(why(saved() + "\n"), HasSubstr("damaged"));
  EXPECT_THAT(why(std::string(saved()).replace(4, 1, "c")),
              HasSubstr("format 99"));
  EXPECT_THAT(why(saved(), {.entities = 3}), HasSubstr("more than 3 entities"));
}

// A checkpoint comes from a client, so a right checksum proves nothing.
TEST_F(DamagedCheckpointTest, NonsenseWithARightChecksumIsRefusedOrPlayable) {
  Random random(1);
  int played = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string body(OpenCheckpoint(saved())->body);
    const size_t at = random.Below(body.size() - 4);
    const size_t length = 1 + random.Below(4);
    const size_t byte =
        round % 3 == 0 ? 0xFF : random.Below(round % 3 == 1 ? 32 : 256);
    body.replace(at, length, length, static_cast<char>(byte));
    absl::StatusOr<Session> session = Load(SealCheckpoint(body));
    if (!session.ok()) continue;
    ++played;
    RandomMatch rest = match();
    for (int i = 0; i < 3; ++i) {
      Decisions decisions;
      ASSERT_TRUE(session->Step(rest.NextTick(), decisions).ok()) << round;
    }
    ASSERT_TRUE(Load(session->Save()).ok()) << round;
  }
  EXPECT_GT(played, 100);
}

TEST(EditedPackTest, FactsAndTheirHistoriesAreFoundByName) {
  Probe game("facts: {a: number, gone: number, mood: symbol, enemy: entity}",
             {"since(a > 5)"});
  game.Add(2, "player", {{"a", 3}});
  game.Add(1, "npc", {{"a", 9}, {"gone", 1}, {"mood", "wild"}, {"enemy", 2}})
      .Step();
  game.Set(1, {{"a", 1}}).Step();
  game.Reload(
      MakePack(Probe::Yaml("facts: {enemy: entity, fresh: {default: 7}, MOOD: "
                           "{values: [calm, wild]}, A: number}",
                           {"a", "enemy.a", "mood", "fresh", "since(a > 5)"})));
  game.Step();
  const Order& order = game.OrderOf(1);
  EXPECT_EQ(
      order.params,
      (std::vector<NamedValue>{
          {"p0", 1.0}, {"p1", 3.0}, {"p2", "wild"}, {"p3", 7.0}, {"p4", 2.0}}));
}

TEST(EditedPackTest, AKeptKeyOrArchetypeComesIntoUseOnceDeclared) {
  Game game("archetypes: {player: {}}");
  EXPECT_EQ(game.Add(1, "npc", {{"ammo", 12}}).Play(), "");
  game.Reload(MakePack(Probe::Yaml("facts: {ammo: number}", {"ammo"})));
  EXPECT_EQ(game.Play(), "1 look");
  EXPECT_EQ(Param(game.OrderOf(1), "p0"), Value(12.0));
}

TEST(EditedPackTest, ANewDefaultAppliesOnlyToWhatTheGameNeverSent) {
  Probe game("facts: {a: {default: 1}}", {"a"});
  game.Add(1, "npc")
      .Add(2, "npc", {{"a", 1}})
      .Add(3, "npc", {{"a", 99}})
      .Step();
  game.Reload(
      MakePack(Probe::Yaml("facts: {a: {default: 5, range: [0, 10]}}", {"a"})));
  game.Step();
  EXPECT_EQ(game.Show(1), "5");
  EXPECT_EQ(game.Show(2), "1");
  EXPECT_EQ(game.Show(3), "10");
}

TEST(EditedPackTest, AnEditAndItsUndoLoseNoFact) {
  const std::string original = "facts: {a: number, b: number}";
  for (const char* edit :
       {"facts: {a: bool, b: symbol}", "facts: {a: entity, b: entities}",
        "facts: {a: {range: [0, 1]}, b: {constant: true}}",
        "facts: {a: {is: x}, b: {memory: true}}", "facts: {c: number}"}) {
    Probe game(original, {"a", "b"});
    game.Add(1, "npc", {{"a", 7}, {"b", 8}}).Step();
    game.Reload(MakePack(Probe::Yaml(edit, {"x"})));
    game.Set(1, {{"b", 9}}).Step();
    game.Reload().Step();
    EXPECT_EQ(game.Notices(), "") << edit;
    game.Reload(MakePack(Probe::Yaml(original, {"a", "b"}))).Step();
    EXPECT_EQ(ToText(Param(game.OrderOf(1), "p0")), "7") << edit;
    EXPECT_EQ(ToText(Param(game.OrderOf(1), "p1")), "9") << edit;
  }
}

TEST(EditedPackTest, AValueThatFitsTheEditReplacesTheOneSetAside) {
  Probe game("facts: {a: number}", {"a"});
  game.Add(1, "npc", {{"a", 7}}).Step();
  const auto as_bool = MakePack(Probe::Yaml("facts: {a: bool}", {"a"}));
  game.Reload(as_bool).Set(1, {{"a", true}}).Step();
  game.Reload(MakePack(Probe::Yaml("facts: {a: number}", {"a"}))).Step();
  EXPECT_EQ(game.Show(1), "0");
  game.Reload(as_bool).Step();
  EXPECT_EQ(game.Show(1), "true");
}

TEST(EditedPackTest, OneNoticeCountsWhatCannotBeCarriedOverByName) {
  Game game(R"(
facts: {ammo: number, mood: symbol}
behaviors: {dig: {}}
brains: {mind: {states: {work: {behaviors: dig}}}}
archetypes: {miner: {brain: mind}})");
  game.Add(1, "miner", {{"ammo", 1}, {"mood", "grim"}, {"typo", 1}});
  game.Add(2, "miner", {{"ammo", 2}}).Add(3, "nobody").Step();
  game.Reload(MakePack("facts: {mood: bool}\narchetypes: {cook: {}}")).Step();
  EXPECT_EQ(game.Notices(),
            "0: these could not be carried over into this pack: archetype "
            "'miner' (2); fact 'ammo' (2); option 'dig' (2); state 'work' (2); "
            "value of 'mood' (1)\n");
  game.Reload().Step();
  EXPECT_EQ(game.Notices(), "");
}

constexpr std::string_view kGuard = R"(
behaviors: {shout: {cooldown: 10s}, walk: {weight: 0.5}}
brains:
  mind:
    start: first
    states:
      first: {job: stand, done: second}
      second: {behaviors: [shout, walk]}
archetypes: {npc: {brain: mind}})";

// It has shouted, and now walks.
Game WalkingGuard() {
  Game game(kGuard);
  game.Add(1, "npc").Step();
  game.Finish(1).Step();
  EXPECT_EQ(game.Finish(1).Play(), "1 walk");
  return game;
}

std::shared_ptr<const Pack> GuardWith(const char* before, const char* after) {
  return MakePack(absl::StrReplaceAll(ToAbsl(kGuard), {{before, after}}));
}

TEST(EditedPackTest, AnUnrelatedEditKeepsStatesOrdersAndCooldowns) {
  Game game = WalkingGuard();
  const std::string revision = game.decisions().revision;
  game.Reload(GuardWith("behaviors: {", "behaviors: {nap: {cooldown: 1s}, "));
  EXPECT_EQ(game.Play(), "");
  EXPECT_NE(game.decisions().revision, revision);
  EXPECT_EQ(game.Finish(1).Play(), "1 walk");
  EXPECT_EQ(game.Play(8), "1 shout");
}

TEST(EditedPackTest, ADeletedStateRestartsItsBrain) {
  EXPECT_EQ(WalkingGuard().Reload(GuardWith("second", "later")).Play(),
            "1 stand");
}

TEST(EditedPackTest, AnOptionThatIsGoneEnds) {
  EXPECT_EQ(WalkingGuard().Reload(GuardWith("walk", "run")).Play(), "1 run");
  EXPECT_EQ(WalkingGuard().Reload(GuardWith(", walk]", "]")).Play(), "1 stop");
  EXPECT_EQ(WalkingGuard().Reload(GuardWith("brain: mind", "")).Play(),
            "1 stop");
}

TEST(EditedPackTest, AChangedJobIsOrderedAnew) {
  EXPECT_EQ(WalkingGuard()
                .Reload(GuardWith("weight: 0.5", "weight: 0.5, job: jog"))
                .Play(),
            "1 jog");
}

TEST(EditedPackTest, AModifierThatIsGoneIsTakenBack) {
  const std::string sheet = "archetypes: {npc: {tactics: {roll: 1}}}\n";
  Game game(sheet + "tactics: {roll: {modifiers: {fire: {}}}}");
  EXPECT_EQ(game.Add(1, "npc").Play(), "1 roll+fire");
  EXPECT_EQ(game.Reload(MakePack(sheet + "tactics: {roll: {}}")).Play(),
            "1 roll");
}

}  // namespace
}  // namespace wits::test
