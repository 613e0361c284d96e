#include <cmath>
#include <numbers>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/support/game.h"
#include "tests/support/probe.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;

Value At(float x, float y, float z) { return Position{x, y, z}; }

TEST(PositionTest, IsUnknownUntilItIsSentAndAgainOnceItIsCleared) {
  Probe probe("facts: {home: position}",
              {"home", "exists(home)", "home.y", "home.distance"});
  probe.Add(1, "npc").Step();
  EXPECT_EQ(probe.Show(1), "null false null null");
  probe.Set(1, {{"home", Ids{3, 4, 0}}}).Step();
  EXPECT_EQ(probe.Read(1), At(3, 4, 0));
  EXPECT_EQ(probe.Number(1, 3), 5);
  probe.Set(1, {{"home", At(-0.5, 2, 1)}}).Reload().Step();
  EXPECT_EQ(probe.Reload().Step().notices.size(), 0);
  EXPECT_EQ(probe.Read(1), At(-0.5, 2, 1));
  probe.Set(1, {{"home", kNull}});
  EXPECT_EQ(probe.Look(), "null false null null");
}

TEST(PositionTest, AListOfAnotherLengthIsANoticeAndChangesNothing) {
  Probe probe("facts: {home: {type: position, default: [1, 2, 3]}}", {"home"});
  probe.Add(1, "npc", {{"home", Ids{5, 6}}}).Step();
  EXPECT_THAT(probe.Notices(), HasSubstr("'home' must be a position"));
  EXPECT_EQ(probe.Read(1), At(1, 2, 3));
}

TEST(PositionTest, AnEntityStandsWhereverOneIsWanted) {
  Probe probe(
      "facts: {foe: entity, spot: {type: position, is: foe}}\nconstants: "
      "{gate: [0, 0, 12]}",
      {"toward(self, foe, 100)", "toward(self, foe, -50)", "spot",
       "if(false, foe, gate)", "distance(gate, position(0, 5, 0))",
       "toward(self, self, 9)"});
  probe.Add(1, "npc", {{"foe", 2}})
      .Add(2, "player", {{"x", 300}, {"y", 400}})
      .Step();
  EXPECT_EQ(probe.Read(1, 0), At(60, 80, 0));
  EXPECT_EQ(probe.Read(1, 1), At(-30, -40, 0));
  EXPECT_EQ(probe.Read(1, 2), At(300, 400, 0));
  EXPECT_EQ(probe.Read(1, 3), At(0, 0, 12));
  EXPECT_EQ(probe.Number(1, 4), 13);
  EXPECT_EQ(probe.Read(1, 5), At(0, 0, 0));
  probe.Remove(2).Step();
  EXPECT_EQ(probe.Read(1, 0), kNull);
}

TEST(PositionTest, AnEventsFactMayBeAPositionOrAnEntity) {
  Probe probe("", {"event.at.distance", "position(event.at)", "event.at"});
  probe.Add(1, "npc")
      .Add(2, "player", {{"x", 7}})
      .Raise(1, "noise", {{"at", Ids{6, 8, 0}}})
      .Step();
  EXPECT_EQ(probe.Number(1), 10);
  EXPECT_EQ(probe.Read(1, 2), At(6, 8, 0));
  probe.Raise(1, "noise", {{"at", 2}}).Step();
  EXPECT_EQ(probe.Read(1, 1), At(7, 0, 0));
}

TEST(GeometryTest, BearingsAgreeWithTheLibraryAndIgnoreTheAxisThatIsUp) {
  for (const bool y_is_up : {false, true}) {
    Probe probe(Cat("facts: {to: position}\nup: ", y_is_up ? "y" : "z"),
                {"bearing(self, to)"});
    probe.Add(1, "npc");
    Random random(7);
    for (int i = 0; i < 300; ++i) {
      const auto draw = [&] {
        return static_cast<float>(random.Below(21)) - 10;
      };
      const Position to = {draw(), draw(), draw()};
      probe.Set(1, {{"to", to}}).Step();
      const double degrees = std::atan2(double{to[y_is_up ? 2 : 1]}, to[0]) *
                             180 / std::numbers::pi;
      EXPECT_FLOAT_EQ(probe.Number(1), degrees < 0 ? degrees + 360 : degrees);
    }
  }
}

TEST(GeometryTest, ArithmeticIsAsTheManualSays) {
  Probe probe("", {"turn(350, 10)", "turn(-90, 630)", "turn(0, 180)", "-7 % 3",
                   "7 % -3", "5.5 % 2", "4 % 0", "floor(-1.5)", "sqrt(16)",
                   "sqrt(-1)", "2 + 7 % 4 * 2"});
  probe.Add(1, "npc");
  EXPECT_EQ(probe.Look(), "20 0 180 2 -2 1.5 0 -2 4 null 8");
}

constexpr std::string_view kCrowd = R"(
facts:
  team: symbol
  health: number
  route: entities
  post: entity
  foes: {search: {within: 100, where: other.team != team}}
)";

void AddCrowd(Probe& probe) {
  probe.Add(1, "npc", {{"team", "a"}})
      .Add(5, "player", {{"team", "b"}, {"x", 30}, {"health", 7}})
      .Add(4, "player", {{"team", "b"}, {"x", -30}, {"health", 7}})
      .Add(3, "player", {{"team", "b"}, {"x", 50}, {"health", 2}})
      .Add(2, "player", {{"team", "a"}, {"x", 1}, {"health", 99}});
}

