#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "tests/support/game.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;

double Read(Game& game, EntityId id, std::string_view fact) {
  return std::get<double>(game.session().FactOf(id, fact));
}

std::string Diner(std::string_view second_job = "eat") {
  return Cat(R"(
facts:
  hungry: {default: true}
  scared: bool
  full: bool
  home: position
  stock: {default: 1, memory: true}
  slips: {type: number, memory: true}
behaviors:
  dine:
    targets: {archetype: stall, where: other.stock > 0}
    when: hungry
    claim: 1
    failed: {set: {slips: slips + 1}}
    steps:
      - {job: walk, until: target.distance < 5, failed: {set: {slips: slips + 10}}}
      - {job: )",
             second_job,
             R"(, max_time: 10s, done: {set: {target.stock: target.stock - 1}}}
      - {job: burp, when: full}
      - {job: leave, target: home, until: target.distance < 1}
  nap: {weight: 0.1}
  flee: {priority: 1, when: scared}
archetypes: {stall: {}, diner: {behaviors: [dine, nap, flee], set: {home: [0, -9, 0]}}}
)");
}

class StepsTest : public testing::Test {
 protected:
  StepsTest() { game_.Add(1, "diner").Add(9, "stall", {{"x", 50}}); }

  Game game_{Diner()};
};

TEST_F(StepsTest, EachFollowsInTheTickInWhichTheLastIsDone) {
  EXPECT_EQ(game_.Play(), "1 walk 9");
  EXPECT_EQ(game_.Set(1, {{"x", 48}, {"hungry", false}}).Reload().Play(),
            "1 eat 9");
  EXPECT_EQ(game_.OrderOf(1).option, "dine");
  EXPECT_EQ(game_.Reload().Play(9), "");
  EXPECT_EQ(game_.Reload().Play(1), "1 leave [0, -9, 0]");
  EXPECT_EQ(Read(game_, 9, "stock"), 0);
  EXPECT_EQ(game_.Reload().Set(1, {{"x", 0}, {"y", -9}}).Play(), "1 nap");
}

TEST_F(StepsTest, TheClaimIsKeptToTheEnd) {
  game_.Step();
  EXPECT_EQ(game_.Add(2, "diner", {{"x", 50}}).Finish(1).Play(),
            "1 eat 9, 2 nap");
}

TEST_F(StepsTest, AFailureFailsTheStepAndTheOption) {
  game_.Step();
  game_.Fail(1).Set(1, {{"hungry", false}});
  EXPECT_EQ(game_.Play(), "1 nap");
  EXPECT_EQ(Read(game_, 1, "slips"), 11);
}

TEST_F(StepsTest, AHigherPriorityBreaksItOffWithNoEffect) {
  game_.Step();
  EXPECT_EQ(game_.Set(1, {{"scared", true}}).Play(), "1 flee");
  EXPECT_EQ(Read(game_, 1, "slips"), 0);
}

TEST_F(StepsTest, OnlyATargetThatItStillNeedsEndsItByDying) {
  game_.Step();
  game_.Finish(1).Step();
  EXPECT_EQ(game_.Finish(1).Play(), "1 leave [0, -9, 0]");
  EXPECT_EQ(game_.Remove(9).Play(), "");
  EXPECT_EQ(game_.Add(8, "stall", {{"x", 50}}).Reload().Play(), "");
  EXPECT_EQ(game_.Finish(1).Play(), "1 walk 8");
  EXPECT_EQ(game_.Kill(8).Play(), "1 nap");
  EXPECT_EQ(Read(game_, 1, "slips"), 11);
}

TEST_F(StepsTest, AStepWithNoTargetToBeHadFailsTheOption) {
  Game game(R"(
facts: {pal: entity, slips: {type: number, memory: true}}
behaviors: {visit: {when: slips == 0, steps: [dress, {job: knock, target: pal}], failed: {set: {slips: 1}}}}
archetypes: {npc: {behaviors: [visit]}}
)");
  EXPECT_EQ(game.Add(1, "npc").Play(), "1 dress");
  EXPECT_EQ(game.Finish(1).Play(), "1 stop");
}

