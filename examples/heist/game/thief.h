#ifndef WITS_EXAMPLES_HEIST_GAME_THIEF_H_
#define WITS_EXAMPLES_HEIST_GAME_THIEF_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "chronicle.h"
#include "level.h"

namespace heist {

struct Noise {
  Point at;
  float range = 0;
};

struct Danger {
  bool under_fire = false;
  bool guard_near = false;  // Keeps him in hiding.
};

// Stands in for the player, and follows a plan. Under fire he ducks, and then
// runs on behind a smoke bomb; with none left he gives himself up.
class Thief {
 public:
  // He stays hidden for `delay` seconds more than the plan says.
  Thief(Chronicle& chronicle, float delay);

  // Returns the noise that he made in these seconds, if any.
  std::optional<Noise> Play(float seconds, const Danger& danger);

  // Whether no wall, smoke or cupboard hides him from an eye there.
  bool ShowsTo(Point eye) const;

  Point at() const { return at_; }
  bool finished() const { return finished_; }

 private:
  void Duck(float seconds);
  std::optional<Noise> Arrive();

  Chronicle& chronicle_;
  Point at_;
  std::vector<Point> path_;
  std::size_t next_leg_ = 0;
  float wait_ = 0;
  bool hidden_ = true;
  bool finished_ = false;

  float ducked_for_ = 0;
  bool fleeing_ = false;
  int smoke_bombs_ = 2;
  Point smoke_at_;
  float smoke_left_ = 0;  // In seconds.
};

}  // namespace heist

#endif  // WITS_EXAMPLES_HEIST_GAME_THIEF_H_
