#include "server/scenarios/runner.h"

#include <cmath>
#include <optional>
#include <utility>

#include "core/base/text.h"
#include "server/scenarios/judgement.h"
#include "server/scenarios/post_mortem.h"
#include "server/scenarios/scenario_run.h"

namespace wits {
namespace {

// How one expectation fared over the runs.
struct Tally {
  void Count(bool holds, uint64_t seed) {
    held += holds ? 1 : 0;
    std::optional<uint64_t>& first = holds ? first_hit : first_miss;
    if (!first) first = seed;
  }

  uint32_t held = 0;
  std::optional<uint64_t> first_hit;  // Seeds.
  std::optional<uint64_t> first_miss;
};

struct StepOutcome {
  std::optional<Failure> fault;  // The first that kept a run from going on.
  std::vector<Tally> tallies;    // By expectation.
};

std::string Percent(double fraction) {
  return Cat(std::round(fraction * 1000) / 10, "%");
}

class Runner {
 public:
  Runner(std::shared_ptr<const Pack> pack, const Scenario& scenario)
      : pack_(std::move(pack)), scenario_(scenario) {
    for (const ScenarioStep& step : scenario.steps)
      outcomes_.emplace_back().tallies.resize(step.expectations.size());
  }

  void Play(uint64_t seed, const ScenarioRun::Stepper& stepper) {
    ScenarioRun run(pack_, scenario_, seed);
    for (size_t i = 0; i < outcomes_.size() && !outcomes_[i].fault; ++i) {
      const ScenarioStep& step = scenario_.steps[i];
      if (const absl::Status status = run.PlayStep(stepper); !status.ok()) {
        outcomes_[i].fault = {step.pos, Cat(WithSeed(seed), status.message())};
        return;
      }
      for (size_t e = 0; e < step.expectations.size(); ++e) {
        const Expectation& wanted = step.expectations[e];
        outcomes_[i].tallies[e].Count(
            Judge(wanted, run.Observe(wanted)).holds(), seed);
      }
    }
  }

  std::vector<Failure> Failures() const {
    std::vector<Failure> failures;
    for (size_t i = 0; i < outcomes_.size() && failures.empty(); ++i) {
      const auto& [fault, tallies] = outcomes_[i];
      if (fault) return {*fault};
      for (size_t e = 0; e < tallies.size(); ++e) {
        if (auto failure =
                Check(i, scenario_.steps[i].expectations[e], tallies[e]))
          failures.push_back(*std::move(failure));
      }
    }
    return failures;
  }

 private:
  std::string WithSeed(uint64_t seed) const {
    return scenario_.seeds == 1 ? "" : Cat("with seed ", seed, ", ");
  }

  std::optional<Failure> Check(size_t step, const Expectation& expectation,
                               const Tally& tally) const {
    const uint32_t runs = scenario_.seeds;
    const Share bounds = expectation.share.value_or(Share()).Over(runs);
    // So that 7% of 100 is 7, not a little more.
    constexpr double kRounding = 1e-9;
    const bool too_few = tally.held + kRounding < bounds.least * runs;
    if (!too_few && tally.held - kRounding <= bounds.most * runs)
      return std::nullopt;

    const uint64_t seed = too_few ? *tally.first_miss : *tally.first_hit;
    PostMortem example = Examine(pack_, scenario_, seed, step, expectation);
    std::string message = Cat(
        expectation.who == 0 ? "" : scenario_.NameOf(expectation.who) + ": ",
        "expected ", DescribeWanted(expectation, scenario_));
    if (bounds.most == 0) {
      message += " in no run";
    } else if (bounds.least < 1) {
      message += Cat(" in ", Percent(bounds.least), " to ",
                     Percent(bounds.most), " of runs");
    }
    if (runs > 1)
      message += Cat("; that held in ", tally.held, " of ", runs, " runs");
    message += Cat("; ", WithSeed(seed), "got ", example.seen);
    return Failure{expectation.pos, std::move(message),
                   std::move(example.explanation)};
  }

  const std::shared_ptr<const Pack> pack_;
  const Scenario& scenario_;
  std::vector<StepOutcome> outcomes_;  // By step.
};

}  // namespace

std::vector<Failure> RunScenario(const std::shared_ptr<const Pack>& pack,
                                 const Scenario& scenario, Coverage* coverage) {
  const ScenarioRun::Stepper stepper = [&](Session& session, const Tick& tick,
                                           Decisions& decisions) {
    absl::Status status = session.Step(tick, decisions);
    if (status.ok() && coverage != nullptr) coverage->Add(session, decisions);
    return status;
  };
  Runner runner(pack, scenario);
  for (uint32_t i = 0; i < scenario.seeds; ++i)
    runner.Play(scenario.seed + i, stepper);
  return runner.Failures();
}

}  // namespace wits
