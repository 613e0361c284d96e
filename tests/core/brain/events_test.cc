// Which event an NPC acts on, and for how long.
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/support/game.h"

namespace wits::test {
namespace {

// An `npc` has a brain with these states, and starts in the first.
std::string Listener(std::string_view states, std::string_view exits = "[]") {
  return Cat(R"(
facts:
  p: bool
  mood: symbol
  laps: {type: number, memory: true}
  spot: {type: number, memory: true}
  startled: {is: event('bang') and event.force > 5}
  blow:
    is: if(event('hit'), event.force, 0)
behaviors: {duck: {when: p}}
archetypes: {npc: {brain: mind}, player: {}}
brains:
  mind:
    exits: )",
             exits, "\n    states:", states);
}

// The same, with entity 1 already in its first state.
Game Started(std::string_view states, std::string_view exits = "[]") {
  Game game(Listener(states, exits));
  game.Add(1, "npc").Add(8, "player").Add(9, "player").Step();
  return game;
}

std::string Shown(Game& game, std::string_view param, EntityId id = 1) {
  return ToText(Param(game.OrderOf(id), param));
}

std::string Walking(std::string_view when) {
  return Cat(R"(
      walk:
        job: walk
        done: {go: walk, set: {laps: laps + 1}}
        failed: {go: walk, set: {laps: laps - 1}}
        exits: [{when: ")",
             when, R"(", go: look}]
      look: {job: look, params: {laps: {is: laps}, force: {is: event.force}}})");
}

TEST(EventAndReportTest, TheEventDecidesWhereToGoAndTheReportHasItsEffects) {
  for (const bool done : {true, false}) {
    Game game = Started(Walking("event('bang')"));
    (done ? game.Finish(1) : game.Fail(1)).Raise(1, "bang");
    EXPECT_EQ(game.Play(), "1 look");
    EXPECT_EQ(Shown(game, "laps"), done ? "1" : "-1");
  }
}

TEST(EventAndReportTest, SoDoesWhateverElseLastsOneTick) {
  for (const char* when : {"startled", "blow > 5", "event.force > 5",
                           "changed(mood)", "not p and (p or startled)"}) {
    Game game = Started(Walking(when));
    game.Finish(1).Set(1, {{"mood", "sour"}});
    game.Raise(1, "bang", {{"force", 7}}).Raise(1, "hit", {{"force", 7}});
    EXPECT_EQ(game.Play(), "1 look") << when;
    EXPECT_EQ(Shown(game, "force"), "7") << when;
  }
}

TEST(EventAndReportTest, AnExitThatWillStillHoldInTheNextTickWaitsForIt) {
  for (const char* when : {"p", "p or event('bang')", "p and blow < 5"}) {
    Game game = Started(Walking(when));
    EXPECT_EQ(game.Finish(1).Set(1, {{"p", true}}).Play(), "1 walk") << when;
    EXPECT_EQ(game.Play(), "1 look") << when;
  }
}

TEST(EventAndReportTest, AReportHasItsEffectsUnderTheBrainsOwnExitToo) {
  Game game = Started(Walking("false"), "[{when: p, go: look}]");
  EXPECT_EQ(game.Finish(1).Set(1, {{"p", true}}).Play(), "1 look");
  EXPECT_EQ(Shown(game, "laps"), "1");
}

TEST(EventTest, OneInAnNpcsFirstTickOrAtTheEndOfAPauseIsHeeded) {
  Game game(Listener(Walking("event('bang')")));
  game.Add(1, "npc").Raise(1, "bang").Add(2, "npc");
  EXPECT_EQ(game.Play(), "1 look, 2 walk");
  game.Set(2, {{"paused", true}}).Step();
  EXPECT_EQ(game.Set(2, {{"paused", false}}).Raise(2, "bang").Play(), "2 look");
}

TEST(EventTest, ItGivesASlowThinkerItsTurn) {
  Game game(R"(
behaviors: {stroll: {}}
tactics: {flinch: {triggers: event('bang')}}
archetypes: {npc: {every: 1000s, behaviors: stroll, tactics: [flinch]}})");
  game.Add(1, "npc").Step();
  EXPECT_EQ(game.Raise(1, "cough").Play(0.01), "");
  EXPECT_EQ(game.Raise(1, "bang").Play(0.01), "1 flinch");
}

// A model: the first bang that is loud enough, whatever else is raised.
TEST(EventTest, TheFirstThatMeetsTheConditionIsTheOneThatIsRead) {
  Random random(1);
  Game game(Listener(R"(
      wait:
        job: wait
        exits:
          - when: event('bang') and event.force > 5
            set: {spot: event.at}
            go: judge
      judge: {decide: [{when: event.force > 7, go: run}, {go: look}]}
      run: &acts {job: run, done: wait, params: {at: {is: event.at}, spot: {is: spot}}}
      look: {<<: *acts, job: look})"));
  game.Add(1, "npc").Step();
  for (int round = 0; round < 300; ++round) {
    std::string job;
    std::string at;
    for (int i = 0; i < 4; ++i) {
      const bool bang = random.Below(2) == 0;
      const size_t force = random.Below(10);
      game.Raise(1, bang ? "bang" : "hit", {{"force", force}, {"at", i}});
      if (!job.empty() || !bang || force <= 5) continue;
      job = force > 7 ? "1 run" : "1 look";
      at = Cat(i);
    }
    ASSERT_EQ(game.Play(), job) << round;
    if (job.empty()) continue;
    ASSERT_EQ(Shown(game, "at"), at);
    ASSERT_EQ(Shown(game, "spot"), at);
    game.Finish(1).Step();
  }
}

TEST(EventTest, EachPartOfAConditionReadsTheEventThatItNames) {
  const auto holds = [](const char* when) {
    Game game = Started(Walking(when));
    game.Raise(1, "bang", {{"force", 9}}).Raise(1, "hit", {{"force", 1}});
    return game.Raise(1, "bang", {{"force", 4}, {"near", true}}).Play() ==
           "1 look";
  };
  EXPECT_TRUE(holds("event('bang') and event.force == 9"));
  EXPECT_TRUE(holds("event.force == 4 and event('bang')"));
  EXPECT_TRUE(holds("event('bang') and event('hit')"));
  EXPECT_TRUE(holds("(event('pop') or event('hit')) and event.force == 1"));
  EXPECT_TRUE(
      holds("event('bang') and event.force > 5 and event('hit') and "
            "event.force < 2"));
  EXPECT_TRUE(holds("not (event('hit') and event.force > 5)"));
  EXPECT_TRUE(holds("event.force == 1"));
  EXPECT_TRUE(holds("blow == 1"));
  EXPECT_TRUE(holds("since(event('bang') and event.force == 9) == 0"));
  EXPECT_FALSE(holds("event('hit') and event.force > 5"));
  EXPECT_FALSE(holds("event('bang') and event.force == 1"));
  EXPECT_FALSE(holds("event('bang') and event.force > 5 and event.near"));
  EXPECT_FALSE(holds("event.force > 5 and event.near"));
  EXPECT_FALSE(holds("not event('hit')"));
  EXPECT_FALSE(holds("not (event.force > 5)"));
}

TEST(EventTest, AFactThatItLacksIsNotTakenFromAnother) {
  Game game = Started(Walking("event('pop')"));
  game.Raise(1, "hit", {{"force", 3}}).Raise(1, "pop").Step();
  EXPECT_EQ(Shown(game, "force"), "null");
}

TEST(EventTest, AParamCarriesItsFactWhateverTheType) {
  for (const Value& sent : {Value("hard"), Value(true), Value(Ids{8, 9})}) {
    Game game = Started(Walking("event('pop')"));
    game.Raise(1, "pop", {{"force", sent}}).Step();
    EXPECT_EQ(Param(game.OrderOf(1), "force"), sent);
  }
}

TEST(EventTest, ADecisionMayTurnToAnotherEventByNamingIt) {
  Game game = Started(R"(
      wait: {job: wait, exits: [{when: event('bang'), go: judge}]}
      judge: {decide: [{when: event('hit'), go: look}, {go: look}]}
      look: {job: look, params: {force: {is: event.force}}})");
  game.Raise(1, "bang", {{"force", 1}}).Raise(1, "hit", {{"force", 2}}).Step();
  EXPECT_EQ(Shown(game, "force"), "2");
}

TEST(SignalTest, EverySenderIsHeard) {
  Game game(Listener(R"(
      wait:
        job: wait
        exits:
          - {when: p, signal: help, go: busy}
          - {when: event('help') and event.from.distance < 50, go: aid}
      busy: {job: busy}
      aid: {job: aid, target: event.from})"));
  for (EntityId id = 1; id <= 5; ++id)
    game.Add(id, "npc", {{"x", 100 * id}, {"p", true}}, "squad");
  game.Add(6, "npc", {{"x", 410}}, "squad").Step();
  game.Step();
  EXPECT_EQ(game.Reload().Play(), "6 aid 4");
}

constexpr std::string_view kAnswering = R"(
      wait: {job: wait, exits: [{when: event('call'), go: aid}]}
      aid:
        behaviors: [duck]
        job: aid
        target: event.who
        params: {word: {is: event.word == 'now'}}
        exits: [{when: event.who.distance > 500, set: {spot: event.who.x}, go: rest}]
      rest: {job: rest, params: {spot: {is: spot}, who: {is: exists(event.who)}}})";

TEST(KeptEventTest, ItLastsAsLongAsTheState) {
  Game game = Started(kAnswering);
  game.Raise(1, "call", {{"who", 8}, {"word", "now"}});
  EXPECT_EQ(game.Play(), "1 aid 8");
  EXPECT_EQ(game.Raise(1, "call", {{"who", 9}}).Play(), "");
  EXPECT_EQ(game.Reload().Finish(1).Play(), "1 aid 8");
  EXPECT_EQ(game.Set(1, {{"p", true}}).Play(), "1 duck");
  game.Set(1, {{"p", false}, {"paused", true}}).Step();
  EXPECT_EQ(game.Reload().Set(1, {{"paused", false}}).Play(), "1 aid 8");
  EXPECT_EQ(Shown(game, "word"), "true");

  EXPECT_EQ(game.Set(8, {{"x", 600}}).Play(), "1 rest");
  EXPECT_EQ(Shown(game, "spot"), "600");
  EXPECT_EQ(Shown(game, "who"), "false");
}

TEST(KeptEventTest, ItDoesNotTripAnExitThatWaitsForANewOne) {
  Game game = Started(R"(
      wait: {job: wait, exits: [{when: event.force > 5, go: look}]}
      look: {job: look, target: event.who, exits: [{when: event.force > 5, go: wait}]})");
  EXPECT_EQ(game.Raise(1, "bang", {{"force", 9}, {"who", 8}}).Play(),
            "1 look 8");
  EXPECT_EQ(game.Play(), "");
  EXPECT_EQ(game.Raise(1, "bang", {{"force", 9}}).Play(), "1 wait");
}

TEST(KeptEventTest, ATacticKeepsTheOneThatTriggeredIt) {
  Game game(R"(
facts: {armed: bool}
tactics:
  avenge:
    triggers: event('hit')
    targets: event.by
    when: target.distance < 100
    params: {force: {is: event.force}}
    modifiers: {fire: {when: armed}}
archetypes: {npc: {tactics: [avenge]}, player: {}})");
  game.Add(1, "npc").Add(8, "player", {{"x", 900}}).Add(9, "player");
  game.Raise(1, "hit", {{"by", 8}, {"force", 1}});
  game.Raise(1, "hit", {{"by", 9}, {"force", 2}});
  EXPECT_EQ(game.Play(), "1 avenge 9");
  EXPECT_EQ(game.Reload().Play(), "");
  EXPECT_EQ(game.Set(1, {{"armed", true}}).Play(), "1 avenge+fire 9");
  EXPECT_EQ(Shown(game, "force"), "2");
  EXPECT_EQ(game.Kill(9).Play(), "1 stop");
}

}  // namespace
}  // namespace wits::test
