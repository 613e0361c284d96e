#include "server/scenarios/vocabulary.h"

#include <algorithm>

#include "core/rules/braces.h"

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
  const auto add_text = [&](std::string_view text) {
    words.texts.Intern(text);
    if (words.exact_texts.insert(text).second && text.find('{') != text.npos) {
      words.texts_with_braces.push_back(text);
    }
  };
  const Translations& translations = responses.translations();
  for (uint32_t line = 0; line < responses.entries().size(); ++line) {
    words.keys.Intern(responses.entries()[line].key);
    add_text(responses.entries()[line].text);
    for (uint32_t language = 0; language < translations.tags().size();
         ++language) {
      if (const Translation* found = translations.Find(language, line))
        add_text(found->text);
    }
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

// Whether `text` has the words of `written` that are outside braces, in order.
bool CanFillTo(std::string_view written, std::string_view text) {
  while (!written.empty()) {
    const TextPiece piece = TakePiece(written);
    if (piece.in_braces) continue;
    const size_t found = text.find(piece.text);
    if (found == text.npos) return false;
    text.remove_prefix(found + piece.text.size());
  }
  return true;
}

}  // namespace

bool Vocabulary::CanSay(std::string_view text) const {
  return exact_texts.contains(text) ||
         std::ranges::any_of(texts_with_braces, [&](std::string_view written) {
           return CanFillTo(written, text);
         });
}

Vocabulary::Vocabulary(const Pack& pack) {
  AddOrders(pack.npcs(), *this);
  AddEvents(pack.expressions(), *this);
  AddDialogue(pack.responses(), *this);
}

}  // namespace wits
