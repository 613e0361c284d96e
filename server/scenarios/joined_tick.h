#ifndef WITS_SERVER_SCENARIOS_JOINED_TICK_H_
#define WITS_SERVER_SCENARIOS_JOINED_TICK_H_

#include "core/facts/tick.h"

namespace wits {

// The tick of a saved moment, and then what a scenario's first step adds.
Tick Joined(Tick moment, const Tick& step);

}  // namespace wits

#endif  // WITS_SERVER_SCENARIOS_JOINED_TICK_H_
