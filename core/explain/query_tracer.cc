#include "core/explain/query_tracer.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <tuple>
#include <utility>

#include "core/base/text.h"
#include "core/explain/speech_wording.h"
#include "core/rules/comparison.h"

namespace wits {
namespace {

using Kind = Comparison::Kind;

constexpr size_t kMostQueries = 16;
constexpr size_t kRivals = 4;

Value ToValue(const ScriptValue& value) {
  if (!value) return {};
  if (value.kind == ScriptValue::Kind::kText) return std::string(value.text);
  return Widen(ToFloat(value.number));
}

std::string RangeText(const Comparison& range) {
  std::string text;
  if (std::isfinite(range.low.value)) {
    text = Cat(range.low.inclusive ? ">= " : "> ", range.low.value);
  }
  if (std::isfinite(range.high.value)) {
    text += Cat(text.empty() ? "" : " and ",
                range.high.inclusive ? "<= " : "< ", range.high.value);
  }
  return text;
}

// Values on both sides of the comparison.
std::vector<Value> ValuesAround(const Comparison& comparison) {
  std::vector<Value> values;
  const auto around = [&](float number) {
    if (!std::isfinite(number)) return;
    for (const double step : {0, 1, -1})
      values.emplace_back(Widen(number) + step);
  };
  std::string text = comparison.text;
  switch (comparison.kind) {
    case Kind::kRange:
      around(comparison.low.value);
      around(comparison.high.value);
      around((comparison.low.value + comparison.high.value) / 2);
      break;
    case Kind::kNumber:
      around(comparison.number);
      break;
    case Kind::kBits:
      return {0.0, static_cast<double>(comparison.bits)};
    default:
      std::erase(text, '*');
      return {text, Value()};
  }
  return values;
}

}  // namespace

std::string DescribeTest(const ResponseProgram& program,
                         const CriterionSpec& spec) {
  std::string members;
  for (const uint32_t member : spec.members) {
    members += Cat(members.empty() ? "any of " : ", ",
                   program.criterion_spec(member).name.text);
  }
  if (!members.empty()) return members;
  const Comparison& test = spec.comparison;
  switch (test.kind) {
    case Kind::kNothing:
      return "what nothing matches";
    case Kind::kRange:
      return Cat(spec.key, " ", RangeText(test));
    case Kind::kNumber:
      return Cat(spec.key, test.negated ? " != " : " == ", test.number);
    case Kind::kText:
      return Cat(spec.key, test.negated ? " != " : " == ", Quoted(test.text));
    case Kind::kBits:
      return Cat(spec.key, test.negated ? " has no bit of " : " has a bit of ",
                 test.bits);
    default:
      return Cat(spec.key, test.negated ? " unlike " : " like ",
                 Quoted(test.text));
  }
}

QueryTrace QueryTracer::BeginQuery(QueryFacts& view, const Obstacle& obstacle) {
  search_.Begin(view);
  const auto suits = [&](const ResponseProgram::Rule& rule) {
    return EqualsIgnoringCase(rule.name, inquiry_.about) &&
           !IsForOtherConcept(rule);
  };
  const Question& question = view.question();
  return {.topic = std::string(question.topic),
          .verdict = Wording(obstacle, question.waited, now()),
          .reason = obstacle.reason,
          .suits_inquiry = std::ranges::any_of(program_.rules(), suits),
          .waited = question.waited,
          .waits = obstacle.waits_until != kLongAgo};
}

void QueryTracer::OnBlocked(QueryFacts& view, const Obstacle& obstacle) {
  if (explanation_.queries.size() == kMostQueries) return;
  explanation_.queries.push_back(BeginQuery(view, obstacle));
}

void QueryTracer::OnSearched(QueryFacts& view, std::span<const uint8_t> retired,
                             RuleGate& gate, std::span<const uint32_t> tied,
                             uint32_t winner) {
  tracing_ = explanation_.queries.size() < kMostQueries;
  if (!tracing_) return;
  QueryTrace query =
      BeginQuery(view, {winner == kNoIndex ? QueryReason::kNoRule
                                           : QueryReason::kOtherListener});
  for (const uint32_t rule : NearestRules(winner)) {
    using enum RuleReason;
    RuleTrace& trace = query.rules.emplace_back(TraceRule(rule, view));
    if (std::ranges::find(tied, rule) != tied.end()) {
      trace.reason = rule == winner ? kBest : kLostDraw;
      if (tied.size() > 1) trace.share = 1 / static_cast<float>(tied.size());
    } else if (std::ranges::any_of(trace.criteria, &CriterionTrace::is_unmet)) {
      trace.reason = kUnmet;
    } else if (retired[rule] != 0) {
      trace.reason = kSpent;
    } else if (const std::optional<Abstention> why = gate.AbstentionOf(rule)) {
      trace.reason = why->reason;
      trace.verdict = Wording(*why, now());
      continue;
    } else if (!program_.speech().conceptless_rules &&
               !HasConcept(program_.rules()[rule])) {
      trace.reason = kTurnedOff;
    } else {
      trace.reason = winner == kNoIndex ? kNoScore : kOutscored;
    }
    trace.verdict = Wording(trace, query.rules.front());
  }
  for (uint32_t rule = 0;
       rule < program_.rule_count() && !inquiry_.about.empty(); ++rule) {
    const ResponseProgram::Rule& each = program_.rules()[rule];
    if (rule != winner && !EqualsIgnoringCase(each.name, inquiry_.about))
      continue;
    if (!program_.rule_names().Contains(inquiry_.about)) break;
    for (const uint32_t criterion : each.criteria)
      AddLevers(criterion, view, 0);
  }
  explanation_.queries.push_back(std::move(query));
}

void QueryTracer::OnPlayed(QueryReason reason, uint32_t cuts) {
  if (!tracing_) return;
  QueryTrace& query = explanation_.queries.back();
  query.reason = reason;
  query.cuts = cuts;
  query.verdict = Wording({reason}, query.waited, now());
  if (cuts != 0) query.verdict += Cat(", and it cuts line ", cuts);
  // A rule without lines is there to say nothing.
  query.rules.front().chosen =
      reason == QueryReason::kSpoken || reason == QueryReason::kNoLine;
}

bool QueryTracer::IsForOtherConcept(const ResponseProgram::Rule& rule) {
  const Criteria& criteria = program_.criteria();
  return std::ranges::any_of(rule.criteria, [&](uint32_t criterion) {
    return criteria.reach(criterion).reads_concept &&
           criteria.term(criterion).required && !search_.Passes(criterion);
  });
}

bool QueryTracer::HasConcept(const ResponseProgram::Rule& rule) const {
  return std::ranges::any_of(rule.criteria, [&](uint32_t criterion) {
    return program_.criteria().reach(criterion).reads_concept;
  });
}

std::vector<uint32_t> QueryTracer::NearestRules(uint32_t winner) {
  const Criteria& criteria = program_.criteria();
  // The winner, then the rule asked about, then those that miss the least.
  std::vector<std::tuple<bool, bool, size_t, float, uint32_t>> ranked;
  for (uint32_t rule = 0; rule < program_.rule_count(); ++rule) {
    const ResponseProgram::Rule& each = program_.rules()[rule];
    const auto fails = [&](uint32_t criterion) {
      return criteria.term(criterion).required && !search_.Passes(criterion);
    };
    const bool asked = EqualsIgnoringCase(each.name, inquiry_.about);
    if (IsForOtherConcept(each) && !asked) continue;
    const auto misses =
        static_cast<size_t>(std::ranges::count_if(each.criteria, fails));
    // A rule for no concept is a rival only if it matches.
    if (!HasConcept(each) && misses > 0 && !asked) continue;
    ranked.emplace_back(rule != winner, !asked, misses, -search_.Score(each),
                        rule);
  }
  std::ranges::sort(ranked);
  std::vector<uint32_t> rules(std::min(ranked.size(), 1 + kRivals));
  for (size_t i = 0; i < rules.size(); ++i)
    rules[i] = std::get<uint32_t>(ranked[i]);
  return rules;
}

RuleTrace QueryTracer::TraceRule(uint32_t rule, QueryFacts& view) {
  const Criteria& criteria = program_.criteria();
  const ResponseProgram::Rule& traced = program_.rules()[rule];
  RuleTrace trace{.name = traced.name, .score = search_.Score(traced)};
  for (const uint32_t criterion : traced.criteria) {
    const CriterionSpec& spec = program_.criterion_spec(criterion);
    const Term& term = criteria.term(criterion);
    const Probe& probe = criteria.probes()[term.test.probe];
    trace.criteria.push_back(
        {.name = spec.name.text,
         .test = TestOf(spec),
         .seen = probe.key == kNoIndex
                     ? Value()
                     : ToValue(view.Find(probe.key, probe.world_key)),
         .required = term.required,
         .matches = search_.Passes(criterion),
         .points = search_.Points(term)});
    if (spec.condition != kNoIndex) {
      CriterionTrace& shown = trace.criteria.back();
      shown.reads = ReadsOf(conditions_[spec.condition], view);
      if (shown.reads.size() == 1) shown.seen = shown.reads[0].value;
    }
    if (term.required && !trace.criteria.back().matches) trace.score = 0;
  }
  return trace;
}

// As the rule saw them, with no event but the one that it was asked about.
std::vector<FactValue> QueryTracer::ReadsOf(NodeId condition,
                                            QueryFacts& view) {
  EventBoard& events = expressions_.batch().scene().events;
  const Occasion occasion = view.AsOccasion();
  events.Focus(&occasion.event);
  expressions_.Aim(occasion.speaker, occasion.target);
  GateTrace gate = expressions_.Gate("when", condition);
  events.Focus(nullptr);
  return std::move(gate.reads);
}

std::string QueryTracer::TestOf(const CriterionSpec& spec) const {
  return spec.condition != kNoIndex
             ? expressions_.TextOf(conditions_[spec.condition])
             : DescribeTest(program_, spec);
}

void QueryTracer::AddLevers(uint32_t criterion, const QueryFacts& view,
                            int depth) {
  constexpr int kMostDepth = 2;
  const CriterionSpec& spec = program_.criterion_spec(criterion);
  const Criteria& criteria = program_.criteria();
  const Probe& probe = criteria.probes()[criteria.term(criterion).test.probe];
  std::vector<Explanation::Lever>& levers = explanation_.levers;
  expressions_.Aim(view.speaker(), view.question().target);
  if (spec.condition != kNoIndex)
    expressions_.AddLevers(conditions_[spec.condition], levers);
  for (const uint32_t member : spec.members) {
    if (depth < kMostDepth) AddLevers(member, view, depth + 1);
  }
  if (probe.key == kNoIndex || probe.kind == Probe::Kind::kConcept) return;

  const Schema& schema = expressions_.batch().scene().facts.schema();
  const bool of_world = probe.world_key != kNoIndex;
  const KeyId key = of_world ? probe.world_key : probe.key;
  const FactId of_entity =
      of_world ? kNoIndex : schema.Find(Scope::kEntity, key);
  const FactId fact =
      of_entity != kNoIndex ? of_entity : schema.Find(Scope::kWorld, key);
  const bool world_row =
      of_world || (fact != kNoIndex && of_entity == kNoIndex);
  if (fact != kNoIndex) {
    expressions_.AddLevers(world_row ? kWorldRow : view.speaker(), fact,
                           levers);
    if (schema.fact(fact).writer != Writer::kGame) return;
  }
  AddLever({{world_row ? 0 : inquiry_.id, schema.keys()[key],
             ToValue(view.Find(probe.key, probe.world_key))},
            ValuesAround(spec.comparison)},
           levers);
}

}  // namespace wits
