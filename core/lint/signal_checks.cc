#include <string>
#include <vector>

#include "core/lint/checks.h"
#include "core/lint/survey.h"

namespace wits {
namespace {

void CheckSignalFacts(const Review& review,
                      const std::vector<const EffectsSpec*>& effects) {
  NameTable sent;
  sent.Intern("from");
  for (const EffectsSpec* each : effects) {
    for (const AssignmentSpec& fact : each->signal.facts)
      sent.Intern(fact.fact.text);
  }
  const ExprProgram& program = review.pack.expressions();
  NameTable read;
  for (const Node& node : program.nodes) {
    if (node.op == Op::kEventFact) read.Intern(program.texts[node.index]);
  }
  std::vector<std::string> unsent;
  for (const std::string& name : read.names()) {
    if (!sent.Contains(name)) unsent.push_back(name);
  }

  for (const EffectsSpec* each : effects) {
    for (const auto& [fact, value] : each->signal.facts) {
      if (read.Contains(fact.text)) continue;
      const std::string* near = review.diagnostics.Nearest(fact.text, unsent);
      if (near == nullptr) continue;
      review.Warn(fact.pos, {"unread-signal-fact", fact.text, true},
                  "nothing reads the fact ", Quoted(fact.text),
                  " of this signal, and no signal carries ",
                  Quoted(Cat("event.", *near)), "; is one of them misspelt?");
    }
  }
}

}  // namespace

void CheckSignals(const Review& review) {
  const std::vector<const EffectsSpec*> effects = AllEffects(review.specs.npcs);
  CheckSignalFacts(review, effects);
  NameTable sent;
  for (const EffectsSpec* each : effects) sent.Intern(each->signal.name.text);

  const ExprProgram& program = review.pack.expressions();
  NameTable heard;
  for (const Node& node : program.nodes) {
    if (node.op == Op::kEvent) heard.Intern(program.texts[node.index]);
  }
  // The game may send any of these, so none is a mistake by itself.
  std::vector<std::string> unsent;
  for (const std::string& name : heard.names()) {
    if (!sent.Contains(name)) unsent.push_back(name);
  }

  for (const EffectsSpec* each : effects) {
    const Word& signal = each->signal.name;
    if (!signal || heard.Contains(signal.text)) continue;
    const std::string* near = review.diagnostics.Nearest(signal.text, unsent);
    if (near == nullptr) continue;
    review.Warn(signal.pos, {"unheard-signal", signal.text, true},
                "nothing hears the signal ", Quoted(signal.text),
                ", and nothing signals the event ", Quoted(*near),
                "; is one of them misspelt?");
  }
}

}  // namespace wits
