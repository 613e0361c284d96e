#ifndef WITS_SERVER_SCENARIOS_SCENARIO_RUN_H_
#define WITS_SERVER_SCENARIOS_SCENARIO_RUN_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"

#include "core/pack/pack.h"
#include "core/session/session.h"
#include "server/scenarios/scenario.h"

namespace wits {

// What a game would know of one entity at the end of a step.
struct Observation {
  bool exists = false;
  std::string state;
  // The latest; empty if it is dead or has had none. Of one from before a saved
  // moment, only the option and the aim are known.
  Order order;
  std::vector<Line> lines;  // Spoken during the step, without repeats.
  uint32_t latest_line = 0;

  // These two are filled only for an expectation.
  std::vector<Value> facts;   // One for each that it has.
  std::vector<Spawn> spawns;  // All that were granted during the step.
};

// One run of a scenario, with one seed.
class ScenarioRun {
 public:
  // Steps the session by one tick, perhaps looking on.
  using Stepper =
      std::function<absl::Status(Session&, const Tick&, Decisions&)>;

  // `scenario` must outlive the run.
  ScenarioRun(std::shared_ptr<const Pack> pack, const Scenario& scenario,
              uint64_t seed);

  // Plays the next step. A notice is an error, after which the run is over.
  absl::Status PlayStep(const Stepper& stepper = nullptr);

  const Observation& Observe(EntityId id) { return observations_[id]; }
  Observation Observe(const Expectation& expectation);

 private:
  absl::Status AddReports(const ScenarioStep& step, Tick& tick);
  absl::Status PlayTick(Tick tick, const Stepper& stepper);

  const Scenario& scenario_;
  Session session_;
  absl::Status loaded_;  // Of the scenario's moment.
  Decisions decisions_;
  std::vector<Spawn> spawns_;  // Of this step.
  size_t steps_played_ = 0;
  size_t ticks_played_ = 0;
  absl::flat_hash_map<EntityId, Observation> observations_;
};

}  // namespace wits

#endif  // WITS_SERVER_SCENARIOS_SCENARIO_RUN_H_
