#ifndef WITS_EXAMPLES_HEIST_GAME_GUARD_H_
#define WITS_EXAMPLES_HEIST_GAME_GUARD_H_

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "level.h"
#include "thief.h"

#include "wits/messages.h"

namespace heist {

// The eyes and legs of a guard or an officer. It does the one job that it was
// last given, and remembers nothing.
class Guard {
 public:
  Guard(std::string name, Point at) : name_(std::move(name)), at_(at) {}

  // `goal` is where the order's target or place is, if it has one.
  void Take(const wits::Order& order, std::optional<Point> goal);

  // Works at the job. Returns how it ended, once, or else kNone.
  wits::Outcome Act(float seconds, const Thief& thief);

  // Edges away from another body that is too close.
  void MakeRoom(Point other, float seconds);

  bool Sees(const Thief& thief) const;

  const std::string& name() const { return name_; }
  Point at() const { return at_; }
  const wits::Order& order() const { return order_; }
  bool firing() const { return firing_; }

 private:
  wits::Outcome Work(float seconds, const Thief& thief);
  wits::Outcome Move(float stride);

  std::string name_;
  Point at_;
  Point facing_ = 1;
  bool firing_ = false;

  wits::Order order_;
  Point goal_;
  std::vector<Point> path_;
  float seconds_at_job_ = 0;
  bool ended_ = false;
};

}  // namespace heist

#endif  // WITS_EXAMPLES_HEIST_GAME_GUARD_H_
