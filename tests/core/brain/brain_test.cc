#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "tests/support/game.h"
#include "tests/support/statistics.h"

namespace wits::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::SizeIs;

// An `npc` has a brain with these states, and starts in `a`.
std::string Brain(std::string_view states, std::string_view exits = "[]") {
  return Cat(R"(
world: {total: {type: number, memory: true}}
facts:
  p: bool
  q: bool
  ammo: number
  enemy: entity
  note: {type: number, memory: true}
behaviors:
  chase: {targets: enemy, until: p, max_time: 10s}
  work: {limit: 1}
tactics: {roll: {when: p}, duck: {when: q}}
archetypes: {npc: {brain: mind, tactics: {roll: 1, duck: 1}}, player: {}}
brains:
  mind:
    start: a
    exits: )",
             exits, "\n    states:", states);
}

constexpr std::string_view kCombat = R"(
      a:
        decide:
          - {when: ammo == 0 or chance(1/6), go: cover}
          - {go: aim}
      aim: {decide: [{when: not exists(enemy), go: idle}, {go: engage}]}
      idle: {job: wait}
      cover: {job: hide, done: a}
      engage: {job: shoot, target: enemy, done: a})";

TEST(DecisionStateTest, PassesOnWithinItsTick) {
  Game game(Brain(R"(
      a: {job: wait, exits: [{when: p, go: b}]}
      b: {decide: [{when: q, go: a}, {go: c}]}
      c: {decide: [{when: p, go: d}, {when: p, go: a}, {go: a}]}
      d: {job: shoot})"));
  game.Add(1, "npc").Step();
  EXPECT_EQ(game.Set(1, {{"p", true}}).Play(), "1 shoot");
  EXPECT_EQ(game.OrderOf(1).state, "d");
}

Tally CombatChoices(int ammo) {
  Game game(Brain(kCombat));
  game.Add(100, "player");
  for (EntityId id = 1; id <= 60; ++id) {
    game.Add(id, "npc", {{"ammo", ammo}, {"enemy", 100}});
  }
  Tally tally;
  for (int tick = 0; tick < 200; ++tick) {
    EXPECT_THAT(game.Step().orders, SizeIs(60));
    for (const Order& order : game.decisions().orders) {
      ++tally[order.state];
      game.Finish(order.id);
    }
  }
  return tally;
}

TEST(DecisionStateTest, WithAmmunitionCoverIsChosenOneTimeInSix) {
  EXPECT_TRUE(FollowsWeights(CombatChoices(30), {{"cover", 1}, {"engage", 5}}));
}

TEST(DecisionStateTest, WithoutAmmunitionCoverIsAlwaysChosen) {
  EXPECT_TRUE(FollowsWeights(CombatChoices(0), {{"cover", 1}}));
}

TEST(DecisionStateTest, ACycleOfThemIsALoadError) {
  EXPECT_THAT(Check(Brain(R"(
      a: {decide: [{when: p, go: b}, {go: c}]}
      b: {decide: [{when: q, go: a}, {go: c}]}
      c: {job: wait})")),
              AllOf(HasSubstr("error"), HasSubstr("cycle")));
}

TEST(BrainTest, AMisspeltStateIsALoadError) {
  EXPECT_THAT(Check(Brain(" {a: {job: x, done: covr}, cover: {job: y}}")),
              HasSubstr("'covr'; did you mean 'cover'?"));
}

TEST(BrainTest, ReachesAtMostOneNewRestingStateATick) {
  Game game(Brain(R"(
      a: {job: a, exits: [{when: p, go: b}]}
      b: {job: b, exits: [{when: p, go: a}]})"));
  EXPECT_EQ(game.Add(1, "npc", {{"p", true}}).Play(), "1 a");
  EXPECT_EQ(game.Play(), "1 b");
  EXPECT_EQ(game.Play(), "1 a");
}

TEST(BrainTest, ItsOwnExitsComeFirstThenReportsThenTheStatesExits) {
  Game game(Brain(R"(
      a: {job: a, done: won, failed: lost, exits: [{when: q, go: left}]}
      stunned: {job: stunned}
      won: {job: won}
      lost: {job: lost}
      left: {job: left})",
                  "[{when: p, go: stunned}]"));
  for (EntityId id = 1; id <= 4; ++id) game.Add(id, "npc");
  game.Step();
  for (EntityId id = 1; id <= 4; ++id) game.Set(id, {{"q", true}});
  game.Set(1, {{"p", true}}).Finish(1).Finish(2).Fail(3);
  EXPECT_EQ(game.Play(), "1 stunned, 2 won, 3 lost, 4 left");
  EXPECT_EQ(game.Play(), "") << "an exit is skipped in the state it leads to";
}

TEST(BrainTest, OfItsOwnExitsTheFirstThatHoldsWinsAlsoWhereItLeads) {
  for (const char* go : {"b", "pick"}) {
    Game game(Brain(R"(
      a: {job: a}
      pick: {decide: [{when: ammo > 0, go: a}, {go: b}]}
      b: {job: b}
      c: {job: c})",
                    Cat("[{when: p, go: ", go, "}, {when: q, go: c}]")));
    game.Add(1, "npc", {{"p", true}, {"q", true}}).Step();
    EXPECT_EQ(game.Play(), "1 b") << go;
    EXPECT_EQ(game.Play(), "") << go;
    EXPECT_EQ(game.Set(1, {{"p", false}}).Play(), "1 c") << go;
    EXPECT_EQ(game.Play(), "") << go;
  }
}

TEST(BrainTest, EnteringTheSameStateResetsItsTimeAndSendsANewOrder) {
  Game game(Brain(" {a: {job: a, exits: [{when: state_time >= 2s, go: a}]}}"));
  game.Add(1, "npc").Step();
  for (int round = 0; round < 2; ++round) {
    const uint32_t number = game.OrderOf(1).order;
    EXPECT_EQ(game.Play(), "");
    EXPECT_EQ(game.Play(), "1 a");
    EXPECT_NE(game.OrderOf(1).order, number);
  }
}

constexpr std::string_view kChase = R"(
      a: {behaviors: [chase], done: won, failed: lost}
      won: {job: won}
      lost: {job: lost})";

