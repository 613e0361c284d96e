// What must hold for any pack with places, memory, steps and joint actions.

#include <algorithm>
#include <functional>
#include <map>
#include <random>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/explain/explanation.h"
#include "tests/core/session/random_match.h"
#include "tests/support/digest.h"
#include "tests/support/game.h"
#include "tests/support/instruction_sets.h"

namespace wits::test {
namespace {

constexpr uint64_t kPacks = 60;
constexpr int kTicks = 80;

constexpr std::string_view kFixedPart = R"yaml(
world: {alarm: bool, tally: {type: number, memory: true}}
facts:
  health: {range: [0, 100], default: 50}
  armed: bool
  mood: symbol
  enemy: entity
  seen: entities
  stock: {default: 3, memory: true}
  post: {type: entity, memory: true}
  mark: {type: position, memory: true}
  foes: {search: {within: 8, where: other.mood != mood}}
  rival: {is: "best(known(seen_at), -distance(self, seen_at(other)))"}
  threat: {is: "sum(foes, 1 / (1 + other.distance))"}
  calm_spot: {is: "last(position(self), not armed)"}
relations:
  seen_at: {type: position, each: seen, is: position(other), forget: 3s, shared: group, keep: 4}
  liking: {range: [-1, 1], keep: 3, default: other.health / 200, per_second: -0.1}
arenas:
  island:
    timeout: 2s
    zones: {west: {spawn_points: [w], entry_points: [wall]}}
    entry_points: {wall: {at: [0, 9, 0]}}
brains:
  mind:
    exits: [{when: event('stun'), go: reel}]
    states:
      act: {behaviors: [b0, b1, b2], tactics: sheet, job: wait, target: calm_spot, failed: reel}
      reel: {job: reel, done: act, failed: act, exits: [{when: state_time > 1, go: act}]}
archetypes:
  player: {}
  doer: {behaviors: [b1, b2, b3], tactics: {t0: 1, t1: 1 + threat}, every: "if(armed, 0, 1s)"}
  thinker: {brain: mind, tactics: {t0: 1, t1: 2}}
)yaml";

// Appends one draw at a time, as compilers differ in the order of arguments.
class Writer {
 public:
  explicit Writer(uint64_t seed) : random_(seed), yaml_(kFixedPart) {}

  // Partners do `help`, which nobody chooses, and only `b1` and `t0` lead.
  std::string Write() && {
    yaml_ += "behaviors:\n";
    for (const char* name : {"b0", "b1", "b2", "b3", "help"}) Option(name);
    yaml_ += "tactics:\n";
    for (const char* name : {"t0", "t1"}) Option(name);
    return std::move(yaml_);
  }

 private:
  using Choices = std::initializer_list<std::string_view>;

  bool OneIn(size_t count) { return random_.Below(count) == 0; }
  std::string_view Any(Choices choices) {
    return choices.begin()[random_.Below(choices.size())];
  }
  void Maybe(size_t one_in, std::string_view key, Choices values) {
    if (OneIn(one_in)) yaml_ += Cat("    ", key, ": ", Any(values), "\n");
  }

  void Option(std::string_view name) {
    yaml_ += Cat("  ", name, ":\n");
    const bool of_place = OneIn(3);
    const bool aimed = of_place || !OneIn(3);
    if (of_place) {
      Maybe(1, "targets",
            {"{around: self, radius: [2, 5], points: 4}",
             "{around: seen_at(rival), radius: 3}", "mark", "event.at"});
    } else if (aimed) {
      Maybe(1, "targets",
            {"foes", "group", "known(liking)", "rival", "next(seen, post)",
             "{where: other.stock > 0}"});
      Maybe(2, "max_targets", {"2"});
      Maybe(2, "done",
            {"{set: {target.stock: target.stock - 1, post: target}}",
             "{set: {liking(target): liking(target) + 0.5}}"});
    }
    if (aimed) {
      Maybe(2, "claim", {"1", "2"});
      Maybe(3, "revisit", {"2s"});
    }
    Maybe(3, "priority", {"1", "-1"});
    Maybe(2, "when",
          {"armed", "health > 30", "threat < 1", "random() < 0.7",
           "not doing(enemy, 'reel')", "active(island) < 9"});
    Maybe(4, "fail", {"health < 10", "event('shot')"});
    Maybe(3, "limit", {"2", "health / 30"});
    Maybe(3, "cooldown", {"1s", "threat"});
    Maybe(3, "max_time", {"2s", "1 + random()"});
    Maybe(3, "start",
          {"{set: {mark: position(enemy)}}",
           "{signal: {name: call, to: foes, facts: {at: position(self)}}}",
           "{set: {world.tally: world.tally % 7 + stock}}"});
    Maybe(3, "failed",
          {"{set: {stock: none, mark: none}}",
           "{set: {\"liking(enemy, self)\": -1}}",
           "{spawn: {arena: island, archetype: thinker, set: {post: self}}}"});
    Maybe(2, "params",
          {"{a: {is: world.tally + stock}, b: {is: leader()}, c: {is: "
           "calm_spot}, d: {is: target_of(enemy)}}"});
    Maybe(2, "steps",
          {"[one, {job: two, when: armed, max_time: 1s}, {job: three, target: "
           "enemy}]",
           "[{job: one, target: \"toward(self, enemy, 2)\", until: "
           "target.distance < 1}, {job: two, start: {set: {stock: stock + "
           "1}}}]"});
    if (name[0] == 'b') Maybe(2, "weight", {"random()", "health / 50"});
    if (name == "t1")
      Maybe(2, "modifiers", {"{duck: {after: true}, fire: {weight: health}}"});
    if (name != "b1" && name != "t0") return;
    Maybe(1, "with",
          {"{who: group, do: help}",
           "{who: foes, count: [1, 2], pick: other.health, do: help}",
           "[{who: {}, do: help}, {who: group, count: [0, 1], when: "
           "other.armed, do: help}]"});
  }

