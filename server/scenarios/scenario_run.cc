#include "server/scenarios/scenario_run.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "server/scenarios/fact_values.h"
#include "server/scenarios/joined_tick.h"

namespace wits {

ScenarioRun::ScenarioRun(std::shared_ptr<const Pack> pack,
                         const Scenario& scenario, uint64_t seed)
    : scenario_(scenario), session_(pack, seed) {
  if (scenario.moment) {
    auto session = Session::Load(std::move(pack), scenario.moment->checkpoint);
    loaded_ = session.status();
    if (session.ok()) session_ = *std::move(session);
  }
  session_.SetLanguage(scenario.language);
}

absl::Status ScenarioRun::PlayStep(const Stepper& stepper) {
  if (!loaded_.ok()) return loaded_;
  const ScenarioStep& step = scenario_.steps[steps_played_++];
  Tick first = scenario_.moment && ticks_played_ == 0
                   ? Joined(scenario_.moment->tick, step.tick)
                   : step.tick;
  absl::Status status = AddReports(step, first);
  for (const EntityId id : first.removed) observations_.erase(id);
  for (auto& [id, observation] : observations_) {
    observation.exists = false;
    observation.lines.clear();
  }
  spawns_.clear();
  if (status.ok()) status = PlayTick(std::move(first), stepper);
  for (size_t i = 1; i < step.ticks && status.ok(); ++i)
    status = PlayTick({}, stepper);
  if (!status.ok()) return status;

  for (EntitySummary& entity : session_.View()) {
    Observation& observation = observations_[entity.id];
    observation.exists = true;
    observation.state = std::move(entity.state);
    if (scenario_.moment && observation.order.order == 0) {
      observation.order = {
          .option = entity.option, .target = entity.target, .at = entity.at};
    }
    if (!entity.alive) observation.order = {.order = observation.order.order};
  }
  return absl::OkStatus();
}

Observation ScenarioRun::Observe(const Expectation& expectation) {
  Observation seen = expectation.who == 0 ? Observation{.exists = true}
                                          : Observe(expectation.who);
  for (const ExpectedFact& fact : expectation.facts) {
    seen.facts.push_back(
        NullIfEmpty(session_.FactOf(fact.of, fact.name), fact.type));
  }
  if (!expectation.spawns.empty()) seen.spawns = spawns_;
  return seen;
}

absl::Status ScenarioRun::AddReports(const ScenarioStep& step, Tick& tick) {
  for (const auto& [who, of_line, status] : step.reports) {
    const Observation& seen = observations_[who];
    const Report report{.id = who,
                        .order = of_line ? 0 : seen.order.order,
                        .line = of_line ? seen.latest_line : 0,
                        .status = status};
    if (report.order == 0 && report.line == 0) {
      return absl::FailedPreconditionError(
          Cat(scenario_.NameOf(who), " has had no ", of_line ? "line" : "order",
              " to report on"));
    }
    tick.reports.push_back(report);
  }
  return absl::OkStatus();
}

absl::Status ScenarioRun::PlayTick(Tick tick, const Stepper& stepper) {
  tick.time = static_cast<double>(ticks_played_++) * scenario_.tick;
  if (scenario_.moment) tick.time += scenario_.moment->tick.time;
  absl::Status status = stepper ? stepper(session_, tick, decisions_)
                                : session_.Step(tick, decisions_);
  if (!status.ok()) return status;
  // Those of a saved moment are the game's faults, or come of later edits.
  const bool is_moment = scenario_.moment && ticks_played_ == 1;
  if (!is_moment && !decisions_.notices.empty()) {
    const auto& [id, message] = decisions_.notices.front();
    return absl::FailedPreconditionError(
        Cat("a notice", id == 0 ? "" : " about " + scenario_.NameOf(id), " at ",
            tick.time, "s: ", message));
  }
  spawns_.insert(spawns_.end(), decisions_.spawns.begin(),
                 decisions_.spawns.end());
  for (const Order& order : decisions_.orders)
    observations_[order.id].order = order;
  for (const Line& line : decisions_.lines) {
    Observation& speaker = observations_[line.id];
    speaker.latest_line = line.line;
    const auto same = [&](const Line& other) {
      return other.text == line.text && other.rule == line.rule &&
             other.topic == line.topic && other.key == line.key &&
             (other.cuts == 0) == (line.cuts == 0);
    };
    if (std::ranges::none_of(speaker.lines, same))
      speaker.lines.push_back(line);
  }
  return absl::OkStatus();
}

}  // namespace wits
