#ifndef WITS_EXAMPLES_HEIST_GAME_PICTURE_H_
#define WITS_EXAMPLES_HEIST_GAME_PICTURE_H_

#include <ostream>

#include "chronicle.h"

namespace heist {

// Draws a match as a strip of maps, each of which shows a few seconds.
void DrawSvg(const Chronicle& chronicle, std::ostream& out);

}  // namespace heist

#endif  // WITS_EXAMPLES_HEIST_GAME_PICTURE_H_
