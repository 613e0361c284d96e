// All that the game says to Wits, and what it does with the answers.
#include "game.h"

#include <algorithm>
#include <vector>

namespace skirmish {
namespace {

constexpr double kRoundSeconds = 600;
constexpr double kLineSeconds = 1.5;
constexpr float kCoverReach = 1200;

struct Recruit {
  std::string archetype;
  float health;
  int count = 1;
};

const std::vector<std::vector<Recruit>> kWaves = {
    {{"thug", 100, 5}, {"medic", 100}, {"brawler", 150, 2}},
    {{"commander", 120}, {"soldier", 120, 4}, {"scout", 80}, {"medic", 100}},
    {{"zombie", 60, 4}, {"soldier", 120, 2}, {"boss", 400}}};

}  // namespace

Game::Game(wits::Client& client, Chronicle& chronicle, std::uint32_t seed)
    : client_(client), chronicle_(chronicle), random_(seed) {
  client_.AddEntity(kPlayer, "player");
  wits::EntityId id = kFirstCrate;
  for (const Point crate : kCrates) {
    client_.AddEntity(id, "cover");
    client_.SetNumber(id, x_, crate.real());
    client_.SetNumber(id, y_, crate.imag());
    ++id;
  }
}

void Game::Step() {
  ++frame_;
  chronicle_.SetTime(time());
  const bool cleared = std::ranges::all_of(
      npcs_, [](const auto& entry) { return entry.second.health <= 0; });
  if (player_health_ <= 0) return End("The player falls.");
  if (time() >= kRoundSeconds) return End("Time is up.");
  if (cleared && wave_ == kWaves.size()) return End("The island is quiet.");
  if (cleared) StartWave();

  PlayPlayer();
  for (auto& [id, npc] : npcs_) {
    if (!npc.spawned || npc.health <= 0) continue;
    CarryOut(npc);
    if (npc.line != 0 && time() >= npc.line_ends) {
      client_.AddReport({.id = id, .line = npc.line});
      npc.line = 0;
    }
    Describe(npc);
  }
  DescribePlayer();
}

// Each tick is answered before the next, so every id is known. A game that
// polls must skip those that it has removed since.
void Game::Obey(const wits::Decisions& decisions) {
  for (const wits::Spawn& spawn : decisions.spawns) {
    Npc& npc = npcs_.at(spawn.id);
    npc.spawned = true;
    npc.at = SpawnPoint(spawn.zone, spawn.point);
    client_.SetBool(npc.id, alive_, true);
    chronicle_.Tell(npc.name + " lands in the " + spawn.zone + ".");
  }
  for (const wits::Order& order : decisions.orders) {
    Npc& npc = npcs_.at(order.id);
    // The same number means the same job, with another modifier.
    if (order.order != npc.order.order) npc.order_seconds = 0;
    npc.order = order;
    chronicle_.Choose(npc.name, order.option);
  }
  for (const wits::Line& line : decisions.lines) {
    Npc& npc = npcs_.at(line.id);
    npc.line = line.line;
    npc.line_ends = time() + kLineSeconds;
    chronicle_.Say(npc.name, npc.at, line.text);
  }
}

// Asks for the whole wave at once. The arena lets it in as it has room.
void Game::StartWave() {
  for (const auto& [id, npc] : npcs_) client_.Remove(id);
  npcs_.clear();
  const std::vector<Recruit>& recruits = kWaves[wave_++];
  const std::string group = "wave " + std::to_string(wave_);
  chronicle_.Tell("Here comes " + group + ".");
  client_.SetWorld(client_.FactNamed("wave"), static_cast<double>(wave_));
  for (const auto& [archetype, health, count] : recruits) {
    for (int i = 0; i < count; ++i) {
      const wits::EntityId id = next_id_++;
      Npc& npc = npcs_[id] = {id, archetype + " " + std::to_string(id), health};
      if (archetype == "boss") {  // Has been on the island all along.
        npc.spawned = npc.inside = true;
        npc.at = {0, -2500};
        client_.AddEntity(id, archetype);
        client_.SetGroup(id, group);
      } else {
        client_.RequestSpawn({id, "island", archetype, group});
      }
    }
  }
}

// Sends everything every frame, which is simplest. Facts persist, so a larger
// game would send only what changed.
void Game::Describe(const Npc& npc) {
  const wits::EntityId id = npc.id;
  client_.SetNumber(id, x_, npc.at.real());
  client_.SetNumber(id, y_, npc.at.imag());
  client_.SetNumber(id, health_, npc.health);
  client_.SetNumber(id, ammo_, static_cast<float>(npc.ammo));
  chronicle_.Trace(npc.name, npc.at);
  if (!npc.inside) return;

  client_.SetSymbol(id, zone_, island_);
  client_.SetEntity(id, enemy_, kPlayer);
  client_.SetBool(id, sees_enemy_, InSight(npc.at, player_at_));
  std::vector<wits::EntityId> cover;
  for (std::size_t i = 0; i < kCrates.size(); ++i) {
    if (Distance(npc.at, kCrates[i]) < kCoverReach) {
      cover.push_back(kFirstCrate + i);
    }
  }
  client_.SetValue(id, cover_in_reach_, cover);
}

void Game::DescribePlayer() {
  client_.SetNumber(kPlayer, x_, player_at_.real());
  client_.SetNumber(kPlayer, y_, player_at_.imag());
  client_.SetNumber(kPlayer, vx_, player_velocity_.real());
  client_.SetNumber(kPlayer, vy_, player_velocity_.imag());
  client_.SetNumber(kPlayer, health_, std::max(player_health_, 0.0F));
  chronicle_.Trace("player", player_at_);
}

void Game::Finish(Npc& npc, wits::Outcome outcome) {
  client_.AddReport(
      {.id = npc.id, .order = npc.order.order, .status = outcome});
  npc.order = {};
}

void Game::Hurt(Npc& npc, float damage) {
  npc.health -= damage;
  if (npc.health > 0) {
    const std::string where = OneIn(4) ? "leg" : "chest";
    client_.AddEvent(
        {.id = npc.id, .name = "TLK_WOUND", .facts = {{"shotloc", where}}});
    return;
  }
  client_.SetBool(npc.id, alive_, false);
  client_.AddEvent({.id = npc.id, .name = "TLK_DEATH"});
  chronicle_.Die(npc.name, npc.at);
}

void Game::End(const std::string& how) {
  chronicle_.Tell(how + " The round is over.");
  over_ = true;
}

}  // namespace skirmish
