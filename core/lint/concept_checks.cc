#include <string>
#include <vector>

#include "core/lint/checks.h"
#include "core/lint/concept_index.h"
#include "core/lint/name_hints.h"
#include "core/lint/survey.h"

namespace wits {
namespace {

std::vector<Word> Says(const NpcSpec& npcs) {
  std::vector<Word> says;
  for (const auto& each : npcs.behaviors) says.push_back(each.option.say);
  for (const auto& each : npcs.tactics) says.push_back(each.option.say);
  for (const EffectsSpec* each : AllEffects(npcs)) says.push_back(each->say);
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

  const ConceptIndex answered(review);
  NameHints hints(answered.names(), raised);
  const auto check = [&](const std::vector<Word>& topics, const char* what) {
    for (const auto& [topic, pos] : topics) {
      if (answered.IsAnswered(topic)) continue;
      const std::string& hint = hints.For(topic);
      review.Warn(pos, {Cat("unanswered-", what), topic, !hint.empty()},
                  "no rule answers the concept ", Quoted(topic), " of this ",
                  what, hint);
    }
  };
  check(says, "say");
  check(follow_ups, "follow-up");
  std::vector<Word> listed;
  for (const ConceptSpec& each : review.specs.responses.concepts)
    listed.push_back(each.name);
  check(listed, "setting");
}

}  // namespace wits
