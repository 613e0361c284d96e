#ifndef WITS_EXAMPLES_HEIST_GAME_MUSEUM_H_
#define WITS_EXAMPLES_HEIST_GAME_MUSEUM_H_

#include <map>
#include <optional>
#include <string_view>

#include "chronicle.h"
#include "guard.h"
#include "level.h"
#include "thief.h"

#include "wits/client.h"

namespace heist {

// One copy of the level with all who are in it, and all that is said to Wits
// about them.
class Museum {
 public:
  // Each museum's own entities have ids in a block of this size.
  static constexpr wits::EntityId kIds = 100;

  // `client` and `chronicle` must outlive this. Museum 0 has the director.
  Museum(wits::Client& client, Chronicle& chronicle, int number);

  // Moves everyone on, and tells the client what they sense and have done.
  void Step(float seconds);

  void Obey(const wits::Spawn& spawn);
  void Obey(const wits::Order& order);
  void Obey(const wits::Line& line);

  const Thief& thief() const { return thief_; }

 private:
  wits::EntityId Add(std::string_view archetype, Point at);
  void Place(wits::EntityId id, Point at);
  wits::Position InWorld(Point at) const;
  std::optional<Point> GoalOf(const wits::Order& order) const;
  void PlayThief(float seconds);
  void Sound(const Noise& noise);
  // Returns false if the guard has left the museum.
  bool Finish(wits::EntityId id, const Guard& guard, wits::Outcome outcome);

  wits::Client& client_;
  const wits::Fact x_ = client_.FactNamed("x");
  const wits::Fact y_ = client_.FactNamed("y");
  const wits::Fact sees_ = client_.FactNamed("sees");
  const wits::Fact player_ = client_.FactNamed("player");

  Chronicle& chronicle_;
  const Point origin_;  // Of the level, in the world that Wits is told of.
  wits::EntityId next_id_;
  Thief thief_;
  const wits::EntityId thief_id_;
  std::map<wits::EntityId, Point> fixtures_;  // Posts and panels.
  std::map<wits::EntityId, Guard> guards_;
  int officers_ = 0;  // That have come so far, to name them by.
};

}  // namespace heist

#endif  // WITS_EXAMPLES_HEIST_GAME_MUSEUM_H_
