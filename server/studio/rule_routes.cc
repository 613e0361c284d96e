#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"

#include "core/base/text.h"
#include "core/rules/spec.h"
#include "core/session/supposition.h"
#include "server/lines/listing.h"
#include "server/studio/answer_parts.h"
#include "server/studio/routes.h"

namespace wits::studio {
namespace {

constexpr size_t kPage = 50;
constexpr size_t kMostWords = 16;
constexpr size_t kMostLines = 100;

enum Filter : size_t { kAll, kHit, kNeverHit };
constexpr auto kFilterNames =
    std::to_array<std::string_view>({"all", "hit", "never"});
WITS_JSON_ENUM(Filter, RuleFilter, kFilterNames)

// Finds the rules that mention every word. Many rules share a criterion or a
// response, so each of those is read once.
class RuleFinder {
 public:
  RuleFinder(const std::string& search, const WrittenPack& written)
      : words_(absl::StrSplit(ToLower(search), ' ', absl::SkipEmpty())) {
    words_.resize(std::min(words_.size(), kMostWords));
    if (words_.empty()) return;
    for (const CriterionSpec& each : written.specs.responses.criteria) {
      criteria_.push_back(In(each.name.text) |
                          In(TestOf(each, *written.pack, written.specs)));
    }
    for (const GroupSpec& group : written.specs.responses.groups) {
      groups_.push_back(In(group.name.text));
      for (const EntrySpec& entry : group.entries) {
        groups_.back() |=
            In(entry.text.text) | In(entry.key.text) | In(entry.note);
      }
    }
  }

  bool Finds(const RuleSpec& rule) const {
    if (words_.empty()) return true;
    uint32_t found = In(rule.name.text);
    for (const uint32_t criterion : rule.criteria)
      found |= criteria_[criterion];
    for (const uint32_t group : rule.groups) found |= groups_[group];
    return found == (1U << words_.size()) - 1;
  }

 private:
  // A bit for each word that `text` holds.
  uint32_t In(std::string_view text) const {
    const std::string folded = ToLower(text);
    uint32_t found = 0;
    for (size_t i = 0; i < words_.size(); ++i) {
      if (folded.find(words_[i]) != std::string::npos) found |= 1U << i;
    }
    return found;
  }

  std::vector<std::string> words_;
  std::vector<uint32_t> criteria_;
  std::vector<uint32_t> groups_;
};

uint64_t HitsOf(const RuleSpec& rule, const Call& call) {
  const uint32_t name = call.pack.responses().rule_names().Find(rule.name.text);
  return static_cast<uint64_t>(call.served.series.rule_hits[name]->Value());
}

std::string FirstLine(const RuleSpec& rule, const ResponseSpec& spec) {
  for (const uint32_t group : rule.groups) {
    const std::vector<EntrySpec>& entries = spec.groups[group].entries;
    if (!entries.empty()) return entries.front().text.text;
  }
  return "";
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
    std::string line;
    Count hits;

    WITS_JSON(ListedRule, index, name, Keyed("concept", topic), line, hits)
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
  const RuleFinder finder(request.search, **written);
  const Filter filter = request.filter;

  struct Found {
    size_t index;
    uint64_t hits;
  };
  std::vector<Found> found;
  std::array<size_t, kFilterNames.size()> counts{};
  for (size_t index = 0; index < spec.rules.size(); ++index) {
    if (!finder.Finds(spec.rules[index])) continue;
    const uint64_t hits = HitsOf(spec.rules[index], call);
    const Filter kind = hits > 0 ? kHit : kNeverHit;
    ++counts[kAll];
    ++counts[kind];
    if (filter == kAll || filter == kind) found.push_back({index, hits});
  }
  if (filter == kHit)
    std::ranges::stable_sort(found, std::greater(), &Found::hits);

  RulesAnswer answer{.counts = {counts[kAll], counts[kHit], counts[kNeverHit]}};
  for (size_t i = request.from; i < found.size() && answer.rules.size() < kPage;
       ++i) {
    const RuleSpec& rule = spec.rules[found[i].index];
    answer.rules.push_back({.index = found[i].index,
                            .name = rule.name.text,
                            .topic = ConceptOf(rule, spec),
                            .line = FirstLine(rule, spec),
                            .hits = found[i].hits});
  }
  return answer;
}

struct RuleLine {
  std::string type;
  std::string text;
  std::string key;
  std::string note;
  std::string then;  // The concept of its follow-up.

  WITS_JSON(RuleLine, type, text, key, note, then)
};

std::vector<RuleLine> LinesOf(const RuleSpec& rule, const ResponseSpec& spec) {
  std::vector<RuleLine> lines;
  for (const uint32_t group : rule.groups) {
    for (const EntrySpec& entry : spec.groups[group].entries) {
      if (lines.size() == kMostLines) return lines;
      const auto& then = spec.deliveries[entry.delivery].then;
      lines.push_back({.type = std::string(entry.type == EntryType::kSilent
                                               ? "silent"
                                               : NameOf(entry.type)),
                       .text = entry.text.text,
                       .key = entry.key.text,
                       .note = entry.note,
                       .then = then != nullptr ? then->topic : ""});
    }
  }
  return lines;
}

struct RuleRequest {
  Count index;

  WITS_JSON(RuleRequest, index)
};

struct WrittenRule {
  struct Criterion {
    std::string name;
    std::string test;
    bool required = false;
    std::string key;
    Value example;

    WITS_JSON(Criterion, name, test, required, key, example)
  };

  std::string name;
  Place place;
  std::string topic;
  std::vector<Criterion> criteria;
  std::vector<RuleLine> lines;

  WITS_JSON(Rule, name, place, Keyed("concept", topic), criteria, lines)
};

absl::StatusOr<WrittenRule> RuleRoute(const Call& call,
                                      const RuleRequest& request) {
  const auto written = call.workspace.Written(call.pack);
  if (!written.ok()) return written.status();
  const ResponseSpec& spec = (*written)->specs.responses;
  if (request.index >= spec.rules.size()) {
    return absl::NotFoundError("the pack no longer has that rule");
  }
  const RuleSpec& rule = spec.rules[request.index];
  WrittenRule answer{.name = rule.name.text,
                     .place = PlaceOf(rule.name.pos),
                     .topic = ConceptOf(rule, spec),
                     .lines = LinesOf(rule, spec)};
  for (const uint32_t each : rule.criteria) {
    const CriterionSpec& criterion = spec.criteria[each];
    answer.criteria.push_back(
        {.name = criterion.name.text,
         .test = TestOf(criterion, *(*written)->pack, (*written)->specs),
         .required = criterion.required,
         .key = criterion.key,
         .example = Example(criterion.comparison)});
  }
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
  return QueryAnswer{std::move(query.explanation), MessagesOf(query.notices)};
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
