#include <string>

#include "gtest/gtest.h"

#include "core/base/text.h"
#include "tests/support/game.h"

namespace wits::test {
namespace {

// An `npc` starts in the first of these states. `show` tells its memory.
std::string Writer(std::string_view states) {
  return Cat(R"(
world:
  served: {type: number, memory: true}
  last: {type: entity, memory: true}
facts:
  p: bool
  enemy: entity
  ticket: {type: number, memory: true, default: -1}
  foe: {type: entity, memory: true}
archetypes: {npc: {brain: mind}, player: {}}
brains:
  mind:
    states:)",
             states, R"(
      show:
        job: show
        params:
          ticket: {is: ticket}
          foe: {is: foe}
          served: {is: world.served}
          last: {is: world.last})");
}

std::string Told(Game& game, EntityId id, std::string_view param) {
  return ToText(Param(game.OrderOf(id), param));
}

TEST(SetTest, AnUnknownValueLeavesTheFactAsItIsButNobodyIsWritten) {
  Game game(Writer(R"(
      a: {job: a, done: {go: b, set: &notes {ticket: enemy.x, foe: enemy}}}
      b: {job: b, done: {go: c, set: {foe: enemy.enemy}}}
      c: {job: c, params: {foe: {is: foe}}, done: {go: show, set: *notes}})"));
  game.Add(9, "player", {{"x", 40}}).Add(1, "npc", {{"enemy", 9}}).Step();
  game.Finish(1).Step();
  game.Set(1, {{"enemy", kNull}}).Finish(1).Step();
  EXPECT_EQ(Told(game, 1, "foe"), "9");
  game.Finish(1).Step();
  EXPECT_EQ(Told(game, 1, "ticket"), "40");
  EXPECT_EQ(Told(game, 1, "foe"), "null");
}

TEST(SetTest, WritersOfTheWorldGoOneAtATimeFromTheHighestId) {
  Game game(Writer(R"(
      a:
        job: a
        done: {go: show, set: &draw {world.served: world.served + 1, ticket: world.served, world.last: self}}
        exits: [{when: p, go: b}]
      b: {decide: [{go: show, set: *draw}]})"));
  for (const EntityId id : {3, 1, 4, 2}) game.Add(id, "npc");
  game.Step();
  game.Finish(1).Finish(3).Set(2, {{"p", true}}).Set(4, {{"p", true}}).Step();
  for (EntityId id = 1; id <= 4; ++id) {
    EXPECT_EQ(Told(game, id, "ticket"), Cat(5 - id));
    EXPECT_EQ(Told(game, id, "served"), "4");
    EXPECT_EQ(Told(game, id, "last"), "1");
  }
}

TEST(SetTest, ADecisionSeesWhatEarlierWritersTook) {
  Game game(Writer(R"(
      a:
        decide:
          - {when: world.served < 2, set: {world.served: world.served + 1}, go: show}
          - {go: wait}
      wait: {job: wait})"));
  for (EntityId id = 1; id <= 3; ++id) game.Add(id, "npc");
  EXPECT_EQ(game.Play(), "1 wait, 2 show, 3 show");
}

}  // namespace
}  // namespace wits::test
