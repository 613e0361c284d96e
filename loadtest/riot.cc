#include "loadtest/riot.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "core/base/text.h"

namespace wits::loadtest {
namespace {

constexpr float kSiteSpacing = 8000;
constexpr float kSpawnDistance = 3500;  // From the island's centre.
// So far off that a player who walks on still looks the same way.
constexpr float kAimDistance = 5000;
constexpr double kCorpseSeconds = 2;

// Rounding from doubles hides how math libraries differ in the last bit.
std::complex<float> Polar(double radius, double angle) {
  return std::complex<float>(std::polar(radius, angle));
}

// Where a prop stands, from the centre of its site.
std::complex<float> PropOffset(size_t prop) {
  return Polar(500, static_cast<double>(prop));
}

std::complex<float> SpawnPosition(std::string_view zone) {
  if (zone == "north") return {0, kSpawnDistance};
  return zone == "west" ? -kSpawnDistance : kSpawnDistance;
}

// Half of the island's NPCs, which is within the arena's `max_active`.
bool ComesThroughArena(size_t index) {
  return index < kSiteSize && index % 2 == 1;
}

}  // namespace

Riot::Riot(Client& client, size_t npcs, uint64_t seed)
    : client_(client), random_(seed), npcs_(npcs) {
  client_.SetWorld(client_.FactNamed("wave"), 4.0);
  const size_t sites = (npcs + kSiteSize - 1) / kSiteSize;
  const auto side = static_cast<size_t>(std::ceil(std::sqrt(sites)));
  for (size_t i = 0; i < sites; ++i) {
    const size_t row = i / side;
    AddSite(kSiteSpacing *
            Point(static_cast<float>(i % side), static_cast<float>(row)));
  }
  first_npc_id_ = 1 + sites * kPropCount;
  for (Npc& npc : npcs_) Recruit(npc, first_npc_id_ + IndexOf(npc));
}

void Riot::Step(double time) {
  const auto elapsed = static_cast<float>(time - now_);
  now_ = time;
  for (; !corpses_.empty() && corpses_[0].until <= now_; corpses_.pop_front()) {
    client_.Remove(corpses_[0].id);
  }
  for (size_t index = 0; index < sites_.size(); index += nth_site_) {
    Site& site = sites_[index];
    Move(site.player, elapsed);
    if (now_ >= site.player.next_thought) Think(site);
  }
  for (size_t first = 0; first < npcs_.size(); first += nth_site_ * kSiteSize) {
    const size_t count = std::min(kSiteSize, npcs_.size() - first);
    for (Npc& npc : std::span(npcs_).subspan(first, count)) {
      if (!npc.alive) continue;
      Move(npc, elapsed);
      if (now_ >= npc.next_thought) Think(npc);
    }
  }
}

void Riot::Obey(const Decisions& decisions) {
  for (const Spawn& spawn : decisions.spawns) {
    Npc* npc = FindNpc(spawn.id);
    if (npc == nullptr || npc->alive) continue;
    npc->outside = true;
    client_.SetBool(npc->id, facts_.alive, true);
    Embody(*npc, SpawnPosition(spawn.zone));
  }
  for (const Order& order : decisions.orders) {
    if (Npc* npc = FindNpc(order.id)) Start(*npc, order);
  }
  for (const Line& line : decisions.lines) {
    if (Npc* npc = FindNpc(line.id)) {
      npc->line = line.line;
      npc->line_ends = now_ + Between(0.5F, 1.5F);
    }
  }
}

void Riot::AddSite(Point centre) {
  Site& site = sites_.emplace_back();
  site.centre = centre;
  // The island starts with a fight, so that even a short run has one.
  site.phase = sites_.size() == 1 ? 0 : random_.Uniform();
  site.player = {.id = PropId(site, kPlayer),
                 .at = centre,
                 .health = 100,
                 .next_thought = random_.Uniform() * kThinkSeconds};
  constexpr std::string_view kArchetypes[] = {"player", "vehicle", "civilian",
                                              "cover"};
  for (size_t prop = 0; prop < kPropCount; ++prop) {
    const EntityId id = PropId(site, prop);
    client_.AddEntity(id, kArchetypes[std::min<size_t>(prop, kFirstCover)]);
    Place(id, PositionOf(id, site));
  }
  Face(site.player, Heading());
}

void Riot::Recruit(Npc& npc, EntityId id) {
  npc = {};
  npc.id = id;
  const size_t index = IndexOf(npc);
  const std::string archetype(RoleOf(index).archetype);
  if (ComesThroughArena(index)) {
    return client_.RequestSpawn({id, "island", archetype, GroupOf(index)});
  }
  client_.AddEntity(id, archetype);
  client_.SetGroup(id, GroupOf(index));
  const Point heading = Heading();
  Embody(npc, SiteOf(npc).centre + heading * Between(200, 1600));
}

void Riot::Embody(Npc& npc, Point at) {
  const Role& role = RoleOf(IndexOf(npc));
  ++living_;
  npc.alive = true;
  npc.at = at;
  npc.next_thought = now_ + random_.Uniform() * kThinkSeconds;
  Place(npc.id, at);
  // The first NPCs are as worn as later ones will be, so there is no calm start
  // to flatter a short run.
  const bool worn = now_ == 0;
  Update(npc.id, facts_.health, npc.health,
         role.max_health * (worn ? Between(0.2F, 1) : 1));
  if (worn) Update(npc.id, facts_.ammo, npc.ammo, std::floor(Between(1, 31)));
  Update(npc.id, facts_.has_grenade, npc.has_grenade, random_.Below(3) == 0);
  if (role.archetype == "follower") {
    client_.SetEntity(npc.id, facts_.leader, SiteOf(npc).player.id);
  }
}

void Riot::Kill(Npc& npc) {
  --living_;
  client_.SetBool(npc.id, facts_.alive, false);
  client_.AddEvent({.id = npc.id, .name = "TLK_DEATH"});
  corpses_.push_back({npc.id, now_ + kCorpseSeconds});

  // A squad that has lost as many as it holds forms a new group, so that the
  // pack's count of losses does not grow for ever.
  const size_t index = IndexOf(npc);
  const size_t first = index - index % kSquadSize;
  if (++SiteOf(npc).losses[index / kSquadSize % 2] % kSquadSize == 0) {
    for (size_t i = first; i < std::min(first + kSquadSize, npcs_.size());
         ++i) {
      if (i != index && npcs_[i].alive) {
        client_.SetGroup(npcs_[i].id, GroupOf(i));
      }
    }
  }
  Recruit(npc, npc.id + npcs_.size());
}

void Riot::Move(Body& body, float seconds) {
  if (body.velocity == Point()) return;
  body.at += body.velocity * seconds;
  Place(body.id, body.at);
}

void Riot::Place(EntityId id, Point at) {
  client_.SetNumber(id, facts_.x, at.real());
  client_.SetNumber(id, facts_.y, at.imag());
}

void Riot::Face(const Body& player, Point heading) {
  const Point aim = player.at + heading * kAimDistance;
  client_.SetPosition(player.id, facts_.aim, {aim.real(), aim.imag(), 0});
}

std::string Riot::GroupOf(size_t index) const {
  const size_t squad = index / kSquadSize;
  return Cat("s", squad, ".", sites_[squad / 2].losses[squad % 2] / kSquadSize);
}

EntityId Riot::PropId(const Site& site, size_t prop) const {
  return 1 + (&site - sites_.data()) * kPropCount + prop;
}

// A recruit's id is its predecessor's plus the number of NPCs.
Riot::Npc* Riot::FindNpc(EntityId id) {
  if (id < first_npc_id_) return nullptr;
  Npc& npc = npcs_[(id - first_npc_id_) % npcs_.size()];
  return npc.id == id ? &npc : nullptr;
}

// Anything that is neither an NPC nor a prop of `site` counts as its player.
Riot::Point Riot::PositionOf(EntityId id, const Site& site) {
  if (const Npc* npc = FindNpc(id)) return npc->at;
  const EntityId prop = id - site.player.id;
  if (prop == kPlayer || prop >= kPropCount) return site.player.at;
  return site.centre + PropOffset(prop);
}

float Riot::Between(float low, float high) {
  return low + (high - low) * static_cast<float>(random_.Uniform());
}

Riot::Point Riot::Heading() {
  return Polar(1, Between(0, 2 * std::numbers::pi_v<float>));
}

}  // namespace wits::loadtest
