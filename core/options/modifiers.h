#ifndef WITS_CORE_OPTIONS_MODIFIERS_H_
#define WITS_CORE_OPTIONS_MODIFIERS_H_

#include "core/expr/batch.h"
#include "core/options/activities.h"

namespace wits {

// The modifier that the game is to see, or null. One marked `after` waits for
// its step.
const Modifier* ShownModifier(const Option& option, const Activity& activity);

// The lanes among `among` in which a modifier could be drawn.
LaneSet WhereDrawable(const Modifier& modifier, Batch& batch,
                      const LaneSet& among);

// Draws one for a lane's activity, unless the one that it has will still do.
void RefreshModifier(const Option& option, Batch& batch, size_t lane,
                     Activity& activity);

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_MODIFIERS_H_
