#ifndef WITS_EXAMPLES_HEIST_GAME_CHRONICLE_H_
#define WITS_EXAMPLES_HEIST_GAME_CHRONICLE_H_

#include <map>
#include <optional>
#include <ostream>
#include <set>
#include <string>
#include <vector>

#include "level.h"

#include "wits/messages.h"

namespace heist {

// Prints a match as a story, and keeps what a picture of it needs. Nothing in
// the game reads it back.
class Chronicle {
 public:
  struct Footprint {
    double time = 0;
    Point at;
    std::string option;
    std::optional<Point> fired_at;
  };
  struct Caption {
    double time = 0;
    Point at;
    std::string text;
    bool spoken = false;
    float radius = 0;  // Of what it tells of, if that is more than a point.
  };

  // With no `story`, it prints and keeps nothing.
  explicit Chronicle(std::ostream* story = nullptr) : story_(story) {}

  void SetTime(double seconds) { time_ = seconds; }

  void Tell(const std::string& sentence);
  void Note(Point at, const std::string& what, float radius = 0);
  void Say(const std::string& who, Point at, const std::string& text);
  void Order(const std::string& who, const wits::Order& order,
             std::optional<Point> goal);

  // These are for every frame, with Trace first. Only changes are told.
  void Trace(const std::string& who, const std::string& option, Point at);
  void Sight(const std::string& who, bool sees, Point thief);
  void Shot(const std::string& who, Point at);

  double time() const { return time_; }
  const std::map<std::string, std::vector<Footprint>>& tracks() const {
    return tracks_;
  }
  const std::vector<Caption>& captions() const { return captions_; }

 private:
  std::ostream* story_;
  double time_ = 0;
  std::set<std::string> watchers_;  // Who has the thief in sight.
  std::map<std::string, std::vector<Footprint>> tracks_;
  std::vector<Caption> captions_;
};

}  // namespace heist

#endif  // WITS_EXAMPLES_HEIST_GAME_CHRONICLE_H_