TEST(BrainTest, UntilAndMaxTimeAreDoneAndALostTargetIsFailed) {
  Game game(Brain(kChase));
  game.Add(8, "player").Add(9, "player").Add(1, "npc", {{"enemy", 8}});
  game.Add(2, "npc", {{"enemy", 8}}).Add(3, "npc", {{"enemy", 9}}).Step();
  EXPECT_EQ(game.Set(1, {{"p", true}}).Kill(9).Play(), "1 won, 3 lost");
  EXPECT_EQ(game.Play(9), "2 won");
}

TEST(BrainTest, HavingNoOptionAndNoJobIsFailed) {
  Game game(Brain(kChase));
  game.Add(1, "npc").Step();
  EXPECT_EQ(game.Play(), "1 lost");
}

TEST(BrainTest, AStatesJobFailsWithItsTarget) {
  Game game(Brain(" {a: {job: seek, target: enemy, failed: b}, b: {job: b}}"));
  game.Add(8, "player").Add(9, "player").Add(1, "npc", {{"enemy", 8}});
  EXPECT_EQ(game.Play(), "1 seek 8");
  EXPECT_EQ(game.Set(1, {{"enemy", 9}}).Play(), "1 seek 9");
  EXPECT_EQ(game.Remove(9).Play(), "1 b");
}

TEST(BrainTest, AStateWithoutDoneOrFailedStaysAndChoosesAgain) {
  Game game(Brain(" {a: {job: wait}}"));
  game.Add(1, "npc").Step();
  EXPECT_EQ(game.Finish(1).Play(), "1 wait");
  EXPECT_EQ(game.Fail(1).Play(), "1 wait");
}

TEST(BrainTest, AStatesJobIsDoneWhenNoOptionIsEligible) {
  Game game(Brain(" {a: {tactics: sheet, behaviors: [work], job: wait}}"));
  game.Add(1, "npc", {}, "g").Add(2, "npc", {}, "g");
  EXPECT_EQ(game.Play(), "1 work, 2 wait");
  EXPECT_EQ(game.Set(1, {{"q", true}}).Play(), "1 duck, 2 work");
}

TEST(BrainTest, AStateMayListItsOwnTactics) {
  Game game(Brain(" {a: {tactics: [roll], job: wait}}"));
  EXPECT_EQ(game.Add(1, "npc", {{"q", true}}).Play(), "1 wait");
  EXPECT_EQ(game.Set(1, {{"p", true}}).Play(), "1 roll");
}

TEST(BrainTest, LeavingAStateFreesWhatItsOptionHeld) {
  Game game(
      Brain(" {a: {behaviors: [work], exits: [{when: p, go: b}]}, b: {}}"));
  game.Add(1, "npc", {}, "g").Add(2, "npc", {}, "g").Step();
  EXPECT_EQ(game.Set(1, {{"p", true}}).Play(), "1 stop, 2 work");
}