TEST(SetFunctionTest, TiesGoToTheLowestIdAndWhereKeepsOthersOut) {
  Probe probe(kCrowd, {"sum(foes, other.health)", "min(foes, other.health)",
                       "max(foes, other.x, other.health > 5)",
                       "best(foes, other.health)", "nearest(foes)",
                       "nearest(foes, other.health < 5)", "count(foes)",
                       "post in foes", "count(post.foes)"});
  AddCrowd(probe);
  probe.Set(1, {{"post", 2}});
  EXPECT_EQ(probe.Look(), "16 2 30 4 4 3 3 false 3");
  probe.Kill(3).Kill(4).Kill(5);
  EXPECT_EQ(probe.Look(), "0 null null null null null 0 false 0");
}

TEST(SetFunctionTest, TheNearestIsFoundHoweverManyComeBeforeIt) {
  Probe probe("facts: {ripe: bool, all: {search: {archetype: crate}}}",
              {"nearest(all, other.ripe)"});
  probe.Add(1, "npc");
  for (EntityId id = 2; id < 900; ++id)
    probe.Add(id, "crate", {{"x", id}, {"ripe", id >= 700}});
  EXPECT_EQ(probe.Look(), "700");
}

TEST(SetFunctionTest, NextGoesRoundAListInTheOrderSentAndSkipsTheDead) {
  Probe probe(kCrowd, {"next(route, post)"});
  AddCrowd(probe);
  probe.Set(1, {{"route", Ids{4, 2, 5, 2}}});
  EXPECT_EQ(probe.Look(), "4");
  probe.Set(1, {{"post", 4}});
  EXPECT_EQ(probe.Look(), "2");
  probe.Reload().Kill(2);
  EXPECT_EQ(probe.Look(), "5");
  probe.Set(1, {{"post", 5}});
  EXPECT_EQ(probe.Look(), "4");
}

TEST(SetFunctionTest, ALongListKeepsItsOrderToo) {
  Probe probe(kCrowd, {"next(route, post)", "post in route", "count(route)"});
  Ids route;
  for (EntityId id = 99; id > 1; --id) {
    probe.Add(id, "crate");
    route.insert(route.end(), {id, id});
  }
  probe.Add(1, "npc", {{"route", route}, {"post", 50}});
  EXPECT_EQ(probe.Look(), "49 true 98");
}

TEST(LastTest, KeepsWhatWasWhenItsConditionLastHeldAcrossSaves) {
  Probe probe("facts: {foe: entity, sees: bool, mood: symbol}",
              {"last(position(foe), sees)", "last(foe, sees)",
               "last(mood, sees)", "last(event.loud, event('noise'))"});
  probe.Add(1, "npc", {{"foe", 2}, {"mood", "Calm"}})
      .Add(2, "player", {{"x", 5}});
  EXPECT_EQ(probe.Look(), "null null null null");
  probe.Set(1, {{"sees", true}})
      .Raise(1, "shot", {{"loud", 9}})
      .Raise(1, "noise", {{"loud", 3}})
      .Step();
  probe.Set(1, {{"sees", false}, {"foe", 0}, {"mood", "wild"}})
      .Set(2, {{"x", 50}})
      .Step();
  probe.Reload().Step();
  EXPECT_EQ(probe.Read(1), At(5, 0, 0));
  EXPECT_THAT(probe.Show(1), testing::EndsWith(" 2 Calm 3"));
  probe.Remove(1).Step();
  probe.Add(1, "npc");
  EXPECT_EQ(probe.Look(), "null null null null");
}

TEST(NewWordsTest, APacksOwnNameHidesNoneButNeverAFunction) {
  Probe probe(
      "facts: {none: {default: 3}, sum: {default: 4}, position: number}",
      {"none + sum", "sum(group, 1)", "position(self).x + position"});
  probe.Add(1, "npc");
  EXPECT_EQ(probe.Look(), "7 0 0");
}

TEST(NewWordsTest, MistakesAreLocatedAndOfferTheNearestName) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"likng(self) > 0", "did you mean 'liking'"},
      {"count(known(likin)) > 0",
       "unknown relation 'likin'; did you mean 'liking'"},
      {"liking > 0", "say whom it is about"},
      {"doing('wlak')", "unknown job 'wlak'; did you mean 'walk'"},
      {"in_state(self, 'idel')", "unknown state"},
      {"active(yard) > 0", "unknown arena 'yard'"},
      {"position(self).health > 0", "a position has x, y, z and distance"},
      {"position(1, 2).x > 0", "wrong number of arguments"},
      {"exists(next(group, self))", "needs a set that has an order"},
      {"sum(group, sum(group, 1)) > 0", "does not nest"}};
  for (const auto& [expression, message] : cases) {
    const std::string said =
        Check(Cat("behaviors: {walk: {when: \"", expression,
                  "\"}}\nrelations: {liking: number}\n"));
    EXPECT_THAT(said,
                testing::AllOf(HasSubstr("pack.yaml:1:"), HasSubstr(message)));
  }
}

}  // namespace
}  // namespace wits::test
