#ifndef WITS_EXAMPLES_TOWN_GAME_CHRONICLE_H_
#define WITS_EXAMPLES_TOWN_GAME_CHRONICLE_H_

#include <array>
#include <cstddef>
#include <ostream>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "game.h"

#include "wits/messages.h"

namespace town {

// Jobs that look alike from afar.
struct Activity {
  std::string_view name;
  std::string_view colour;
  std::array<std::string_view, 3> jobs;
};

// The last takes any job that the others do not.
constexpr std::array<Activity, 7> kActivities = {{
    {"asleep", "#46557f", {"sleep"}},
    {"working", "#4f9153", {"work", "bake", "carry"}},
    {"eating", "#eda32b", {"buy", "steal", "eat"}},
    {"queuing", "#8a4b1c", {"queue"}},
    {"talking", "#c257b5", {"talk", "listen", "point"}},
    {"idle", "#6cb8d6", {"idle"}},
    {"walking", "#a3a3a3"},
}};

struct Figure {
  Point at;
  std::size_t activity = 0;  // In kActivities.
  bool knows_rumour = false;
};

// The town at one minute of the day. Counts of lines are totals so far.
struct Snapshot {
  std::vector<Figure> villagers;
  std::array<int, kActivities.size()> doing = {};
  int know_rumour = 0;
  int friendly_partings = 0;
  int quarrels = 0;
};

// What an onlooker learns from orders and lines. The game never reads it.
class Chronicle {
 public:
  // Writes every order and line to `log`, as a row with tabs between fields.
  // `game` and `log` must outlive the chronicle.
  Chronicle(const Game& game, std::ostream& log);

  // Call after the game has obeyed `decisions`.
  void Record(const wits::Decisions& decisions);

  void PrintHours(std::ostream& out) const;

  // One for each second of game time.
  const std::vector<Snapshot>& minutes() const { return minutes_; }

 private:
  void Log(double time, wits::EntityId id);
  void TakeSnapshot();

  const Game& game_;
  std::ostream& log_;
  std::set<wits::EntityId> know_rumour_;
  int friendly_partings_ = 0;
  int quarrels_ = 0;
  std::vector<Snapshot> minutes_;
};

// The town's clock at so many minutes into the match, such as "07:30".
std::string Clock(std::size_t minute);

}  // namespace town

#endif  // WITS_EXAMPLES_TOWN_GAME_CHRONICLE_H_
