#include "server/scenarios/joined_tick.h"

namespace wits {

Tick Joined(Tick moment, const Tick& step) {
  const auto append = [&](auto list) {
    (moment.*list)
        .insert((moment.*list).end(), (step.*list).begin(), (step.*list).end());
  };
  append(&Tick::world);
  append(&Tick::entities);
  append(&Tick::events);
  append(&Tick::contexts);
  append(&Tick::spawns);
  append(&Tick::removed);
  return moment;
}

}  // namespace wits
