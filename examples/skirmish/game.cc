// All that the game says to Wits, and what it does with the answers.
#include "game.h"

#include <algorithm>
#include <cmath>
#include <variant>
#include <vector>

namespace skirmish {
namespace {

constexpr double kRoundSeconds = 600;
constexpr double kLineSeconds = 1.5;
constexpr float kCoverReach = 1200;

float MaxHealth(const std::string& archetype) {
  static const std::map<std::string, float> kHealth = {
      {"brawler", 150}, {"soldier", 120}, {"commander", 120},
      {"scout", 80},    {"zombie", 60},   {"boss", 400}};
  const auto found = kHealth.find(archetype);
  return found == kHealth.end() ? 100 : found->second;
}

}  // namespace

Game::Game(wits::Client& client, Chronicle& chronicle, std::uint32_t seed)
    : client_(client), chronicle_(chronicle), random_(seed) {
  client_.AddEntity(kPlayer, "player");
  client_.AddEntity(kDirector, "director");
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
  if (player_health_ <= 0) return End("The player falls.");
  if (time() >= kRoundSeconds) return End("Time is up.");
  if (quiet_) return End("The island is quiet.");

  PlayPlayer();
  for (auto& [id, npc] : npcs_) {
    if (npc.health <= 0) continue;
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
  for (const wits::Spawn& spawn : decisions.spawns) Embody(spawn);
  for (const wits::Order& order : decisions.orders) {
    if (order.id == kDirector) {
      Announce(order);
      continue;
    }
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

void Game::Embody(const wits::Spawn& spawn) {
  const std::string name =
      spawn.archetype + " " + std::to_string(next_number_++);
  Npc& npc = npcs_[spawn.id] = {spawn.id, name, MaxHealth(spawn.archetype)};
  npc.at = SpawnPoint(spawn.zone, spawn.point);
  client_.SetBool(npc.id, alive_, true);
  npc.inside = spawn.zone == "bunker";
  chronicle_.Tell(name +
                  (npc.inside ? " comes out of the " : " lands in the ") +
                  spawn.zone + ".");
}

// The director has no body. Its orders say how the round stands.
void Game::Announce(const wits::Order& order) {
  if (order.job == "end_riot") quiet_ = true;
  if (order.job != "announce_wave") return;
  for (const wits::NamedValue& param : order.params) {
    const auto* round = std::get_if<double>(&param.value);
    if (param.name != "round" || round == nullptr) continue;
    chronicle_.Tell("Here comes wave " + std::to_string(std::lround(*round)) +
                    ".");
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
  client_.SetPosition(kPlayer, aim_,
                      {player_aim_.real(), player_aim_.imag(), 0});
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
