#ifndef WITS_SERVER_SCENARIOS_SCENARIO_H_
#define WITS_SERVER_SCENARIOS_SCENARIO_H_

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/clock.h"
#include "core/base/diagnostics.h"
#include "core/base/text.h"
#include "core/facts/schema.h"
#include "core/facts/tick.h"
#include "server/scenarios/saved_moment.h"
#include "wits/messages.h"

namespace wits {

// In how many of a scenario's runs an expectation must hold, from 0 to 1.
struct Share {
  // The bounds to hold `runs` runs to. One figure gets four standard errors.
  Share Over(uint32_t runs) const {
    const double margin =
        approximate ? 4 * std::sqrt(least * (1 - least) / runs) : 0;
    return {std::max(least - margin, 0.0), std::min(most + margin, 1.0)};
  }

  double least = 1;
  double most = 1;
  bool approximate = false;  // One figure, which allows for chance.
};

// The values that one key accepts. None means that the key is absent, and an
// empty name stands for `none`.
using Names = std::vector<std::string>;

struct ExpectedFact {
  EntityId of = 0;  // Zero for the world.
  std::string name;
  FactType type = FactType::kNumber;
  Value value;  // Null if it is to be unknown, nobody or empty.
};

// Of those granted during a step. An empty name accepts any.
struct ExpectedSpawns {
  std::string arena;
  std::string archetype;
  std::string group;
  std::optional<uint32_t> count;  // Without one, at least one.
};

// What must be true at the end of a step.
struct Expectation {
  bool asks_for_line() const {
    return !topics.empty() || !rules.empty() || !texts.empty() ||
           !keys.empty() || cuts.has_value();
  }

  SourcePos pos;
  EntityId who = 0;  // Zero if it is only about the world and spawns.
  bool exists = true;
  Names states;
  Names options;
  Names jobs;
  Names modifiers;
  std::vector<EntityId> targets;
  std::vector<Value> places;  // For `at`: each a position, or null for none.
  std::vector<NamedValue> params;
  std::vector<ExpectedFact> facts;
  std::optional<double>
      within;  // For the numbers and positions of those three.
  std::vector<ExpectedSpawns> spawns;
  Names topics;
  Names rules;
  Names texts;
  Names keys;
  std::optional<bool> cuts;
  std::optional<bool> silent;
  std::optional<Share> share;  // Without one, it must hold in every run.
};

// About an entity's latest order or line, whose number only a run knows.
struct StepReport {
  EntityId who = 0;
  bool of_line = false;
  Outcome status = Outcome::kDone;
};

struct ScenarioStep {
  SourcePos pos;
  Tick tick;  // Without its time and reports.
  std::vector<StepReport> reports;
  size_t ticks = 1;  // That one, and the empty ones that follow.
  std::vector<Expectation> expectations;
};

// A situation, and what should come of it. See docs/testing.md.
struct Scenario {
  // What the author calls the entity `id`.
  std::string NameOf(EntityId id) const {
    const auto found = entity_names.find(id);
    return found == entity_names.end() ? Cat(id) : found->second;
  }

  Word name;
  uint64_t seed = 0;
  uint32_t seeds = 1;
  Seconds tick = 0.1;
  std::string language;
  // The first step begins with it. Without one, the session starts empty.
  std::optional<SavedMoment> moment;
  std::map<EntityId, std::string> entity_names;
  std::vector<ScenarioStep> steps;
};

}  // namespace wits

#endif  // WITS_SERVER_SCENARIOS_SCENARIO_H_
