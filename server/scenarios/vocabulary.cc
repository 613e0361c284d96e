#include "server/scenarios/vocabulary.h"

#include <algorithm>

namespace wits {
namespace {

void AddOrders(const NpcProgram& npcs, Vocabulary& words) {
  for (const State& state : npcs.brains.states) {
    if (state.kind != State::Kind::kDecision && !state.name.empty())
      words.states.Intern(state.name);
  }
  for (OptionId id = 0; id < npcs.options.size(); ++id) {
    const Option& option = npcs.options[id];
    for (const Modifier& modifier : option.modifiers)
      words.modifiers.Intern(modifier.name);
    for (const wits::Step& step : option.steps) {
      words.jobs.Intern(step.job);
      for (const Param& param : step.params) {
        words.params.Intern(param.name);
        if (param.is && param.is->type == FactType::kEntity)
          words.entity_params.Intern(param.name);
      }
    }
  }
  if (npcs.arenas.names().size() == 0) return;
  for (const char* job : {"move_to", "play_entry", "approach"})
    words.jobs.Intern(job);
  for (const char* param : {"point", "animation", "radius"})
    words.params.Intern(param);
}

void AddEvents(const ExprProgram& expressions, Vocabulary& words) {
  for (const Node& node : expressions.nodes) {
    if (node.op == Op::kEvent)
      words.events.Intern(expressions.texts[node.index]);
    if (node.op != Op::kEventFact) continue;
    words.event_facts.Intern(expressions.texts[node.index]);
    if (node.type == FactType::kEntity)
      words.entity_event_facts.Intern(expressions.texts[node.index]);
  }
}

void AddDialogue(const ResponseProgram& responses, Vocabulary& words) {
  for (const std::string& topic : responses.concept_names().names())
    words.events.Intern(topic);
  for (const ResponseProgram::Entry& entry : responses.entries()) {
    words.texts.Intern(entry.text);
    words.exact_texts.insert(entry.text);
  }
  const auto requires_one_concept = [&](uint32_t criterion) {
    const Term& term = responses.criteria().term(criterion);
    return term.required && term.test.probe == kConceptProbe &&
           term.test.span == 0;
  };
  words.answers_any_concept = std::ranges::any_of(
      responses.rules(), [&](const ResponseProgram::Rule& rule) {
        return std::ranges::none_of(rule.criteria, requires_one_concept);
      });
}

}  // namespace

Vocabulary::Vocabulary(const Pack& pack) {
  AddOrders(pack.npcs(), *this);
  AddEvents(pack.expressions(), *this);
  AddDialogue(pack.responses(), *this);
}

}  // namespace wits
