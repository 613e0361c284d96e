#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "tests/support/game.h"

namespace wits::test {
namespace {

double Read(Game& game, EntityId id, std::string_view fact) {
  return std::get<double>(game.session().FactOf(id, fact));
}

constexpr std::string_view kTown = R"(
facts:
  scared: bool
  shy: bool
  talks: {type: number, memory: true}
  snubs: {type: number, memory: true}
behaviors:
  chat:
    targets: {archetype: villager, within: 50}
    when: talks + snubs == 0
    with: {who: target, do: listen}
    done: {set: {talks: talks + 1}}
    failed: {set: {snubs: snubs + 1}}
  listen:
    when: not shy
    done: {set: {talks: talks + 10}}
    failed: {set: {snubs: snubs + 10}}
  idle: {weight: 0.1}
  flee: {when: scared, priority: 1}
archetypes: {villager: {behaviors: [chat, idle, flee]}}
)";

class ChatTest : public testing::Test {
 protected:
  ChatTest() { game_.Add(1, "villager").Add(2, "villager"); }

  Game game_{kTown};
};

TEST_F(ChatTest, EveryoneIsPairedInOneTickAndTheOddOneTakesItsNextBest) {
  game_.Add(3, "villager").Add(4, "villager").Add(5, "villager");
  EXPECT_EQ(game_.Play(), "1 chat 2, 2 listen 1, 3 chat 4, 4 listen 3, 5 idle");
  EXPECT_EQ(game_.Reload().Set(2, {{"x", 999}}).Play(), "");
}

TEST_F(ChatTest, OneWhoseOptionWillNotLetItIsPassedOver) {
  EXPECT_EQ(game_.Set(2, {{"shy", true}}).Play(), "1 listen 2, 2 chat 1");
}

TEST_F(ChatTest, OneAboutToDoSomethingOfAHigherPriorityIsNotAsked) {
  EXPECT_EQ(game_.Set(2, {{"scared", true}}).Play(), "1 idle, 2 flee");
}

TEST_F(ChatTest, ItEndsForAllAsItDidForTheLeader) {
  game_.Step();
  EXPECT_EQ(game_.Reload().Finish(1).Play(), "1 idle, 2 idle");
  EXPECT_EQ(Read(game_, 1, "talks"), 1);
  EXPECT_EQ(Read(game_, 2, "talks"), 10);
}

TEST_F(ChatTest, APartnerThatIsDoneGoesFreeAndIsNoLoss) {
  game_.Step();
  EXPECT_EQ(game_.Finish(2).Play(), "2 idle");
  EXPECT_EQ(game_.Reload().Finish(1).Play(), "1 idle");
  EXPECT_EQ(Read(game_, 2, "talks"), 10);
}

TEST_F(ChatTest, APartnerThatIsTakenAwayFailsBothInThatTick) {
  game_.Step();
  EXPECT_EQ(game_.Set(2, {{"scared", true}}).Play(), "1 idle, 2 flee");
  EXPECT_EQ(Read(game_, 1, "snubs"), 1);
  EXPECT_EQ(Read(game_, 2, "snubs"), 10);
}

TEST_F(ChatTest, ALeaderThatIsTakenAwayFreesItsPartnerInThatTick) {
  game_.Step();
  EXPECT_EQ(game_.Set(1, {{"scared", true}}).Play(), "1 flee, 2 idle");
  EXPECT_EQ(Read(game_, 2, "snubs"), 0);
}

TEST_F(ChatTest, ALeaderThatIsRemovedFailsItsPartner) {
  game_.Step();
  EXPECT_EQ(game_.Remove(1).Play(), "2 idle");
  EXPECT_EQ(Read(game_, 2, "snubs"), 10);
}

TEST_F(ChatTest, AnEditThatEndsOnePartEndsBoth) {
  game_.Step();
  std::string edited(kTown);
  edited.replace(edited.find("    when: not shy"), 0, "    job: nod\n");
  EXPECT_EQ(game_.Reload(MakePack(edited)).Play(), "1 chat 2, 2 nod 1");
}

constexpr std::string_view kSquad = R"yaml(
facts: {foe: entity, stunned: bool, rifle: bool}
behaviors:
  flank:
    targets: {around: foe, radius: 100, points: 4}
    claim: 1
    considerations: [{input: "turn(bearing(foe, leader()), bearing(foe, target))", range: [0, 180]}]
  wait: {}
tactics:
  pincer:
    targets: foe
    triggers: event('go')
    with: {who: group, count: [1, 2], do: flank}
  trap:
    triggers: event('trap')
    with: [{who: group, do: wait}, {who: group, when: other.rifle, do: snipe}]
  snipe: {rank: 2}
brains:
  b:
    exits: [{when: stunned, go: reel}]
    states:
      fight: {behaviors: [wait], tactics: [pincer, trap], done: rest, failed: sulk}
      reel: {job: reel}
      rest: {job: rest}
      sulk: {job: sulk}
archetypes: {player: {}, guard: {brain: b}, veteran: {brain: b, rank: 2}}
)yaml";

class SquadTest : public testing::Test {
 protected:
  SquadTest() {
    game_.Add(9, "player");
    for (EntityId id = 1; id <= 4; ++id)
      game_.Add(id, "guard", {{"foe", 9}, {"x", 100 * (5 - id)}}, "a");
    game_.Step();
  }

  Game game_{kSquad};
};

TEST_F(SquadTest, TheNearestFlankOnPlacesOfTheirOwn) {
  EXPECT_EQ(game_.Raise(1, "go").Play(),
            "1 pincer 9, 2 flank [-100, 0, 0], 3 flank [0, 100, 0]");
  EXPECT_EQ(game_.Reload().Play(), "");
}

TEST_F(SquadTest, OfRivalLeadersTheLowestIdGetsThePartners) {
  EXPECT_EQ(game_.Raise(3, "go").Raise(2, "go").Play(),
            "1 flank [-100, 0, 0], 2 pincer 9, 3 flank [0, 100, 0]");
}

TEST_F(SquadTest, ItFailsOnlyOnceARoleIsUnderItsLeastAndNoPartnersBrainMoves) {
  game_.Raise(1, "go").Step();
  EXPECT_EQ(game_.Fail(2).Play(), "2 wait");
  EXPECT_EQ(game_.Reload().Kill(3).Play(), "1 sulk");
}

TEST_F(SquadTest,
       AnExitTakesAPartnerAwayAndOneInAStateWithoutOptionsIsNotAsked) {
  EXPECT_EQ(game_.Set(2, {{"stunned", true}}).Kill(4).Raise(1, "go").Play(),
            "1 pincer 9, 2 reel, 3 flank [-100, 0, 0]");
  EXPECT_EQ(game_.Set(3, {{"stunned", true}}).Play(), "1 sulk, 3 reel");
}

TEST_F(SquadTest, EveryRoleMustBeFilledAndAnEarlyOneLeavesWhomALaterNeeds) {
  EXPECT_EQ(game_.Set(2, {{"rifle", true}}).Raise(1, "trap").Play(), "");
  game_.Add(2, "veteran").Step();
  EXPECT_EQ(game_.Raise(1, "trap").Play(), "1 trap, 2 snipe, 3 wait");
}

}  // namespace
}  // namespace wits::test