TEST_F(StepsTest, AfterAnEditOfItsStepsItIsChosenAnew) {
  game_.Step();
  game_.Finish(1).Step();
  EXPECT_EQ(
      game_.Reload(MakePack(Diner() + "\nconstants: {unused: 1}\n")).Play(),
      "");
  EXPECT_EQ(game_.Reload(MakePack(Diner("feast"))).Play(), "1 walk 9");
}

TEST(StepEventTest, LaterStepsStillReadTheEventThatBeganIt) {
  Game game(R"(
tactics:
  check: {triggers: event('noise'), steps: [turn, {job: go, target: event.at, params: {loud: {is: event.loud}}}]}
archetypes: {npc: {tactics: [check]}}
)");
  EXPECT_EQ(game.Add(1, "npc")
                .Add(2, "npc")
                .Raise(1, "noise", {{"at", Ids{1, 2, 3}}, {"loud", 4}})
                .Raise(2, "noise", {{"at", 1}})
                .Play(),
            "1 turn, 2 turn");
  EXPECT_EQ(game.Reload().Finish(1).Finish(2).Play(), "1 go [1, 2, 3], 2 go 1");
  EXPECT_EQ(Param(game.OrderOf(1), "loud"), Value(4.0));
}

TEST(OptionEffectsTest, WhatDoneWritesIsSeenByTheChoiceThatFollows) {
  Game game(R"yaml(
facts: {route: entities, post: {type: entity, memory: true}}
behaviors: {walk: {targets: "next(route, post)", done: {set: {post: target}}}}
archetypes: {mark: {}, npc: {behaviors: [walk]}}
)yaml");
  game.Add(1, "npc", {{"route", Ids{8, 7}}}).Add(7, "mark").Add(8, "mark");
  EXPECT_EQ(game.Play(), "1 walk 8");
  EXPECT_EQ(game.Finish(1).Play(), "1 walk 7");
  EXPECT_EQ(game.Finish(1).Play(), "1 walk 8");
}

TEST(OptionEffectsTest, ACountOfTheGroupSeesItToo) {
  Game game(R"yaml(
facts: {has_key: {type: bool, memory: true}}
behaviors:
  fetch: {limit: 1, when: "not has_key and count(group, other.has_key) == 0", done: {set: {has_key: true}}}
archetypes: {npc: {behaviors: [fetch]}}
)yaml");
  EXPECT_EQ(game.Add(1, "npc", {}, "a").Add(2, "npc", {}, "a").Play(),
            "1 fetch");
  EXPECT_EQ(game.Finish(1).Play(), "1 stop");
}

TEST(OptionEffectsTest, NoWriteToOneTargetIsLostAndNoneErases) {
  Game game(R"yaml(
facts: {stock: {default: 5, memory: true}, n: {is: count(known(owed))}}
relations: {owed: number}
behaviors:
  take:
    targets: {archetype: stall}
    done: {set: {target.stock: target.stock - 1, owed(target, self): 1}}
    failed: {set: {target.stock: none, "owed(target, self)": none}}
archetypes: {stall: {}, npc: {behaviors: [take]}}
)yaml");
  game.Add(1, "npc").Add(2, "npc").Add(3, "npc").Add(9, "stall").Step();
  game.Finish(1).Finish(2).Finish(3).Step();
  EXPECT_EQ(Read(game, 9, "stock"), 2);
  game.Fail(2).Step();
  EXPECT_EQ(Read(game, 9, "stock"), 5);
  EXPECT_EQ(Read(game, 9, "n"), 3);
  game.Step();
  EXPECT_EQ(Read(game, 9, "n"), 2);
}

TEST(OptionEffectsTest, ASignalReachesThoseInRangeWithItsFacts) {
  Game game(R"yaml(
tactics:
  radio:
    triggers: event('spot')
    start: {signal: {name: contact, to: {within: 100}, facts: {at: "position(1, 2, 3)", kind: 'thief'}}}
  answer: {triggers: "event('contact') and event.kind == 'thief'", targets: event.at, params: {by: {is: event.from}}}
archetypes: {npc: {tactics: [radio, answer]}}
)yaml");
  game.Add(1, "npc", {}, "a")
      .Add(2, "npc", {{"x", 100}}, "b")
      .Add(3, "npc", {{"x", 101}}, "a");
  EXPECT_EQ(game.Raise(1, "spot").Play(), "1 radio");
  EXPECT_EQ(game.Finish(1).Reload().Play(), "1 stop, 2 answer [1, 2, 3]");
  EXPECT_EQ(Param(game.OrderOf(2), "by"), Value("1"));
}

