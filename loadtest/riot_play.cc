// What the players and NPCs of a Riot perceive and do.
#include <algorithm>
#include <cmath>
#include <string>

#include "loadtest/riot.h"

namespace wits::loadtest {
namespace {

constexpr double kCycleSeconds = 40;
constexpr double kFightShare = 0.75;
constexpr double kSecondsBetweenWounds = 10;
constexpr double kSecondsBetweenRemarks = 20;
constexpr double kFailureShare = 0.05;

constexpr float kSiteRadius = 1800;
constexpr float kPropsRadius = 1000;  // Within it, all props are in reach.
constexpr float kArmsLength = 80;
constexpr float kWalkingSpeed = 90;
constexpr float kRunningSpeed = 220;
constexpr float kMagazine = 30;

float Length(std::complex<float> vector) {
  return std::sqrt(std::norm(vector));
}

std::complex<float> Direction(std::complex<float> vector) {
  return vector / std::max(Length(vector), 1.0F);
}

}  // namespace

void Riot::Think(Site& site) {
  Body& player = site.player;
  player.next_thought = std::max(now_, player.next_thought + kThinkSeconds);
  const bool fighting =
      std::fmod(now_ / kCycleSeconds + site.phase, 1) < kFightShare;
  if (&site == sites_.data() && fighting != site.fighting) {
    client_.SetWorld(client_.FactNamed("alarm"), fighting);
  }
  site.fighting = fighting;

  Point velocity = player.velocity;
  if (Length(player.at - site.centre) > kPropsRadius) {
    velocity = Direction(site.centre - player.at) * kRunningSpeed;
  } else if (Every(2)) {
    const float speed = kWalkingSpeed * static_cast<float>(random_.Below(3));
    const Point heading = Heading();
    velocity = heading * speed;
    Face(player, heading);
  }
  if (velocity != player.velocity) {
    player.velocity = velocity;
    client_.SetNumber(player.id, facts_.vx, velocity.real());
    client_.SetNumber(player.id, facts_.vy, velocity.imag());
  }
  if (fighting && Every(2)) {
    Update(player.id, facts_.health, player.health,
           player.health > 20 ? player.health - 10 : 100);
  }
  Update(player.id, facts_.reloading, site.reloading,
         Drift(site.reloading, 1.5, 8));
  Update(player.id, facts_.hiding, site.hiding, Drift(site.hiding, 3, 15));
}

void Riot::Think(Npc& npc) {
  npc.next_thought = std::max(now_, npc.next_thought + kThinkSeconds);
  const Site& site = SiteOf(npc);
  if (npc.order != 0 && npc.job.seconds > 0 && now_ >= npc.order_ends) {
    Finish(npc);
  }
  if (npc.line != 0 && now_ >= npc.line_ends) {
    client_.AddReport({.id = npc.id, .line = npc.line});
    npc.line = 0;
  }
  Perceive(npc, site);
  Steer(npc, site);
  if (npc.knows_enemy) {
    Fight(npc);
  } else if (Every(kSecondsBetweenRemarks)) {
    client_.AddEvent({.id = npc.id, .name = "TLK_IDLE"});
  }
}

void Riot::Perceive(Npc& npc, const Site& site) {
  const EntityId id = npc.id;
  const bool knows = site.fighting && !npc.outside;
  if (knows != npc.knows_enemy) {
    npc.knows_enemy = knows;
    npc.sees_enemy = knows;
    client_.SetEntity(id, facts_.enemy, knows ? site.player.id : 0);
    client_.SetBool(id, facts_.sees_enemy, knows);
  }
  const auto drift = [&](Fact fact, bool& sent, double on, double off) {
    Update(id, fact, sent, knows && Drift(sent, on, off));
  };
  drift(facts_.sees_enemy, npc.sees_enemy, 10, 2);
  drift(facts_.cornered, npc.cornered, 3, 30);
  drift(facts_.stunned, npc.stunned, 1, 60);

  const bool near = Length(npc.at - site.centre) < kPropsRadius;
  if (near == npc.near_props) return;
  npc.near_props = near;
  const auto reach = [&](Fact fact, size_t first, size_t end) {
    std::vector<EntityId> ids;
    for (size_t prop = first; near && prop < end; ++prop) {
      ids.push_back(PropId(site, prop));
    }
    client_.SetValue(id, fact, std::move(ids));
  };
  reach(facts_.vehicles, kVehicle, kVehicle + 1);
  reach(facts_.civilians, kCivilian, kCivilian + 1);
  reach(facts_.cover, kFirstCover, kPropCount);
}

void Riot::Steer(Npc& npc, const Site& site) {
  const Point goal = npc.place ? *npc.place : PositionOf(npc.target, site);
  const Point to_target = goal - npc.at;
  const Point run = Direction(to_target) * kRunningSpeed;
  switch (npc.job.motion) {
    case Motion::kStill:
      npc.velocity = {};
      return;
    case Motion::kToward:
      npc.velocity = Length(to_target) > kArmsLength ? run : Point();
      return;
    case Motion::kAway:
      npc.velocity = -run;
      break;
    case Motion::kAround:
      npc.velocity = {-run.imag(), run.real()};
      break;
    case Motion::kWander:
      if (npc.velocity == Point() || Every(2)) {
        npc.velocity = Heading() * kWalkingSpeed;
      }
      break;
  }
  if (!npc.outside && Length(npc.at - site.centre) > kSiteRadius) {
    npc.velocity = Direction(site.centre - npc.at) * kWalkingSpeed;
  }
}

void Riot::Fight(Npc& npc) {
  if (npc.firing && npc.sees_enemy) {
    Update(npc.id, facts_.ammo, npc.ammo, std::max(npc.ammo - 1, 0.0F));
  } else if (npc.reloading && Every(1.5)) {
    Update(npc.id, facts_.ammo, npc.ammo, kMagazine);
  }
  if (!Every(kSecondsBetweenWounds)) return;
  Update(npc.id, facts_.health, npc.health,
         std::max(npc.health - Between(15, 45), 0.0F));
  if (npc.health == 0) return Kill(npc);
  const std::string shotloc = random_.Below(4) == 0 ? "leg" : "chest";
  client_.AddEvent(
      {.id = npc.id, .name = "TLK_WOUND", .facts = {{"shotloc", shotloc}}});
}

void Riot::Start(Npc& npc, const Order& order) {
  npc.firing = order.modifier == "fire" || order.job == "shoot" ||
               order.job == "suppress";
  npc.reloading = order.modifier == "reload";
  if (order.modifier == "throw_grenade") {
    Update(npc.id, facts_.has_grenade, npc.has_grenade, false);
  }
  if (order.order == npc.order) return;  // Only the modifier is new.
  npc.order = order.order;
  npc.target = order.target;
  npc.place.reset();
  if (order.at) npc.place = Point((*order.at)[0], (*order.at)[1]);
  npc.job = JobNamed(order.job);
  npc.order_ends = now_ + npc.job.seconds * Between(0.5F, 1.5F);
}

void Riot::Finish(Npc& npc) {
  const bool done = random_.Uniform() >= kFailureShare;
  client_.AddReport({.id = npc.id,
                     .order = npc.order,
                     .status = done ? Outcome::kDone : Outcome::kFailed});
  npc.order = 0;
  switch (done ? npc.job.effect : Effect::kNone) {
    case Effect::kNone:
      break;
    case Effect::kReload:
      Update(npc.id, facts_.ammo, npc.ammo, kMagazine);
      break;
    case Effect::kHeal:
      if (Npc* ally = FindNpc(npc.target)) {
        Update(ally->id, facts_.health, ally->health,
               std::min(ally->health + 25, RoleOf(IndexOf(*ally)).max_health));
      }
      break;
    case Effect::kEnter:
      npc.outside = false;
      npc.at *= 0.8F;  // Over the wall.
      Place(npc.id, npc.at);
      client_.SetSymbol(npc.id, facts_.zone, client_.SymbolNamed("island"));
      break;
  }
}

void Riot::Update(EntityId id, Fact fact, bool& sent, bool value) {
  if (sent != value) client_.SetBool(id, fact, value);
  sent = value;
}

void Riot::Update(EntityId id, Fact fact, float& sent, float value) {
  if (sent != value) client_.SetNumber(id, fact, value);
  sent = value;
}

// The next value of a flag that stays on, and off, so long on average.
bool Riot::Drift(bool value, double seconds_on, double seconds_off) {
  return value != Every(value ? seconds_on : seconds_off);
}

// Asked at each thought, holds once in `seconds` on average.
bool Riot::Every(double seconds) {
  return random_.Uniform() * seconds < kThinkSeconds;
}

}  // namespace wits::loadtest
