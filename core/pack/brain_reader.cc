#include "core/pack/brain_reader.h"

#include <utility>

#include "core/base/text.h"
#include "core/expr/syntax.h"
#include "core/pack/option_reader.h"

namespace wits {

BrainReader::BrainReader(YamlReader& reader, std::span<const FactSpec> facts,
                         std::span<const ConstantSpec> constants)
    : reader_(reader) {
  names_.Intern("zone");
  for (const ConstantSpec& constant : constants)
    names_.Intern(constant.name.text);
  for (const FactSpec& fact : facts) {
    const bool of_world = fact.scope == Scope::kWorld;
    if (!of_world) names_.Intern(fact.name.text);
    if (fact.type == FactType::kSymbol || !fact.values.empty()) {
      symbol_facts_.Intern(Cat(of_world ? "world." : "", fact.name.text));
    }
  }
}

BrainSpec BrainReader::ReadBrain(const YamlNode& node) {
  const Fields fields(reader_, node, "a brain", {"start", "exits", "states"});
  BrainSpec brain{.name = node.key, .exits = ReadExits(fields, "exits")};
  fields.Read("start", brain.start);
  for (const YamlNode& state : fields.Map("states"))
    brain.states.push_back(ReadState(state));
  return brain;
}

StateSpec BrainReader::ReadState(const YamlNode& node) {
  const Fields fields(
      reader_, node, "a state",
      {"decide", "entry", "job", "target", "retry", "params", "behaviors",
       "tactics", "exits", "done", "failed", "set", "say", "signal"});
  StateSpec state{.name = node.key,
                  .effects = ReadEffects(fields),
                  .exits = ReadExits(fields, "exits"),
                  .done = ReadOutcome(fields, "done"),
                  .failed = ReadOutcome(fields, "failed")};
  if (fields.Find("decide") != nullptr)
    state.decide = ReadExits(fields, "decide");
  if (const YamlNode* entry = fields.Find("entry"))
    state.entry = ReadEntry(*entry);
  ReadWork(fields, state);
  return state;
}

void BrainReader::ReadWork(const Fields& fields, StateSpec& state) {
  fields.Read("job", state.job);
  fields.Read("target", state.target);
  if (const YamlNode* retry = fields.Find("retry"))
    state.retry = reader_.Time(*retry);
  state.params = ReadParams(fields, reader_);
  fields.Read("behaviors", state.behaviors);
  const YamlNode* tactics = fields.Find("tactics");
  state.sheet =
      tactics != nullptr && EqualsIgnoringCase(tactics->text, "sheet");
  if (!state.sheet) fields.Read("tactics", state.tactics);
}

std::optional<Word> BrainReader::ReadEntry(const YamlNode& node) {
  if (EqualsIgnoringCase(node.text, "false")) return std::nullopt;
  if (EqualsIgnoringCase(node.text, "true")) return Word{"", node.pos};
  return reader_.Text(node);
}

std::vector<ExitSpec> BrainReader::ReadExits(const Fields& owner,
                                             std::string_view key) {
  std::vector<ExitSpec> exits;
  for (const YamlNode& exit : owner.List(key)) exits.push_back(ReadExit(exit));
  return exits;
}

ExitSpec BrainReader::ReadExit(const YamlNode& node) {
  const Fields fields(reader_, node, "an exit",
                      {"when", "go", "set", "say", "signal"});
  ExitSpec exit{.effects = ReadEffects(fields)};
  fields.Read("when", exit.when);
  if (const YamlNode* go = fields.Require("go")) exit.go = reader_.Text(*go);
  return exit;
}

std::optional<ExitSpec> BrainReader::ReadOutcome(const Fields& state,
                                                 std::string_view key) {
  const YamlNode* node = state.Find(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_map()) return ExitSpec{.go = reader_.Text(*node)};
  const Fields fields(reader_, *node, "an outcome",
                      {"go", "set", "say", "signal"});
  ExitSpec exit{.effects = ReadEffects(fields)};
  if (const YamlNode* go = fields.Require("go")) exit.go = reader_.Text(*go);
  return exit;
}

EffectsSpec BrainReader::ReadEffects(const Fields& owner) {
  EffectsSpec effects;
  for (const YamlNode& node : owner.Map("set")) {
    if (ExprSpec value = ReadAssigned(node))
      effects.set.push_back({node.key, std::move(value)});
  }
  owner.Read("say", effects.say);
  owner.Read("signal", effects.signal);
  return effects;
}

// In `mood: 'angry'` YAML takes the quotes that the expression needs.
ExprSpec BrainReader::ReadAssigned(const YamlNode& node) {
  const bool is_symbol = node.is_scalar() && node.quoted &&
                         symbol_facts_.Contains(node.key.text) &&
                         (node.text.empty() || (IsIdentifier(node.text) &&
                                                !names_.Contains(node.text)));
  if (node.is_scalar() && node.quoted &&
      symbol_facts_.Contains(node.key.text) && names_.Contains(node.text)) {
    reader_.diagnostics().Warning(
        node.pos, Cat("this copies ", Quoted(node.text),
                      "; leave the quotes out, or write \"'", node.text,
                      "'\" for the symbol"));
  }
  if (is_symbol)
    return {Cat("'", node.text, "'"), node.pos, /*verbatim=*/false};
  return reader_.Expression(node);
}

}  // namespace wits
