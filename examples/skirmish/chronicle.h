#ifndef WITS_EXAMPLES_SKIRMISH_CHRONICLE_H_
#define WITS_EXAMPLES_SKIRMISH_CHRONICLE_H_

#include <map>
#include <ostream>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "level.h"

namespace skirmish {

// Prints a round as a story while it happens, and can draw it afterwards.
class Chronicle {
 public:
  void SetTime(double seconds) { seconds_ = seconds; }

  void Tell(const std::string& sentence) const;
  void Enter(const std::string& who, const std::string& point,
             const std::string& animation);
  // Told only the first time that `who` chooses `option`.
  void Choose(const std::string& who, const std::string& option);
  void Say(const std::string& who, Point at, const std::string& text);
  void Die(const std::string& who, Point at);
  void Trace(const std::string& who, Point at);

  void DrawSvg(std::ostream& out) const;

 private:
  double seconds_ = 0;
  std::set<std::pair<std::string, std::string>> choices_;
  std::map<std::string, std::vector<Point>> paths_;
  std::map<std::string, int> entries_;  // By point.
  std::vector<std::pair<Point, std::string>> lines_;
  std::vector<Point> deaths_;
};

}  // namespace skirmish

#endif  // WITS_EXAMPLES_SKIRMISH_CHRONICLE_H_
