#include <algorithm>
#include <string>
#include <vector>

#include "core/lint/checks.h"
#include "core/lint/name_hints.h"

namespace wits {
namespace {

// The concepts that rules ask for. A rule that has none, or only rules one out,
// answers by accident.
class Answered {
 public:
  explicit Answered(const Review& review) : review_(review) {
    const ResponseSpec& spec = review.specs.responses;
    std::vector<bool> seen(spec.criteria.size());
    std::vector<uint32_t> waiting;
    for (const RuleSpec& rule : spec.rules) {
      waiting.insert(waiting.end(), rule.criteria.begin(), rule.criteria.end());
    }
    for (size_t next = 0; next < waiting.size(); ++next) {
      const uint32_t index = waiting[next];
      if (seen[index]) continue;
      seen[index] = true;
      const CriterionSpec& criterion = spec.criteria[index];
      waiting.insert(waiting.end(), criterion.members.begin(),
                     criterion.members.end());
      if (!EqualsIgnoringCase(criterion.key, kConceptKey) ||
          criterion.comparison.negated) {
        continue;
      }
      if (criterion.comparison.kind == Comparison::Kind::kText) {
        names_.Intern(criterion.comparison.text);
      } else if (criterion.members.empty()) {
        patterns_.push_back(index);
      }
    }
  }

  const NameTable& names() const { return names_; }

  bool Contains(std::string_view topic) const {
    if (names_.Contains(topic) || !review_.budget.Spend(4 * patterns_.size())) {
      return true;
    }
    const Criteria& criteria = review_.pack.responses().criteria();
    return std::ranges::any_of(patterns_, [&](uint32_t pattern) {
      const CodeTest& test = criteria.term(pattern).test;
      return test.Passes(criteria.Encode(criteria.probes()[test.probe],
                                         ScriptValue::Text(topic)));
    });
  }

 private:
  const Review& review_;
  NameTable names_;
  std::vector<uint32_t> patterns_;
};

void AddSays(const std::vector<ExitSpec>& exits, std::vector<Word>& says) {
  for (const ExitSpec& exit : exits) says.push_back(exit.effects.say);
}

void AddSays(const std::vector<StateSpec>& states, std::vector<Word>& says) {
  for (const StateSpec& state : states) {
    says.push_back(state.effects.say);
    AddSays(state.decide ? *state.decide : state.exits, says);
    if (state.done) says.push_back(state.done->effects.say);
    if (state.failed) says.push_back(state.failed->effects.say);
  }
}

std::vector<Word> Says(const NpcSpec& npcs) {
  std::vector<Word> says;
  for (const auto& each : npcs.behaviors) says.push_back(each.option.say);
  for (const auto& each : npcs.tactics) says.push_back(each.option.say);
  for (const auto& each : npcs.archetypes) AddSays(each.states, says);
  for (const BrainSpec& brain : npcs.brains) {
    AddSays(brain.exits, says);
    AddSays(brain.states, says);
  }
  std::erase_if(says, [](const Word& say) { return !say; });
  return says;
}

}  // namespace

void CheckConcepts(const Review& review) {
  const std::vector<Word> says = Says(review.specs.npcs);
  std::vector<Word> follow_ups;
  for (const Delivery& delivery : review.specs.responses.deliveries) {
    if (!delivery.then) continue;
    follow_ups.push_back({delivery.then->topic, delivery.then->topic_pos});
  }
  NameTable raised;
  for (const Word& topic : says) raised.Intern(topic.text);
  for (const Word& topic : follow_ups) raised.Intern(topic.text);

  const Answered answered(review);
  NameHints hints(answered.names(), raised);
  const auto check = [&](const std::vector<Word>& topics, const char* what) {
    for (const auto& [topic, pos] : topics) {
      if (answered.Contains(topic)) continue;
      const std::string& hint = hints.For(topic);
      review.Warn(pos, {Cat("unanswered-", what), topic, !hint.empty()},
                  "no rule answers the concept ", Quoted(topic), " of this ",
                  what, hint);
    }
  };
  check(says, "say");
  check(follow_ups, "follow-up");
}

}  // namespace wits
