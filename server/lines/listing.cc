#include "server/lines/listing.h"

#include <algorithm>
#include <tuple>

#include "core/base/text.h"
#include "core/explain/query_tracer.h"

namespace wits {
namespace {

// By group, also for those that only another group draws from.
std::vector<const RuleSpec*> FirstRules(const ResponseSpec& spec) {
  NameMap<uint32_t> by_name;
  for (uint32_t i = 0; i < spec.groups.size(); ++i)
    by_name.try_emplace(spec.groups[i].name.text, i);
  std::vector<const RuleSpec*> rules(spec.groups.size());
  for (const RuleSpec& rule : spec.rules) {
    for (std::vector<uint32_t> waiting = rule.groups; !waiting.empty();) {
      const uint32_t group = waiting.back();
      waiting.pop_back();
      if (rules[group] != nullptr) continue;
      rules[group] = &rule;
      for (const EntrySpec& entry : spec.groups[group].entries) {
        if (entry.type != EntryType::kResponse) continue;
        const auto inner = by_name.find(entry.text.text);
        if (inner != by_name.end()) waiting.push_back(inner->second);
      }
    }
  }
  return rules;
}

bool NamesConcept(const CriterionSpec& criterion) {
  return EqualsIgnoringCase(criterion.key, kConceptKey) &&
         !criterion.comparison.negated;
}

}  // namespace

std::vector<ListedLine> ListLines(const ResponseSpec& spec) {
  const std::vector<const RuleSpec*> rules = FirstRules(spec);
  std::vector<ListedLine> lines;
  uint32_t number = 0;
  for (size_t group = 0; group < spec.groups.size(); ++group) {
    for (const EntrySpec& entry : spec.groups[group].entries) {
      if (entry.is_line()) lines.push_back({number, &entry, rules[group]});
      ++number;
    }
  }
  // A line comes before its reply, which is read first.
  const auto place = [](const ListedLine& line) {
    const SourcePos& pos = line.entry->text.pos;
    return std::tuple(pos.file, pos.line, pos.column);
  };
  std::ranges::stable_sort(lines, {}, place);
  return lines;
}

std::string ConceptOf(const RuleSpec& rule, const ResponseSpec& spec) {
  for (const uint32_t index : rule.criteria) {
    if (NamesConcept(spec.criteria[index]))
      return spec.criteria[index].comparison.text;
  }
  return "";
}

std::string TestOf(const CriterionSpec& criterion, const Pack& pack,
                   const PackSpecs& specs) {
  return criterion.condition != kNoIndex
             ? specs.rule_conditions[criterion.condition].when.text
             : DescribeTest(pack.responses(), criterion);
}

std::string ConditionsOf(const RuleSpec& rule, const Pack& pack,
                         const PackSpecs& specs) {
  // Each of the rule's lines shows it.
  constexpr size_t kMostBytes = 1024;
  std::string all;
  for (const uint32_t index : rule.criteria) {
    const CriterionSpec& criterion = specs.responses.criteria[index];
    if (NamesConcept(criterion)) continue;
    all += Cat(all.empty() ? "" : "; ", TestOf(criterion, pack, specs));
    if (all.size() > kMostBytes) return Cat(Prefix(all, kMostBytes), "...");
  }
  return all;
}

}  // namespace wits
