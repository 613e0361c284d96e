#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"

#include "core/base/text.h"
#include "core/explain/json.h"
#include "core/rules/spec.h"
#include "core/session/supposition.h"
#include "server/lines/listing.h"
#include "server/studio/routes.h"

namespace wits::studio {
namespace {

constexpr size_t kPage = 50;
constexpr size_t kMostWords = 16;
constexpr size_t kMostLines = 100;

enum Filter : size_t { kAll, kHit, kNeverHit };
constexpr auto kFilterNames =
    std::to_array<std::string_view>({"all", "hit", "never"});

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
Json Example(const Comparison& test) {
  using Kind = Comparison::Kind;
  if (test.negated) return nullptr;
  if (test.kind == Kind::kNumber) return Widen(test.number);
  if (test.kind == Kind::kBits) return test.bits;
  if (test.kind == Kind::kText) return test.text;
  if (test.kind != Kind::kRange) return nullptr;
  const auto& [low, high] = std::pair(test.low, test.high);
  if (low.value < -kHuge) return Widen(high.value - (high.inclusive ? 0 : 1));
  if (high.value > kHuge) return Widen(low.value + (low.inclusive ? 0 : 1));
  return Widen(low.value / 2 + high.value / 2);
}

Json LinesJson(const RuleSpec& rule, const ResponseSpec& spec) {
  Json lines = Json::array();
  for (const uint32_t group : rule.groups) {
    for (const EntrySpec& entry : spec.groups[group].entries) {
      if (lines.size() == kMostLines) return lines;
      const auto& then = spec.deliveries[entry.delivery].then;
      lines.push_back(
          {{"type",
            entry.type == EntryType::kSilent ? "silent" : NameOf(entry.type)},
           {"text", entry.text.text},
           {"key", entry.key.text},
           {"note", entry.note},
           {"then", then != nullptr ? then->topic : ""}});
    }
  }
  return lines;
}

}  // namespace

Answer RulesRoute(const Call& call) {
  const auto written = call.workspace.Written(call.pack);
  if (!written.ok()) return written.status();
  const ResponseSpec& spec = (*written)->specs.responses;
  const RuleFinder finder(call.args.Text("search"), **written);
  const size_t filter = call.args.Choice("filter", kFilterNames);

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

  Json rules = Json::array();
  for (size_t i = call.args.Count("from", UINT32_MAX);
       i < found.size() && rules.size() < kPage; ++i) {
    const RuleSpec& rule = spec.rules[found[i].index];
    rules.push_back({{"index", found[i].index},
                     {"name", rule.name.text},
                     {"concept", ConceptOf(rule, spec)},
                     {"line", FirstLine(rule, spec)},
                     {"hits", found[i].hits}});
  }
  return Json{{"rules", std::move(rules)},
              {"page", kPage},
              {"counts",
               {{"all", counts[kAll]},
                {"hit", counts[kHit]},
                {"never", counts[kNeverHit]}}}};
}

Answer RuleRoute(const Call& call) {
  const auto written = call.workspace.Written(call.pack);
  if (!written.ok()) return written.status();
  const ResponseSpec& spec = (*written)->specs.responses;
  const size_t index = call.args.Count("index", UINT32_MAX);
  if (index >= spec.rules.size()) {
    return absl::NotFoundError("the pack no longer has that rule");
  }
  const RuleSpec& rule = spec.rules[index];
  Json criteria = Json::array();
  for (const uint32_t each : rule.criteria) {
    const CriterionSpec& criterion = spec.criteria[each];
    criteria.push_back(
        {{"name", criterion.name.text},
         {"test", TestOf(criterion, *(*written)->pack, (*written)->specs)},
         {"required", criterion.required},
         {"key", criterion.key},
         {"example", Example(criterion.comparison)}});
  }
  return Json{{"name", rule.name.text},
              {"place", PlaceJson(rule.name.pos)},
              {"concept", ConceptOf(rule, spec)},
              {"criteria", std::move(criteria)},
              {"lines", LinesJson(rule, spec)}};
}

Answer QueryRoute(const Call& call) {
  const SupposedQuery query =
      ExplainSupposing(call.pack, call.args.Facts("facts"));
  Json notices = Json::array();
  for (const Notice& notice : query.notices) notices.push_back(notice.message);
  return Json{{"explanation", ToJson(query.explanation)},
              {"notices", std::move(notices)}};
}

Answer QueryWhyNotRoute(const Call& call) {
  return WhyNotJson(
      {.pack = call.served.pack, .supposed = call.args.Facts("facts")},
      {kSupposedSpeaker, call.args.Text("about")});
}

}  // namespace wits::studio
