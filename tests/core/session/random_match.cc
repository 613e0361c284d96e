#include "tests/core/session/random_match.h"

#include <array>
#include <utility>
#include <vector>

namespace wits::test {
namespace {

// Always there, so that an approach can end.
constexpr EntityId kHero = 9999;

}  // namespace

EntityId RandomMatch::AnyId() { return random_.Below(last_id_ + 1); }

std::string RandomMatch::AnyGroup() {
  return std::array{"", "a", "a", "b"}[random_.Below(4)];
}

Tick RandomMatch::NextTick() {
  Tick tick{.time = now_};
  now_ += std::array{0.0, 0.1, 0.5, 1.0}[random_.Below(4)];
  if (entities_.try_emplace(kHero, Entity{"player"}).second) {
    tick.entities.push_back({kHero, "player"});
  }
  if (OneIn(5)) tick.world = {{"alarm", OneIn(2)}};
  for (EntityId id = 1; id <= last_id_; ++id) {
    if (entities_.contains(id) && OneIn(40)) {
      entities_.erase(id);
      tick.removed.push_back(id);
    }
    if (entities_.contains(id)) {
      Stir(id, entities_[id], tick);
    } else if (!requested_.contains(id) && OneIn(3)) {
      Create(id, tick);
    }
  }
  return tick;
}

void RandomMatch::Create(EntityId id, Tick& tick) {
  if (OneIn(6)) {
    tick.spawns.push_back(
        {id, "island", "thinker", requested_[id] = AnyGroup()});
    return;
  }
  const Entity& entity = entities_[id] = {
      std::array{"player", "doer", "thinker", "thinker"}[random_.Below(4)],
      AnyGroup()};
  tick.entities.push_back({id, entity.archetype, entity.group, SomeFacts()});
}

void RandomMatch::Stir(EntityId id, Entity& entity, Tick& tick) {
  EntityUpdate update{.id = id, .facts = SomeFacts()};
  if (std::exchange(entity.spawning, false) || OneIn(entity.alive ? 40 : 5)) {
    update.facts.push_back({"alive", entity.alive = !entity.alive});
  }
  if (OneIn(entity.paused ? 3 : 40)) {
    update.facts.push_back({"paused", entity.paused = !entity.paused});
  }
  if (OneIn(30)) update.group = entity.group = AnyGroup();
  tick.entities.push_back(std::move(update));

  if (OneIn(15)) tick.events.push_back({id, OneIn(3) ? "stun" : "shot"});
  if (!entity.acts()) entity.order = {};
  if (!entity.order.job.empty() && OneIn(5)) {
    tick.reports.push_back(
        {.id = id,
         .order = entity.order.order,
         .status = OneIn(4) ? Outcome::kFailed : Outcome::kDone});
  }
}

std::vector<NamedValue> RandomMatch::SomeFacts() {
  // Few distinct values, so that ties are common.
  const auto number = [&](size_t count, size_t step) {
    return static_cast<double>(random_.Below(count) * step);
  };
  std::vector<NamedValue> facts = {
      {"health", number(6, 21)},
      {"x", number(4, 3)},
      {"y", number(4, 4)},
      {"armed", OneIn(2)},
      {"mood", std::array{"calm", "CALM", "wild", ""}[random_.Below(4)]},
      {"zone", std::array{"west", "east", "yard", "yard"}[random_.Below(4)]},
      {"enemy", static_cast<double>(AnyId())},
      {"seen", std::vector{AnyId(), AnyId(), AnyId()}},
      {"undeclared", number(2, 1)}};
  std::erase_if(facts, [&](const NamedValue&) { return !OneIn(4); });
  if (!facts.empty() && OneIn(10)) facts[0].value = {};
  return facts;
}

void RandomMatch::Obey(const Decisions& decisions) {
  for (const Spawn& spawn : decisions.spawns) {
    requested_.erase(spawn.id);
    entities_[spawn.id] = {.archetype = spawn.archetype,
                           .group = spawn.group,
                           .alive = false,
                           .spawning = true};
  }
  for (const Order& order : decisions.orders)
    entities_.at(order.id).order = order;
}

}  // namespace wits::test
