// Calls on a client, packed and perhaps merged, mean what a tick by name does.

#include <chrono>
#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "gtest/gtest.h"

#include "client_sdk/session_backend.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/facts/values.h"
#include "core/session/session.h"
#include "tests/support/game.h"
#include "wits/client.h"

namespace wits {
namespace {

constexpr auto kForever = std::chrono::nanoseconds::max();

// Its orders show every fact of the NPC.
constexpr std::string_view kMirrorPack = R"(
facts:
  health: {type: number, range: [0, 100]}
  armed: bool
  weapon: {type: symbol, values: [pistol, smg]}
  enemy: entity
  allies: entities
  home: position
behaviors:
  show:
    max_time: 0.5
    params:
      health: {is: health}
      armed: {is: armed}
      smg: {is: weapon == 'smg'}
      enemy: {is: enemy}
      home: {is: home}
      allies:
        is: count(allies, other.health > 20)
      squad: {is: group.alive}
archetypes:
  guard: {behaviors: [show]}
)";

// Sets a fact of any name to a value of any kind, and returns it by name.
NamedValue SetAnyFact(Client& client, EntityId id, Random& random) {
  const std::vector<std::string> names = {"health", "Health", "armed", "weapon",
                                          "enemy",  "allies", "home",  "helth"};
  const std::vector<std::string> symbols = {"smg", "SMG", "pistol", "spoon"};
  const std::vector<float> numbers = {0, 2, 30.5F, 250, -1, NAN, INFINITY};
  const std::vector<Value> values = {
      Value(), 0.1, 1e300, "3", Malformed{}, std::vector<EntityId>{1, 2, 3}};
  const auto any = [&](const auto& list) {
    return list[random.Below(list.size())];
  };
  const std::string name = any(names);
  const Fact fact = client.FactNamed(name);
  switch (random.Below(6)) {
    case 0: {
      const float number = any(numbers);
      client.SetNumber(id, fact, number);
      return {name, double{number}};
    }
    case 1: {
      const bool flag = random.Below(2) == 1;
      client.SetBool(id, fact, flag);
      return {name, flag};
    }
    case 2: {
      const std::string symbol = any(symbols);
      client.SetSymbol(id, fact, client.SymbolNamed(symbol));
      return {name, symbol};
    }
    case 3: {
      const EntityId target = random.Below(6);
      client.SetEntity(id, fact, target);
      return {name, EntityValue(target)};
    }
    case 4: {
      const Position position = {any(numbers), any(numbers), 1};
      client.SetPosition(id, fact, position);
      return {name, position};
    }
    default: {
      const Value value = any(values);
      client.SetValue(id, fact, value);
      return {name, value};
    }
  }
}

// Makes random calls, and returns the tick by name that means the same.
Tick DescribeAnyTick(Client& client, Random& random) {
  Tick tick;
  for (int call = 0; call < 40; ++call) {
    const EntityId id = 1 + random.Below(5);
    if (random.Below(40) == 0) {
      client.Remove(id);
      tick.removed.push_back(id);
      std::erase_if(tick.entities, [&](const auto& e) { return e.id == id; });
      continue;
    }
    EntityUpdate& update = tick.entities.emplace_back(id, "guard");
    client.AddEntity(id, update.archetype);
    if (random.Below(10) == 0) {
      update.group = Cat("squad", random.Below(2));
      client.SetGroup(id, *update.group);
    }
    update.facts.push_back(SetAnyFact(client, id, random));
  }
  return tick;
}

TEST(ClientEquivalenceTest, AnyCallsAreAnsweredAsTheSameTickByName) {
  const auto pack = test::MakePack(kMirrorPack);
  Session by_name(pack, 1);
  Client client = sdk::ClientFactory::Make(
      std::make_unique<sdk::SessionBackend>(Session(pack, 1)));
  Random random(2024);
  size_t orders = 0;
  for (int time = 0; time < 500; ++time) {
    Tick tick = DescribeAnyTick(client, random);
    tick.time = time;
    Decisions expected;
    ASSERT_TRUE(by_name.Step(tick, expected).ok());
    Decisions actual;
    ASSERT_EQ(client.Submit(time), SubmitResult::kQueued);
    ASSERT_TRUE(client.Wait(actual, kForever)) << client.error();
    ASSERT_EQ(actual, expected);
    orders += actual.orders.size();
  }
  EXPECT_GT(orders, 2000);
}

TEST(ClientEquivalenceTest, MergedTicksAreAnsweredAsOneTickWithAllTheirCalls) {
  const auto pack = test::MakePack(kMirrorPack);
  const auto start = [&](const MatchOptions& match) {
    return sdk::ClientFactory::Make(
        std::make_unique<sdk::SessionBackend>(Session(pack, 1)), match);
  };
  // Every value fits its fact, as a later one that did not would be ignored.
  const auto describe = [](Client& client, uint64_t seed) {
    Random random(seed);
    for (int call = 0; call < 20; ++call) {
      const EntityId id = 1 + random.Below(5);
      if (random.Below(20) == 0) client.Remove(id);
      client.AddEntity(id, "guard");
      if (random.Below(5) == 0) client.SetGroup(id, Cat(random.Below(2)));
      client.SetNumber(id, client.FactNamed("health"),
                       static_cast<float>(random.Below(100)));
      client.SetEntity(id, client.FactNamed("enemy"), random.Below(6));
      client.SetValue(id, client.FactNamed("allies"),
                      std::vector<EntityId>{1 + random.Below(5)});
    }
  };
  Client merging = start({.max_pending_ticks = 1, .merge_ticks = true});
  Client plain = start({});
  Decisions expected;
  Decisions actual;
  for (int time = 0; time < 1000; time += 10) {
    ASSERT_EQ(merging.Submit(time), SubmitResult::kQueued);
    ASSERT_EQ(plain.Submit(time), SubmitResult::kQueued);
    for (int part = 1; part < 10; ++part) {
      describe(merging, time + part);
      describe(plain, time + part);
      ASSERT_EQ(merging.Submit(time + part),
                part == 1 ? SubmitResult::kQueued : SubmitResult::kMerged);
    }
    ASSERT_EQ(plain.Submit(time + 9), SubmitResult::kQueued);
    for (int answer = 0; answer < 2; ++answer) {
      ASSERT_TRUE(plain.Wait(expected, kForever));
      ASSERT_TRUE(merging.Wait(actual, kForever));
      ASSERT_EQ(actual, expected);
    }
    ASSERT_FALSE(actual.orders.empty());
  }
}

}  // namespace
}  // namespace wits
