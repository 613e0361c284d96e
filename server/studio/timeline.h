#ifndef WITS_SERVER_STUDIO_TIMELINE_H_
#define WITS_SERVER_STUDIO_TIMELINE_H_

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "core/explain/explanation.h"
#include "core/json/forms.h"
#include "core/session/session.h"

namespace wits::studio {

// What one entity did in a tick.
struct TimelineEntry {
  Count tick;
  double time = 0;
  std::string state;
  std::string option;  // The one under way, however old its order is.
  // "not alive", "paused" or "absent". Each ends an order without a stop.
  std::string out;
  std::optional<Order> order;
  std::optional<StepTrace> step;
  std::optional<JointTrace> joint;
  std::vector<Line> lines;

  WITS_JSON(TimelineEntry, tick, time, state, option, out, order, step, joint,
            lines)
};

// Of the tick that `session` has just decided and explained.
TimelineEntry EntryOf(uint64_t tick, const Explanation& explanation,
                      const Session& session);

// Appends `entry` if it is the first, or has an order, a line or a change of
// state or of `out`.
void AddToTimeline(TimelineEntry entry, std::deque<TimelineEntry>& timeline);

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_TIMELINE_H_
