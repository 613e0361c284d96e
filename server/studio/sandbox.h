#ifndef WITS_SERVER_STUDIO_SANDBOX_H_
#define WITS_SERVER_STUDIO_SANDBOX_H_

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"

#include "core/session/why_not.h"
#include "server/scenarios/recorder.h"
#include "server/sessions/npc_watch.h"
#include "server/studio/arguments.h"

namespace wits::studio {

// The entity that a sandbox is about.
inline constexpr EntityId kSubject = 1;

// Entities are numbered from 1 as listed. They are placed, `ticks` pass, and
// then the subject is raised the concept, if there is one.
Situation ReadSituation(const Arguments& args);

struct Playthrough {
  std::deque<TimelineEntry> timeline;
  Explanation explanation;     // Of the last tick,
  SavedTick saved;             // which this runs again.
  std::optional<Order> order;  // The latest, from whichever tick.
  std::vector<Notice> notices;
  size_t ticks = 0;
};

// Plays `situation` in a session of its own, as a scenario would be. Only
// with `explained` does it fill the timeline, the explanation and `saved`;
// without, the explanation holds nothing but the lines.
absl::StatusOr<Playthrough> Play(const std::shared_ptr<const Pack>& pack,
                                 const Situation& situation, uint64_t seed,
                                 bool explained);

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_SANDBOX_H_