TEST(BrainTest, APauseReentersTheStateAndDeathRestartsTheBrain) {
  Game game(Brain(R"(
      a: {job: a, done: b}
      b: {job: b, exits: [{when: state_time > 5s, go: a}]})"));
  game.Add(1, "npc").Add(2, "npc").Step();
  game.Finish(1).Finish(2).Step();
  EXPECT_EQ(game.Set(1, {{"paused", true}}).Kill(2).Play(), "");
  EXPECT_EQ(game.Reload().Play(60), "");
  game.Set(1, {{"paused", false}}).Set(2, {{"alive", true}});
  EXPECT_EQ(game.Play(), "1 b, 2 a");
  EXPECT_EQ(game.Play(5), "");
  EXPECT_EQ(game.Play(), "1 a");
}

TEST(BrainTest, AnExitSetsMemoryAndThenTheStateItLeadsToDoes) {
  Game game(Brain(R"(
      a: {job: a, exits: [{when: p, go: b, set: {note: ammo + 1}}]}
      b: {decide: [{when: note == 4, go: c}, {go: a}]}
      c: {job: c, set: {note: note * 10}, params: {seen: {is: note}}})"));
  game.Add(1, "npc", {{"ammo", 3}}).Step();
  EXPECT_EQ(game.Set(1, {{"p", true}}).Play(), "1 c");
  EXPECT_EQ(Param(game.OrderOf(1), "seen"), Value(40.0));
}

TEST(BrainTest, OnlyAMemoryFactCanBeSet) {
  EXPECT_THAT(Check(Brain(" {a: {job: a, set: {ammo: 1}}}")),
              AllOf(HasSubstr("error"), HasSubstr("memory")));
}

TEST(BrainTest, TheRestOfTheGroupSeesASignalOnTheNextTickOnly) {
  Game game(Brain(R"(
      a:
        job: a
        exits:
          - {when: p, go: b, signal: alert}
          - {when: event('alert'), go: c}
      b: {job: b, exits: [{when: event('alert'), go: c}]}
      c: {job: c, params: {from: {is: event.from}}, exits: [{when: event('alert'), go: a}]})"));
  game.Add(1, "npc", {}, "g")
      .Add(2, "npc", {}, "g")
      .Add(3, "npc", {}, "h")
      .Step();
  EXPECT_EQ(game.Set(1, {{"p", true}}).Play(), "1 b");
  EXPECT_EQ(game.Reload().Play(), "2 c");
  EXPECT_EQ(Param(game.OrderOf(2), "from"), Value("1"));
  EXPECT_EQ(game.Play(), "");
}

TEST(BrainTest, EventsAreAnsweredBeforeWhatStatesSay) {
  Game game(
      MakePack(Brain(" {a: {job: a, say: HELLO}}") + "\nscripts: [talk.txt]",
               {{"talk.txt", R"(
criterion "Hello" "concept" "HELLO" required
response "Hello" print "Hello."
rule "Hello" { criteria Hello
  response Hello })"}}));
  game.Add(2, "npc").Add(1, "npc").Add(9, "player").Raise(9, "HELLO");
  Ids speakers;
  for (const Line& line : game.Step().lines) speakers.push_back(line.id);
  EXPECT_EQ(speakers, (Ids{9, 1, 2}));
}

TEST(BrainTest, AnArchetypeOverridesAStateOrAConstant) {
  Game game(R"(
constants: {patience: 1}
brains:
  mind:
    start: idle
    states:
      idle: {job: stand, exits: [{when: state_time >= patience, go: fight}]}
      fight: {job: shoot}
archetypes:
  soldier: {brain: mind}
  brawler: {extends: soldier, states: {fight: {job: punch}}}
  scout: {extends: soldier, constants: {patience: 2}})");
  game.Add(1, "soldier").Add(2, "brawler").Add(3, "scout").Step();
  EXPECT_EQ(game.Play(), "1 shoot, 2 punch");
  EXPECT_EQ(game.Play(), "3 shoot");
}

TEST(BrainTest, ANewArchetypeBringsItsOwnBrain) {
  Game game(R"(
brains:
  living: {start: a, states: {a: {job: walk}}}
  undead: {start: b, states: {b: {job: shamble}}}
archetypes: {human: {brain: living}, zombie: {brain: undead}})");
  game.Add(1, "human").Step();
  EXPECT_EQ(game.Add(1, "zombie").Play(), "1 shamble");
}

}  // namespace
}  // namespace wits::test
