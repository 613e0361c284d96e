#include <string>
#include <vector>

#include "core/lint/checks.h"
#include "core/lint/survey.h"

namespace wits {

void CheckSignals(const Review& review) {
  const std::vector<const EffectsSpec*> effects = AllEffects(review.specs.npcs);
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
