#include "server/scenarios/post_mortem.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "core/base/text.h"
#include "core/explain/explanation.h"
#include "core/facts/values.h"
#include "core/session/why_not.h"
#include "server/scenarios/judgement.h"
#include "server/scenarios/scenario_run.h"

namespace wits {
namespace {

constexpr size_t kMostNamesInLegend = 20;

struct TracedTick {
  SavedTick saved;
  Explanation explanation;
};

// Watches one entity through a step, and keeps the tick that tells the most
// about its order, and the one that tells the most about its lines.
class Witness {
 public:
  Witness(std::shared_ptr<const Pack> pack, const Expectation& expectation)
      : pack_(std::move(pack)), expectation_(expectation) {}

  absl::Status Step(Session& session, const Tick& tick, Decisions& decisions) {
    TracedTick now{{.pack = pack_, .checkpoint = session.Save(), .tick = tick}};
    const Inquiry inquiry{expectation_.who, expectation_.rules.empty()
                                                ? ""
                                                : expectation_.rules.front()};
    absl::Status status =
        session.Step(tick, decisions, inquiry, now.explanation);
    if (const int interest = InterestInLines(now.explanation);
        interest > interest_) {
      interest_ = interest;
      of_lines_ = now;
    }
    if (!of_order_ || !CarriesOnUnweighed(now.explanation))
      of_order_ = std::move(now);
    return status;
  }

  // After the step, which has at least one tick.
  TracedTick& of_order() { return *of_order_; }
  TracedTick& of_lines() { return *of_lines_; }

 private:
  // What runs to its end is weighed only in the tick that starts it.
  static bool CarriesOnUnweighed(const Explanation& explanation) {
    return !explanation.order &&
           std::ranges::any_of(explanation.options, &OptionTrace::committed);
  }

  int InterestInLines(const Explanation& explanation) const {
    if (!explanation.lines.empty())
      return LinesFit(expectation_, explanation.lines) ? 3 : 2;
    return explanation.queries.empty() ? 0 : 1;
  }

  const std::shared_ptr<const Pack> pack_;
  const Expectation& expectation_;
  std::optional<TracedTick> of_order_;
  std::optional<TracedTick> of_lines_;
  int interest_ = -1;
};

// The option that would have met `expectation`, if one is plain to see.
std::string WantedOption(const Expectation& expectation, const Pack& pack,
                         const Explanation& explanation) {
  if (!expectation.options.empty()) return expectation.options.front();
  if (expectation.jobs.empty()) return "";
  const OptionTable& options = pack.npcs().options;
  for (const OptionTrace& option : explanation.options) {
    for (const wits::Step& step : options[options.Find(option.name)].steps) {
      if (EqualsIgnoringCase(step.job, expectation.jobs.front()))
        return option.name;
    }
  }
  return "";
}

// In the scenario's own names, as in "guard's enemy is thief instead of none".
std::string DescribeChange(const FactValue& change, const Value& was,
                           const Schema& schema, const Scenario& scenario) {
  const FactId fact =
      schema.Find(change.id == 0 ? Scope::kWorld : Scope::kEntity, change.name);
  const auto show = [&](const Value& value) {
    const std::optional<EntityId> id = ToEntityId(value);
    if (!id || fact == kNoIndex || schema.fact(fact).type != FactType::kEntity)
      return ToText(value);
    return *id == 0 ? "none" : scenario.NameOf(*id);
  };
  return Cat(change.id == 0 ? "the world" : scenario.NameOf(change.id), "'s ",
             change.name, " is ", show(change.value), " instead of ",
             show(was));
}

// Empty if `name` is, or if it won and something else is amiss.
std::string WhyNotText(const TracedTick& traced, const std::string& name,
                       const Scenario& scenario) {
  if (name.empty()) return "";
  const absl::StatusOr<WhyNot> why_not =
      ExplainWhyNot(traced.saved, {traced.explanation.id, name});
  if (!why_not.ok() || why_not->won) return "";
  if (!why_not->change) return ToText(*why_not);
  return OneLine(Cat("Why not ", why_not->name, "? ", why_not->reason)) +
         ".\n" +
         OneLine("It wins if " + DescribeChange(*why_not->change, why_not->was,
                                                traced.saved.pack->schema(),
                                                scenario)) +
         ".\n";
}

std::string ExplainOrder(TracedTick& traced, const Expectation& expectation,
                         const Scenario& scenario) {
  Explanation& explanation = traced.explanation;
  const std::string wanted =
      WantedOption(expectation, *traced.saved.pack, explanation);
  explanation.queries.clear();
  explanation.lines.clear();
  for (OptionTrace& option : explanation.options) {
    if (!option.chosen && !EqualsIgnoringCase(option.name, wanted))
      option.candidates.clear();
  }
  return ToText(explanation) + WhyNotText(traced, wanted, scenario);
}

std::string ExplainLines(TracedTick& traced, const Expectation& expectation,
                         const Scenario& scenario) {
  Explanation& explanation = traced.explanation;
  if (explanation.queries.empty())
    return "No event, 'say' or follow-up asked it to speak in this step.\n";
  explanation.exits.clear();
  explanation.options.clear();
  return ToText(explanation) +
         WhyNotText(traced,
                    expectation.rules.empty() ? "" : expectation.rules.front(),
                    scenario);
}

// Explanations know entities by id.
std::string Legend(const Scenario& scenario) {
  std::string legend;
  size_t listed = 0;
  for (const auto& [id, name] : scenario.entity_names) {
    if (++listed > kMostNamesInLegend) return legend + ", and so on.\n";
    legend += Cat(legend.empty() ? "Here " : ", ", name, " is ", id);
  }
  return legend.empty() ? "" : legend + ".\n";
}

}  // namespace

PostMortem Examine(const std::shared_ptr<const Pack>& pack,
                   const Scenario& scenario, uint64_t seed, size_t step,
                   const Expectation& expectation) {
  ScenarioRun run(pack, scenario, seed);
  Witness witness(pack, expectation);
  // The same seed has played these steps before, without an error.
  for (size_t i = 0; i < step; ++i) run.PlayStep().IgnoreError();
  const bool about_someone = expectation.who != 0;
  ScenarioRun::Stepper stepper;
  if (about_someone) stepper = std::bind_front(&Witness::Step, &witness);
  run.PlayStep(stepper).IgnoreError();

  const Observation seen = run.Observe(expectation);
  PostMortem result{.seen = DescribeSeen(expectation, seen, scenario)};
  if (!about_someone || !seen.exists || !expectation.exists) return result;
  const Judgement judgement = Judge(expectation, seen);
  const bool about_lines = judgement.order && judgement.facts &&
                           (expectation.asks_for_line() || expectation.silent);
  result.explanation =
      Legend(scenario) +
      (about_lines ? ExplainLines(witness.of_lines(), expectation, scenario)
                   : ExplainOrder(witness.of_order(), expectation, scenario));
  return result;
}

}  // namespace wits