TEST(OptionEffectsTest, ADirectorSpawnsAWaveAndWaitsUntilItIsGone) {
  Game game(R"yaml(
facts: {sent_by: {type: entity, memory: true}}
arenas: {yard: {max_active: 2, zones: {z: {spawn_points: [p], entry_points: [e]}}, entry_points: {e: {at: [0, 0]}}}}
brains:
  boss:
    states:
      calm: {job: wait, exits: [{when: event('go'), go: fight, spawn: {arena: yard, archetype: thug, count: 1 + 2, set: {sent_by: self}}}]}
      fight: {job: watch, exits: [{when: active(yard) == 0, go: calm}]}
archetypes: {thug: {}, boss: {brain: boss}}
)yaml");
  constexpr EntityId kFirst = EntityId{1} << 52;
  EXPECT_EQ(game.Add(1, "boss").Raise(1, "go").Play(), "1 watch");
  EXPECT_THAT(game.Reload().Step().spawns,
              testing::ElementsAre(
                  Spawn{kFirst, "z", "p", "yard", "thug", "yard#1"},
                  Spawn{kFirst + 1, "z", "p", "yard", "thug", "yard#1"}));
  EXPECT_EQ(game.session().FactOf(kFirst, "sent_by"), Value("1"));
  EXPECT_EQ(game.Remove(kFirst).Remove(kFirst + 1).Play(), "");
  EXPECT_EQ(game.Remove(kFirst + 2).Play(), "1 wait");
  game.Raise(1, "go").Step();
  EXPECT_EQ(game.Reload().Step().spawns.at(0).group, "yard#4");
}

TEST(OptionEffectsTest, MistakesAreErrorsThatOfferTheNearestName) {
  const auto check = [](std::string_view keys) {
    return Check(
        Cat("facts: {stock: {type: number, memory: true}, ammo: "
            "number}\nbehaviors: {b: {targets: group, ",
            keys, "}}\n"));
  };
  EXPECT_THAT(check("done: {set: {target.stok: 1}}"),
              HasSubstr("did you mean 'stock'"));
  EXPECT_THAT(check("done: {set: {target.ammo: 1}}"),
              HasSubstr("'memory: true'"));
  EXPECT_THAT(check("done: {set: {target.distance: 1}}"),
              HasSubstr("is neither"));
  EXPECT_THAT(check("set: {stock: 1}"), HasSubstr("belongs under 'start'"));
  EXPECT_THAT(check("with: {who: target, count: 2, do: b}"),
              HasSubstr("is one entity"));
  EXPECT_THAT(check("steps: [{target: {where: target.ammo > 0}}, {target: "
                    "{around: self}}]"),
              HasSubstr("only an option's 'targets'"));
  EXPECT_THAT(Check("behaviors: {b: {targets: {where: target.x > 0}}}\n"),
              HasSubstr("write 'other'"));
  EXPECT_THAT(check("done: {sett: {}}"), HasSubstr("did you mean 'set'"));
  EXPECT_THAT(check("steps: [{jbo: a}]"), HasSubstr("did you mean 'job'"));
  EXPECT_THAT(check("steps: []"), HasSubstr("lists nothing"));
  EXPECT_THAT(check("with: {who: group, do: bb}"),
              HasSubstr("did you mean 'b'"));
  EXPECT_THAT(check("start: {spawn: {arena: a, archetype: t}}"),
              HasSubstr("unknown arena"));
  std::string steps = "steps: [a";
  for (int i = 0; i < 64; ++i) steps += ", a";
  EXPECT_THAT(check(steps + "]"), HasSubstr("may have 64 steps"));
}

}  // namespace
}  // namespace wits::test
