#include "core/pack/brain_reader.h"

#include <utility>

#include "core/base/text.h"
#include "core/pack/fact_reader.h"
#include "core/pack/plan_reader.h"

namespace wits {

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
      EffectsReader::KeysAnd({"decide", "entry", "job", "target", "retry",
                              "params", "behaviors", "tactics", "exits", "done",
                              "failed"}));
  StateSpec state{.name = node.key,
                  .effects = effects_.Read(fields),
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
  if (const YamlNode* target = fields.Find("target"))
    state.target = ReadSelection(*target, reader_);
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
                      EffectsReader::KeysAnd({"when", "go"}));
  ExitSpec exit{.effects = effects_.Read(fields)};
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
                      EffectsReader::KeysAnd({"go"}));
  ExitSpec exit{.effects = effects_.Read(fields)};
  if (const YamlNode* go = fields.Require("go")) exit.go = reader_.Text(*go);
  return exit;
}

}  // namespace wits
