#ifndef WITS_EXAMPLES_TOWN_GAME_PICTURE_H_
#define WITS_EXAMPLES_TOWN_GAME_PICTURE_H_

#include <ostream>
#include <vector>

#include "chronicle.h"

namespace town {

// Draws a whole day as SVG: the map at four hours, what people do, and what
// comes of their talk.
void DrawDay(const std::vector<Snapshot>& minutes, std::ostream& out);

}  // namespace town

#endif  // WITS_EXAMPLES_TOWN_GAME_PICTURE_H_
