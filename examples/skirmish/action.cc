// What stays with the game: how bodies move, and how they hurt each other.
#include <algorithm>
#include <set>
#include <string>
#include <variant>

#include "game.h"

namespace skirmish {
namespace {

constexpr float kStride = 25;  // In a frame.
constexpr float kArmsLength = 90;
constexpr float kPlayerRange = 1400;

const std::set<std::string> kChases = {"approach", "close_in", "run_forwards",
                                       "berserk"};
const std::set<std::string> kBlows = {"melee",  "punch",      "pin",
                                      "disarm", "slide_kick", "strangle"};

// Returns true on arrival.
bool RunTo(Point& at, Point goal) {
  if (Distance(at, goal) < kArmsLength) return true;
  at += Direction(at, goal) * kStride;
  return false;
}

// Runs one stride, but not into the sea.
void Run(Point& at, Point direction) {
  const Point next = at + direction * kStride;
  if (std::max(std::abs(next.real()), std::abs(next.imag())) < kShore) {
    at = next;
  }
}

// Empty if the order has no such text.
std::string TextParam(const wits::Order& order, const std::string& name) {
  for (const wits::NamedValue& param : order.params) {
    const auto* text = std::get_if<std::string>(&param.value);
    if (param.name == name && text != nullptr) return *text;
  }
  return "";
}

}  // namespace

// Walks a route, hunts whoever is on the island, and stands still to shoot.
void Game::PlayPlayer() {
  const Point before = player_at_;
  Npc* target = PlayersTarget();
  player_aim_ = target != nullptr
                    ? target->at
                    : kPlayerRoute[frame_ / 80 % kPlayerRoute.size()];
  if (target == nullptr) {
    RunTo(player_at_, player_aim_);
  } else if (!InSight(player_at_, target->at) ||
             Distance(player_at_, target->at) > kPlayerRange) {
    RunTo(player_at_, target->at);
  } else if (OneIn(7)) {
    Hurt(*target, 25);
  }
  player_velocity_ = (player_at_ - before) / kFrameSeconds;
  player_health_ = std::min(player_health_ + 4 * kFrameSeconds, 100.0F);
}

Npc* Game::PlayersTarget() {
  Npc* nearest = nullptr;
  for (auto& [id, npc] : npcs_) {
    if (!npc.inside || npc.health <= 0) continue;
    if (nearest == nullptr ||
        Distance(player_at_, npc.at) < Distance(player_at_, nearest->at)) {
      nearest = &npc;
    }
  }
  return nearest;
}

// Any other job means standing, perhaps shooting, until the pack ends it.
void Game::CarryOut(Npc& npc) {
  npc.order_seconds += kFrameSeconds;
  Shoot(npc);
  const std::string job = npc.order.job;
  const Point to_player = Direction(npc.at, player_at_);
  if (job == "move_to" || job == "play_entry") {
    Enter(npc);
  } else if (job == "take_cover" || job == "hide") {
    TakeCover(npc);
  } else if (job == "heal") {
    Heal(npc);
  } else if (job == "strafe" || job == "roll" || job == "patrol") {
    Run(npc.at, to_player * Point(0, 1));
  } else if (job == "retreat" || job == "run_backwards") {
    Run(npc.at, -to_player);
  } else if (job == "seek" || job == "flank") {
    const wits::Position place = npc.order.at.value_or(wits::Position());
    if (RunTo(npc.at, {place[0], place[1]})) Finish(npc);
  } else if (kChases.contains(job)) {
    if (RunTo(npc.at, player_at_)) Finish(npc);
  } else if (kBlows.contains(job)) {
    Strike(npc);
  }
}

// A blow takes a second, and misses a player who has got away by then.
void Game::Strike(Npc& npc) {
  if (npc.order_seconds < 1) return;
  if (Distance(npc.at, player_at_) < 2 * kArmsLength) player_health_ -= 3;
  Finish(npc);
}

void Game::Enter(Npc& npc) {
  const auto point = kEntryPoints.find(TextParam(npc.order, "point"));
  if (point == kEntryPoints.end()) return Finish(npc, wits::Outcome::kFailed);
  if (npc.order.job == "move_to") {
    RunTo(npc.at, point->second);  // Wits sees it arrive.
  } else if (npc.order_seconds > 1.5F) {
    npc.at = point->second * 0.95F;
    npc.inside = true;
    chronicle_.Enter(npc.name, point->first, TextParam(npc.order, "animation"));
    Finish(npc);
  }
}

void Game::TakeCover(Npc& npc) {
  const Point crate = kCrates.at(npc.order.target - kFirstCrate);
  const Point far_side =
      crate + Direction(player_at_, crate) * (2 * kCrateRadius);
  if (!RunTo(npc.at, far_side) || npc.order_seconds < 2.5F) return;
  npc.ammo = 30;
  Finish(npc);
}

void Game::Heal(Npc& npc) {
  Npc& ally = npcs_.at(npc.order.target);
  if (ally.health <= 0 || !RunTo(npc.at, ally.at)) return;
  ally.health = std::min(ally.health + 25, ally.max_health);
  chronicle_.Tell(npc.name + " patches up " + ally.name + ".");
  Finish(npc);
}

void Game::Shoot(Npc& npc) {
  const wits::Order& order = npc.order;
  if (order.job == "reload" || order.modifier == "reload") {
    if (OneIn(15)) npc.ammo = 30;
    if (npc.ammo > 0 && order.job == "reload") Finish(npc);
  } else if (order.job == "shoot" || order.job == "suppress" ||
             order.job == "berserk" || order.modifier == "fire") {
    if (npc.ammo == 0 || !OneIn(3)) return;
    --npc.ammo;
    if (InSight(npc.at, player_at_) && OneIn(4)) player_health_ -= 1;
  }
}

}  // namespace skirmish
