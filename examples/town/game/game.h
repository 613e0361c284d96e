#ifndef WITS_EXAMPLES_TOWN_GAME_GAME_H_
#define WITS_EXAMPLES_TOWN_GAME_GAME_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "level.h"

#include "wits/client.h"

namespace town {

// A second of game time is a minute in the town. A match begins at 03:00.
constexpr double kSecondsInHour = 60;
constexpr double kFirstHour = 3;

struct Body {
  wits::EntityId id = 0;
  std::string_view archetype;
  Point at;

  wits::Order order;
  bool walking = false;
  std::uint32_t line = 0;  // That it is saying, or zero.
  double line_ends = 0;
};

// Keeps the clock, moves bodies where they are told to go, and reports when
// they arrive or finish a line. It knows no need, stock, liking or schedule.
class Game {
 public:
  // Lays out `towns` copies of the town, too far apart to meet. `client` must
  // outlive the game.
  Game(wits::Client& client, int towns);

  // Plays on until `time`, and tells the client what changed.
  void Step(double time);
  void Obey(const wits::Decisions& decisions);

  const std::vector<Body>& bodies() const { return bodies_; }
  const Body& body(wits::EntityId id) const { return bodies_.at(id - 1); }

 private:
  void Walk(Body& walker, float paces);
  void Describe(const Body& moved);

  wits::Client& client_;
  const wits::Fact x_ = client_.FactNamed("x");
  const wits::Fact y_ = client_.FactNamed("y");
  const wits::Fact hour_ = client_.FactNamed("hour");

  double time_ = 0;
  std::vector<Body> bodies_;  // By id, from 1.
};

}  // namespace town

#endif  // WITS_EXAMPLES_TOWN_GAME_GAME_H_
