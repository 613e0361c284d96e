#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/rules/spec.h"
#include "core/session/supposition.h"
#include "server/lines/listing.h"
#include "server/studio/answer_parts.h"
#include "server/studio/routes.h"
#include "server/studio/rule_finder.h"
#include "server/studio/stray_names.h"

namespace wits::studio {
namespace {

constexpr size_t kPage = 50;
constexpr size_t kMostCriteria = 200;
constexpr size_t kMostLines = 100;

enum Filter : size_t { kAll, kHit, kNeverHit };
constexpr auto kFilterNames =
    std::to_array<std::string_view>({"all", "hit", "never"});
WITS_JSON_ENUM(Filter, RuleFilter, kFilterNames)

using Fit = RuleFinder::Fit;

uint64_t HitsOf(const RuleSpec& rule, const Call& call) {
  const uint32_t name = call.pack.responses().rule_names().Find(rule.name.text);
  return static_cast<uint64_t>(call.served.series.rule_hits[name]->Value());
}

// The first of those that fit the search best. Null if it has none.
const EntrySpec* BestLine(const RuleSpec& rule, RuleFinder& finder) {
  const std::vector<const EntrySpec*> entries = finder.EntriesOf(rule);
  const auto best = std::ranges::max_element(
      entries, {}, [&](const EntrySpec* each) { return finder.FitOf(*each); });
  return best != entries.end() ? *best : nullptr;
}

// Tells a rule from the others, whatever is added or removed around it. Only
// scripts can give two rules one name.
struct RuleId {
  std::string name;
  std::string topic;
  Count nth;  // Among those with both the same.

  WITS_JSON(RuleId, name, Keyed("concept", topic), nth)
};

RuleId IdOf(size_t index, const ResponseSpec& spec) {
  RuleId id{spec.rules[index].name.text, ConceptOf(spec.rules[index], spec)};
  id.nth = std::ranges::count_if(
      std::span(spec.rules).first(index), [&](const RuleSpec& rule) {
        return rule.name.text == id.name && ConceptOf(rule, spec) == id.topic;
      });
  return id;
}

// It is still found when its concept has been edited.
const RuleSpec* FindRule(const RuleId& id, const ResponseSpec& spec) {
  const RuleSpec* found = nullptr;
  size_t alike = 0;
  for (const RuleSpec& rule : spec.rules) {
    if (rule.name.text != id.name) continue;
    const bool same_concept = ConceptOf(rule, spec) == id.topic;
    if (same_concept && alike++ == id.nth) return &rule;
    if (same_concept || found == nullptr) found = &rule;
  }
  return found;
}

// A value that passes the test, to start the query tester from; or null.
Value Example(const Comparison& test) {
  using Kind = Comparison::Kind;
  if (test.negated) return {};
  if (test.kind == Kind::kNumber) return Widen(test.number);
  if (test.kind == Kind::kBits) return static_cast<double>(test.bits);
  if (test.kind == Kind::kText) return test.text;
  if (test.kind != Kind::kRange) return {};
  const auto& [low, high] = std::pair(test.low, test.high);
  if (low.value < -kHuge) return Widen(high.value - (high.inclusive ? 0 : 1));
  if (high.value > kHuge) return Widen(low.value + (low.inclusive ? 0 : 1));
  return Widen(low.value / 2 + high.value / 2);
}

struct RulesRequest {
  std::string search;
  Filter filter = kAll;
  Count from;

  WITS_JSON(RulesRequest, search, filter, from)
};

struct RulesAnswer {
  struct Row {
    Count index;
    std::string name;
    std::string topic;
    std::string line;  // The one that fits the search best.
    std::string note;  // Of that line.
    Count hits;
    RuleId id;

    WITS_JSON(ListedRule, index, name, Keyed("concept", topic), line, note,
              hits, id)
  };
  struct Counts {
    Count all, hit, never;

    WITS_JSON(RuleCounts, all, hit, never)
  };

  std::vector<Row> rules;
  Count page = kPage;
  Counts counts;

  WITS_JSON(RulesAnswer, rules, page, counts)
};

absl::StatusOr<RulesAnswer> RulesRoute(const Call& call,
                                       const RulesRequest& request) {
  const auto written = call.workspace.Written(call.pack);
  if (!written.ok()) return written.status();
  const ResponseSpec& spec = (*written)->specs.responses;
  RuleFinder finder(request.search, **written);
  const Filter filter = request.filter;

  struct Found {
    size_t index;
    uint64_t hits;
    Fit fit;
  };
  std::vector<Found> found;
  std::array<size_t, kFilterNames.size()> counts{};
  for (size_t index = 0; index < spec.rules.size(); ++index) {
    const Fit fit = finder.FitOf(spec.rules[index]);
    if (fit < Fit::kAllWords) continue;
    const uint64_t hits = HitsOf(spec.rules[index], call);
    const Filter kind = hits > 0 ? kHit : kNeverHit;
    ++counts[kAll];
    ++counts[kind];
    if (filter == kAll || filter == kind) found.push_back({index, hits, fit});
  }
  std::ranges::stable_sort(found, std::greater(), &Found::fit);
  if (filter == kHit)
    std::ranges::stable_sort(found, std::greater(), &Found::hits);

  RulesAnswer answer{.counts = {counts[kAll], counts[kHit], counts[kNeverHit]}};
  for (size_t i = request.from; i < found.size() && answer.rules.size() < kPage;
       ++i) {
    const RuleSpec& rule = spec.rules[found[i].index];
    const EntrySpec* line = BestLine(rule, finder);
    answer.rules.push_back({.index = found[i].index,
                            .name = rule.name.text,
                            .topic = ConceptOf(rule, spec),
                            .line = line != nullptr ? line->text.text : "",
                            .note = line != nullptr ? line->note : "",
                            .hits = found[i].hits,
                            .id = IdOf(found[i].index, spec)});
  }
  return answer;
}

struct RuleLine {
  std::string type;
  std::string text;
  std::string key;
  std::string note;
  std::string then;    // The concept of its follow-up.
  bool found = false;  // No other fits the search better.