  Random random_;
  std::string yaml_;
};

using Inspect = std::function<void(const Session&, const RandomMatch&,
                                   const Tick&, const Decisions&)>;

void Play(uint64_t seed, const Inspect& inspect) {
  const std::string yaml = Writer(seed).Write();
  SCOPED_TRACE(Cat("seed ", seed, ", with the pack", yaml));
  Session session(MakePack(yaml), seed);
  RandomMatch match(seed);
  for (int i = 0; i < kTicks && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(Cat("tick ", i));
    const Tick tick = match.NextTick();
    Decisions decisions;
    ASSERT_TRUE(session.Step(tick, decisions).ok());
    match.Obey(decisions);
    inspect(session, match, tick, decisions);
  }
}

// A twin follows each match. How `step` has it decide must make no difference.
void ExpectNoDifference(
    const std::function<absl::Status(Game&, Tick, Decisions&)>& step) {
  for (uint64_t seed = 1; seed <= kPacks && !testing::Test::HasFailure();
       ++seed) {
    Game twin(Writer(seed).Write(), seed);
    Play(seed, [&](const Session& session, const RandomMatch&, const Tick& tick,
                   const Decisions& expected) {
      Decisions decisions;
      ASSERT_TRUE(step(twin, tick, decisions).ok());
      ASSERT_EQ(decisions, expected);
      ASSERT_TRUE(twin.session().Save() == session.Save());
    });
  }
}

TEST(PlansPropertyTest, TheOrderOfEntitiesChangesNothing) {
  std::mt19937 shuffler(1);
  ExpectNoDifference([&](Game& twin, Tick tick, Decisions& decisions) {
    std::ranges::shuffle(tick.entities, shuffler);
    std::ranges::shuffle(tick.removed, shuffler);
    std::ranges::shuffle(tick.reports, shuffler);
    return twin.session().Step(tick, decisions);
  });
}

TEST(PlansPropertyTest, SavingAndLoadingAtEveryTickChangesNothing) {
  ExpectNoDifference([](Game& twin, const Tick& tick, Decisions& decisions) {
    return twin.Reload().session().Step(tick, decisions);
  });
}

TEST(PlansPropertyTest, ExplainingChangesNothing) {
  Random random(1);
  ExpectNoDifference([&](Game& twin, const Tick& tick, Decisions& decisions) {
    Explanation explanation;
    return twin.session().Step(tick, decisions,
                               {.id = 1 + random.Below(30), .about = "b1"},
                               explanation);
  });
}

TEST(PlansPropertyTest,
     NoPartnerIsEverWithoutItsLeaderNorAnyOrderWithoutItsTarget) {
  std::map<std::string, int> seen;
  for (uint64_t seed = 1; seed <= kPacks; ++seed) {
    Play(seed, [&](const Session& session, const RandomMatch& match,
                   const Tick& tick, const Decisions& decisions) {
      const auto& entities = match.entities();
      for (const EntitySummary& summary : session.View()) {
        const Order& order = entities.at(summary.id).order;
        EXPECT_EQ(order.option, summary.option) << summary.id;
        EXPECT_EQ(order.at, summary.at) << summary.id;
        EXPECT_TRUE(order.target == 0 || entities.at(order.target).alive)
            << summary.id;
        if (order.option != "help") continue;
        ASSERT_NE(summary.leader, 0) << summary.id;
        EXPECT_THAT(entities.at(summary.leader).order.option,
                    testing::AnyOf("b1", "t0"));
      }
      for (const Report& report : tick.reports) {
        const Order& order = entities.at(report.id).order;
        EXPECT_TRUE(order.job.empty() || order.order != report.order)
            << report.id;
      }
      for (const Order& order : decisions.orders) {
        for (const std::string& kind :
             {order.option, order.job, std::string(order.at ? "at" : "")})
          ++seen[kind];
      }
    });
  }
  for (const char* kind : {"help", "b1", "t0", "two", "three", "at"})
    EXPECT_GT(seen[kind], 100) << kind;
}

TEST(PlansPropertyTest, AMatchGoesOnWithAnyOtherPack) {
  for (uint64_t seed = 1; seed <= kPacks / 2; ++seed) {
    Game game(Writer(seed).Write(), seed);
    RandomMatch match(seed);
    for (int i = 1; i <= kTicks; ++i) {
      if (i % 8 == 0) game.Reload(MakePack(Writer(seed * i).Write()));
      Decisions decisions;
      ASSERT_TRUE(game.session().Step(match.NextTick(), decisions).ok());
      match.Obey(decisions);
    }
  }
}

TEST(PinnedTest, MatchesWithPlansAreAlwaysDecidedAlike) {
  OnEachInstructionSet([] {
    Digest digest;
    for (uint64_t seed = 1; seed <= kPacks / 2; ++seed) {
      Play(seed, [&](const Session&, const RandomMatch&, const Tick&,
                     const Decisions& decisions) { digest.Add(decisions); });
    }
    EXPECT_EQ(digest.value(), 7284437149318596639U);
  });
}

}  // namespace
}  // namespace wits::test
