#ifndef WITS_EXAMPLES_HEIST_GAME_GAME_H_
#define WITS_EXAMPLES_HEIST_GAME_GAME_H_

#include <vector>

#include "chronicle.h"
#include "museum.h"

#include "wits/client.h"

namespace heist {

// One match. The game senses, moves and reports; every decision about a guard
// is the pack's.
class Game {
 public:
  struct Options {
    bool hard = false;
    // Copies of the level, each with its guards and thief, to measure a crowd.
    int museums = 1;
  };

  // `client` and `chronicle` must outlive the game.
  Game(wits::Client& client, Chronicle& chronicle, const Options& options);

  // Plays on to `time`, in seconds, and tells the client about it.
  void Step(double time);
  void Obey(const wits::Decisions& decisions);

  bool over() const {
    return museums_.front().thief().finished() || time_ >= kMostSeconds;
  }

 private:
  static constexpr double kMostSeconds = 600;

  Museum& MuseumOf(wits::EntityId id);

  Chronicle& chronicle_;
  std::vector<Museum> museums_;
  double time_ = 0;
};

}  // namespace heist

#endif  // WITS_EXAMPLES_HEIST_GAME_GAME_H_