  WITS_JSON(RuleLine, type, text, key, note, then, found)
};

std::vector<RuleLine> LinesOf(const RuleSpec& rule, const ResponseSpec& spec,
                              RuleFinder& finder) {
  const EntrySpec* best = BestLine(rule, finder);
  const Fit best_fit = best != nullptr ? finder.FitOf(*best) : Fit::kNot;
  std::vector<RuleLine> lines;
  for (const EntrySpec* entry : finder.EntriesOf(rule)) {
    if (lines.size() >= kMostLines && entry != best) continue;
    const auto& then = spec.deliveries[entry->delivery].then;
    lines.push_back(
        {.type = std::string(entry->type == EntryType::kSilent
                                 ? "silent"
                                 : NameOf(entry->type)),
         .text = entry->text.text,
         .key = entry->key.text,
         .note = entry->note,
         .then = then != nullptr ? then->topic : "",
         .found = best_fit != Fit::kNot && finder.FitOf(*entry) == best_fit});
  }
  return lines;
}

struct RuleRequest {
  std::optional<RuleId> id;
  std::optional<Count> index;  // In place of that.
  std::string search;

  WITS_JSON(RuleRequest, id, index, search)
};

struct WrittenRule {
  struct Criterion {
    std::string name;
    std::string test;
    bool required = false;
    std::string key;
    Value example;
    Count depth;  // The parts of a criterion follow it, one deeper.

    WITS_JSON(Criterion, name, test, required, key, example, depth)
  };

  std::string name;
  Place place;
  std::string topic;
  std::vector<Criterion> criteria;
  std::vector<RuleLine> lines;

  WITS_JSON(Rule, name, place, Keyed("concept", topic), criteria, lines)
};

void AddCriteria(std::span<const uint32_t> indexes, size_t depth,
                 const WrittenPack& written, WrittenRule& rule) {
  for (const uint32_t index : indexes) {
    if (depth > 0 && rule.criteria.size() >= kMostCriteria) return;
    const CriterionSpec& criterion = written.specs.responses.criteria[index];
    rule.criteria.push_back(
        {.name = criterion.name.text,
         .test = TestOf(criterion, *written.pack, written.specs),
         .required = criterion.required,
         .key = criterion.key,
         .example = Example(criterion.comparison),
         .depth = depth});
    AddCriteria(criterion.members, depth + 1, written, rule);
  }
}

absl::StatusOr<WrittenRule> RuleRoute(const Call& call,
                                      const RuleRequest& request) {
  const auto written = call.workspace.Written(call.pack);
  if (!written.ok()) return written.status();
  const ResponseSpec& spec = (*written)->specs.responses;
  const size_t index = request.index.value_or(0);
  const RuleSpec* rule =
      index < spec.rules.size() ? &spec.rules[index] : nullptr;
  if (request.id) rule = FindRule(*request.id, spec);
  if (rule == nullptr)
    return absl::NotFoundError("the pack no longer has that rule");
  RuleFinder finder(request.search, **written);
  WrittenRule answer{.name = rule->name.text,
                     .place = PlaceOf(rule->name.pos, call.pack.revision()),
                     .topic = ConceptOf(*rule, spec),
                     .lines = LinesOf(*rule, spec, finder)};
  AddCriteria(rule->criteria, 0, **written, answer);
  return answer;
}

struct QueryRequest {
  std::vector<NamedValue> facts;

  WITS_JSON(QueryRequest, facts)
};

struct QueryAnswer {
  Explanation explanation;
  std::vector<std::string> notices;

  WITS_JSON(QueryAnswer, explanation, notices)
};

absl::StatusOr<QueryAnswer> QueryRoute(const Call& call,
                                       const QueryRequest& request) {
  SupposedQuery query = ExplainSupposing(call.pack, request.facts);
  std::vector<std::string> notices = MessagesOf(query.notices);
  const StrayNames strays(call.pack);
  for (const QueryTrace& each : query.explanation.queries)
    strays.CheckConcept(each.topic, query.explanation, notices);
  for (const NamedValue& fact : request.facts)
    strays.CheckSupposedFact(fact.name, notices);
  return QueryAnswer{std::move(query.explanation), std::move(notices)};
}

struct QueryWhyNotRequest {
  std::vector<NamedValue> facts;
  std::string about;

  WITS_JSON(QueryWhyNotRequest, facts, about)
};

absl::StatusOr<WhyNotAnswer> QueryWhyNotRoute(
    const Call& call, const QueryWhyNotRequest& request) {
  return AnswerWhyNot({.pack = call.served.pack, .supposed = request.facts},
                      {kSupposedSpeaker, request.about});
}

}  // namespace

Routes RuleRoutes() {
  return {
      {"rules", RulesRoute},
      {"rule", RuleRoute},
      {"query", QueryRoute},
      {"queryWhyNot", QueryWhyNotRoute},
  };
}

}  // namespace wits::studio
