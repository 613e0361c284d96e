// All that the game says to Wits, and what it does with the answers.
#include "game.h"

#include <algorithm>
#include <cmath>

namespace town {
namespace {

constexpr double kPacesInSecond = 40;
constexpr float kArmsLength = 6;
constexpr double kLineSeconds = 2;
constexpr int kTownsInRow = 8;
constexpr int kTownSpacing = 1500;

}  // namespace

Game::Game(wits::Client& client, int towns) : client_(client) {
  const std::vector<Placement> layout = LayOutTown();
  for (int i = 0; i < towns; ++i) {
    const int east = i % kTownsInRow * kTownSpacing;
    const int south = i / kTownsInRow * kTownSpacing;
    const Point corner(static_cast<float>(east), static_cast<float>(south));
    for (const auto& [archetype, at] : layout) {
      bodies_.push_back({bodies_.size() + 1, archetype, corner + at});
      client_.AddEntity(bodies_.back().id, archetype);
      Describe(bodies_.back());
    }
  }
}

void Game::Step(double time) {
  const auto paces = static_cast<float>((time - time_) * kPacesInSecond);
  time_ = time;
  client_.SetWorld(hour_, std::fmod(kFirstHour + time / kSecondsInHour, 24));
  for (Body& each : bodies_) {
    if (each.walking) Walk(each, paces);
    if (each.line != 0 && time >= each.line_ends) {
      client_.AddReport({.id = each.id, .line = each.line});
      each.line = 0;
    }
  }
}

// Every other job is an animation, which plays until the pack ends it.
void Game::Obey(const wits::Decisions& decisions) {
  for (const wits::Order& order : decisions.orders) {
    Body& villager = bodies_.at(order.id - 1);
    villager.order = order;
    villager.walking = order.job == "walk" || order.job == "carry";
  }
  for (const wits::Line& line : decisions.lines) {
    Body& speaker = bodies_.at(line.id - 1);
    speaker.line = line.line;
    speaker.line_ends = time_ + kLineSeconds;
  }
}

// Walks onto a place or a bed, and up to anything else.
void Game::Walk(Body& walker, float paces) {
  const wits::Order& order = walker.order;
  if (!order.at && order.target == 0) return;
  const Point goal =
      order.at ? Point((*order.at)[0], (*order.at)[1]) : body(order.target).at;
  const bool onto = order.at || body(order.target).archetype == "bed";
  const float distance = std::abs(goal - walker.at);
  const float left = distance - (onto ? 0 : kArmsLength);
  if (left > 0) {
    walker.at += (goal - walker.at) * (std::min(paces, left) / distance);
    Describe(walker);
  }
  if (left <= paces) {
    client_.AddReport({.id = walker.id, .order = order.order});
    walker.walking = false;
  }
}

void Game::Describe(const Body& moved) {
  client_.SetNumber(moved.id, x_, moved.at.real());
  client_.SetNumber(moved.id, y_, moved.at.imag());
}

}  // namespace town
