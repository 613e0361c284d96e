#ifndef WITS_EXAMPLES_TOWN_GAME_LEVEL_H_
#define WITS_EXAMPLES_TOWN_GAME_LEVEL_H_

#include <complex>
#include <string_view>
#include <vector>

namespace town {

// In paces, east and south of the town's corner.
using Point = std::complex<float>;

constexpr int kVillagers = 200;
constexpr int kTownWidth = 720;
constexpr int kTownHeight = 500;

struct Placement {
  std::string_view archetype;
  Point at;
};

// The villagers, each beside a bed, and then all that stands still.
std::vector<Placement> LayOutTown();

}  // namespace town

#endif  // WITS_EXAMPLES_TOWN_GAME_LEVEL_H_
