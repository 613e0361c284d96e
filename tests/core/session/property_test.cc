// What must hold for any pack and any ticks.

#include <algorithm>
#include <functional>
#include <map>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "gtest/gtest.h"

#include "core/base/text.h"
#include "tests/core/session/random_match.h"
#include "tests/core/session/random_pack.h"
#include "tests/support/game.h"
#include "tests/support/statistics.h"

namespace wits::test {
namespace {

constexpr uint64_t kPacks = 100;
constexpr int kTicks = 100;

// A match under way, just after a step.
struct Moment {
  const RandomPack& spec;
  const RandomMatch& match;
  const Tick& tick;
  const Decisions& decisions;
};

// Plays the match for `seed`, up to the first failure.
void Play(uint64_t seed, const std::function<void(const Moment&)>& inspect) {
  const RandomPack spec = WriteRandomPack(seed);
  SCOPED_TRACE(Cat("seed ", seed, ", with the pack", spec.yaml));
  Session session(MakePack(spec.yaml), seed);
  RandomMatch match(seed);
  for (int i = 0; i < kTicks && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(Cat("tick ", i));
    const Tick tick = match.NextTick();
    Decisions decisions;
    ASSERT_TRUE(session.Step(tick, decisions).ok());
    match.Obey(decisions);
    inspect({spec, match, tick, decisions});
  }
}

void PlayAll(const std::function<void(const Moment&)>& inspect) {
  for (uint64_t seed = 1; seed <= kPacks && !testing::Test::HasFailure();
       ++seed) {
    Play(seed, inspect);
  }
}

// A second session follows each match. `disturb` must make no difference to it.
void ExpectNoDifference(const std::function<void(Game&, Tick&)>& disturb) {
  for (uint64_t seed = 1; seed <= kPacks && !testing::Test::HasFailure();
       ++seed) {
    Game twin(WriteRandomPack(seed).yaml, seed);
    Play(seed, [&](const Moment& now) {
      Tick tick = now.tick;
      disturb(twin, tick);
      Decisions decisions;
      ASSERT_TRUE(twin.session().Step(tick, decisions).ok());
      ASSERT_EQ(decisions, now.decisions);
    });
  }
}

TEST(PropertyTest, TheMatchesReachEveryKindOfOrder) {
  Tally seen;
  PlayAll([&](const Moment& now) {
    for (const Order& order : now.decisions.orders) {
      ++seen[order.job];
      ++seen[order.modifier];
    }
  });
  for (const char* kind :
       {"b0", "b3", "t0", "t3", "fire", "duck", "idle", "seek", "wait",
        "move_to", "play_entry", "approach"}) {
    EXPECT_GT(seen[kind], 200) << kind;
  }
}

TEST(PropertyTest, ClaimsAndLimitsAreNeverExceeded) {
  PlayAll([](const Moment& now) {
    Tally held;
    for (const auto& [id, entity] : now.match.entities()) {
      const Order& order = entity.order;
      if (order.job == "play_entry") {
        EXPECT_EQ(++held[ToText(Param(order, "point"))], 1);
      }
      if (order.job.empty() || order.option.empty()) continue;
      const auto& [pool, claim, limit] = now.spec.sharing.at(order.option);
      if (claim > 0) {
        EXPECT_LE(++held[Cat(pool, " on ", order.target)], claim) << pool;
      }
      if (limit > 0 && !entity.group.empty()) {
        EXPECT_LE(++held[Cat(pool, " in ", entity.group)], limit) << pool;
      }
    }
  });
}

TEST(PropertyTest, OrdersGoByIdToThoseWhoActAndAimOnlyAtTheLiving) {
  PlayAll([](const Moment& now) {
    const auto& entities = now.match.entities();
    EntityId last = 0;
    for (const Order& order : now.decisions.orders) {
      EXPECT_LT(std::exchange(last, order.id), order.id);
      EXPECT_TRUE(entities.at(order.id).acts()) << order.id;
    }
    for (const auto& [id, entity] : entities) {
      const EntityId target = entity.order.target;
      EXPECT_TRUE(target == 0 ||
                  (entities.contains(target) && entities.at(target).alive))
          << testing::PrintToString(entity.order);
    }
  });
}

TEST(PropertyTest, EveryReportIsAnsweredWithANewOrderOrAStop) {
  PlayAll([](const Moment& now) {
    for (const Report& report : now.tick.reports) {
      const Order& order = now.match.entities().at(report.id).order;
      EXPECT_TRUE(order.job.empty() || order.order != report.order)
          << testing::PrintToString(order);
    }
  });
}

// A state with nothing to do fails over on the next tick. Only the queue for an
// entry point may take longer, and that has a timeout.
TEST(PropertyTest, NoLivingNpcIsStuckWithoutAWayOn) {
  struct Idleness {
    Seconds since = 0;
    int ticks = 0;
    uint32_t order = 0;
  };
  for (uint64_t seed = 1; seed <= kPacks && !HasFailure(); ++seed) {
    std::map<EntityId, Idleness> idle;
    Play(seed, [&](const Moment& now) {
      for (const EntityId id : now.tick.removed) idle.erase(id);
      for (const auto& [id, entity] : now.match.entities()) {
        if (entity.archetype != "thinker" || !entity.acts() ||
            !entity.order.job.empty()) {
          idle.erase(id);
          continue;
        }
        auto& [since, ticks, order] =
            idle.try_emplace(id, Idleness{now.tick.time}).first->second;
        const bool queues =
            entity.order.state == "enter" &&
            now.tick.time - since <= RandomPack::kEntryTimeout + 1;
        // An exit by an event comes before `failed`, and may keep it moving.
        if (std::exchange(order, entity.order.order) != entity.order.order)
          ticks = 0;
        EXPECT_TRUE(queues || ++ticks <= 2)
            << id << " in " << entity.order.state;
      }
    });
  }
}

TEST(PropertyTest, TheOrderOfEntitiesAndFactsChangesNothing) {
  std::mt19937 shuffler(1);
  ExpectNoDifference([&](Game&, Tick& tick) {
    std::ranges::shuffle(tick.entities, shuffler);
    std::ranges::shuffle(tick.removed, shuffler);
    std::ranges::shuffle(tick.reports, shuffler);
    for (EntityUpdate& entity : tick.entities) {
      std::ranges::shuffle(entity.facts, shuffler);
    }
  });
}

TEST(PropertyTest, SavingAndLoadingAtEveryTickChangesNothing) {
  ExpectNoDifference([](Game& twin, Tick&) { twin.Reload(); });
}

TEST(PropertyTest, AMatchGoesOnWithAnyOtherPack) {
  for (uint64_t seed = 1; seed <= kPacks / 3; ++seed) {
    Game game(WriteRandomPack(seed).yaml, seed);
    RandomMatch match(seed);
    for (int i = 1; i <= kTicks; ++i) {
      if (i % 10 == 0) game.Reload(MakePack(WriteRandomPack(seed * i).yaml));
      Decisions decisions;
      ASSERT_TRUE(game.session().Step(match.NextTick(), decisions).ok());
      match.Obey(decisions);
    }
  }
}

}  // namespace
}  // namespace wits::test
