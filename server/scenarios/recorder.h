#ifndef WITS_SERVER_SCENARIOS_RECORDER_H_
#define WITS_SERVER_SCENARIOS_RECORDER_H_

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "core/base/clock.h"
#include "core/facts/tick.h"
#include "core/pack/pack.h"
#include "server/scenarios/saved_moment.h"

namespace wits {

// Something to save as a scenario.
struct Situation {
  struct Step {
    // Its world, entities, events, contexts, spawns and removals are kept.
    Tick tick;
    Seconds wait = 0;
  };

  std::string name;
  uint64_t seed = 0;
  Seconds tick = 0.1;  // Game time from one tick to the next.
  std::vector<Step> steps;
  // What these say in each step is expected, and what they do after the last.
  std::vector<EntityId> watched;
  // Optional. A name stands in for its id, so the ids, and the draws with them,
  // stay the same only if they count from 1 in the order that entities appear.
  std::map<EntityId, std::string> entity_names;
  std::optional<SavedMoment> moment;  // As a Scenario's.
};

// The text of a file for the pack's tests/ folder, with one scenario that
// passes. InvalidArgument, with the reason, if the situation names what the
// pack lacks or raises a notice.
absl::StatusOr<std::string> RecordScenario(
    const std::shared_ptr<const Pack>& pack, const Situation& situation);

}  // namespace wits

#endif  // WITS_SERVER_SCENARIOS_RECORDER_H_
