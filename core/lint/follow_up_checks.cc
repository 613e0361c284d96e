#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/lint/checks.h"
#include "core/lint/concept_index.h"

namespace wits {
namespace {

using Target = FollowUpSpec::Target;

// Looks at one of the facts by which follow-ups tell entities apart.
class FollowUpChecker {
 public:
  FollowUpChecker(const Review& review, const ConceptIndex& concepts,
                  std::string_view key)
      : review_(review),
        spec_(review.specs.responses),
        concepts_(concepts),
        key_(key),
        fact_(review.pack.schema().Find(Scope::kEntity, key)),
        users_(spec_.criteria.size()) {
    for (uint32_t i = 0; i < spec_.groups.size(); ++i) {
      groups_.try_emplace(spec_.groups[i].name.text, i);
    }
  }

  void Run() {
    std::vector<std::string_view> speakers;
    speakers.reserve(spec_.rules.size());
    for (const RuleSpec& rule : spec_.rules) {
      speakers.push_back(SpeakerOf(rule));
      NoteUser(rule, speakers.back());
    }
    for (size_t i = 0; i < speakers.size(); ++i) {
      if (!speakers[i].empty()) CheckRule(spec_.rules[i], speakers[i]);
    }
  }

 private:
  // The one speaker that some rules are all for. Empty if there is none such,
  // and absent until there is a rule.
  using Speaker = std::optional<std::string_view>;

  // Returns whether that changed it.
  static bool Include(Speaker& all, std::string_view one) {
    if (all && (all->empty() || EqualsIgnoringCase(*all, one))) return false;
    all = all ? "" : one;
    return true;
  }

  std::string_view SpeakerOf(const RuleSpec& rule) const {
    for (const uint32_t index : rule.criteria) {
      const CriterionSpec& criterion = spec_.criteria[index];
      if (!criterion.required) continue;
      const std::string_view name =
          criterion.condition == kNoIndex
              ? NameInTest(index)
              : NameInCondition(
                    review_.pack.rule_conditions()[criterion.condition]);
      if (!name.empty()) return name;
    }
    return "";
  }

  std::string_view NameInTest(uint32_t index) const {
    const CriterionSpec* test = &spec_.criteria[index];
    while (test->members.size() == 1) test = &spec_.criteria[test->members[0]];
    const Comparison& comparison = test->comparison;
    const bool names = test->members.empty() && !comparison.negated &&
                       comparison.kind == Comparison::Kind::kText &&
                       EqualsIgnoringCase(test->key, key_);
    return names ? std::string_view(comparison.text) : "";
  }

  std::string_view NameInCondition(NodeId condition) const {
    const std::vector<Node>& nodes = review_.pack.expressions().nodes;
    std::vector<NodeId> waiting = {condition};
    while (!waiting.empty() && review_.budget.Spend(1)) {
      const Node& node = nodes[waiting.back()];
      waiting.pop_back();
      std::string_view name;
      if (node.op == Op::kAnd) {
        waiting.insert(waiting.end(), {node.inputs[0], node.inputs[1]});
      } else if (node.op == Op::kCriterion) {
        name = NameInTest(review_.pack.responses().NamedCriterion(node.index));
      } else if (node.op == Op::kEqual) {
        name = NameInEquality(nodes[node.inputs[0]], nodes[node.inputs[1]]);
        if (name.empty())
          name = NameInEquality(nodes[node.inputs[1]], nodes[node.inputs[0]]);
      }
      if (!name.empty()) return name;
    }
    return "";
  }

  std::string_view NameInEquality(const Node& read, const Node& value) const {
    const Schema& schema = review_.pack.schema();
    if (!IsLoad(read) || read.index != fact_ || read.inputs[0] != kSelfNode ||
        schema.fact(fact_).type != FactType::kSymbol ||
        value.op != Op::kConstant || !(value.value >= 0)) {
      return "";
    }
    return schema.symbols()[static_cast<SymbolId>(value.value)];
  }

  // Each criterion changes twice at most, so all of this takes linear time.
  void NoteUser(const RuleSpec& rule, std::string_view speaker) {
    for (std::vector<uint32_t> waiting = rule.criteria; !waiting.empty();) {
      const uint32_t index = waiting.back();
      waiting.pop_back();
      if (!Include(users_[index], speaker)) continue;
      const std::vector<uint32_t>& members = spec_.criteria[index].members;
      waiting.insert(waiting.end(), members.begin(), members.end());
    }
  }

  void CheckRule(const RuleSpec& rule, std::string_view speaker) {
    std::set<uint32_t> seen;
    for (std::vector<uint32_t> waiting = rule.groups; !waiting.empty();) {
      const uint32_t group = waiting.back();
      waiting.pop_back();
      if (!seen.insert(group).second) continue;
      const std::vector<EntrySpec>& entries = spec_.groups[group].entries;
      if (!review_.budget.Spend(entries.size())) return;
      for (const EntrySpec& entry : entries) {
        if (entry.type == EntryType::kResponse) {
          const auto inner = groups_.find(entry.text.text);
          if (inner != groups_.end()) waiting.push_back(inner->second);
        } else if (const auto& then = spec_.deliveries[entry.delivery].then) {
          CheckFollowUp(*then, speaker);
        }
      }
    }
  }

  void CheckFollowUp(const FollowUpSpec& then, std::string_view speaker) {
    const auto renames = [&](const auto& fact) {
      return EqualsIgnoringCase(fact.name, key_);
    };
    if (!GoesToOthers(then, speaker) ||
        !EqualsIgnoringCase(Answerer(then.topic), speaker) ||
        std::ranges::any_of(then.facts, renames) ||
        std::ranges::any_of(then.computed_facts, renames)) {
      return;
    }
    review_.Warn(
        then.topic_pos, {"only-speaker-answers", then.topic},
        "nobody can answer ", Quoted(then.topic), " when ", Quoted(speaker),
        " speaks: this follow-up goes to others, and every rule for it is for ",
        Quoted(speaker));
  }

  // A subject or a sender may be the speaker, who may also go by a longer name.
  static bool GoesToOthers(const FollowUpSpec& then, std::string_view speaker) {
    if (then.target == Target::kNamed) {
      return ToLower(then.name).find(ToLower(speaker)) == std::string::npos;
    }
    return then.target == Target::kAny || then.target == Target::kAll ||
           then.target == Target::kGroup;
  }

  // The one speaker that can answer `topic`, or nothing.
  std::string_view Answerer(const std::string& topic) {
    const auto [entry, added] = answerers_.try_emplace(topic);
    if (added) {
      for (const uint32_t criterion :
           concepts_.CriteriaFor(topic).value_or(std::vector<uint32_t>())) {
        Include(entry->second, users_[criterion].value_or(""));
      }
    }
    return entry->second.value_or("");
  }

  const Review& review_;
  const ResponseSpec& spec_;
  const ConceptIndex& concepts_;
  const std::string_view key_;
  const FactId fact_;
  std::vector<Speaker> users_;  // Of the rules that have each criterion.
  NameMap<uint32_t> groups_;
  NameMap<Speaker> answerers_;
};

}  // namespace

void CheckFollowUps(const Review& review) {
  const ConceptIndex concepts(review);
  for (const char* key : {"who", "name"})
    FollowUpChecker(review, concepts, key).Run();
}

}  // namespace wits
