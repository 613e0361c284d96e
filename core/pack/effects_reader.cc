#include "core/pack/effects_reader.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/text.h"
#include "core/expr/syntax.h"
#include "core/pack/fact_reader.h"

namespace wits {
namespace {

bool IsValueWord(std::string_view text) {
  constexpr auto kWords = std::to_array<std::string_view>(
      {"self", "target", "true", "false", "time", "state_time", "x", "y", "z",
       "alive", "paused"});
  return std::ranges::any_of(kWords, [&](std::string_view word) {
    return EqualsIgnoringCase(word, text);
  });
}

}  // namespace

EffectsReader::EffectsReader(YamlReader& reader,
                             std::span<const FactSpec> facts,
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

std::vector<std::string_view> EffectsReader::KeysAnd(
    std::initializer_list<std::string_view> own) {
  std::vector<std::string_view> keys = own;
  keys.insert(keys.end(), {"set", "say", "signal", "spawn"});
  return keys;
}

EffectsSpec EffectsReader::Read(const Fields& owner) {
  EffectsSpec effects{.set = ReadAssignments(owner, "set")};
  owner.Read("say", effects.say);
  if (const YamlNode* signal = owner.Find("signal"))
    effects.signal = ReadSignal(*signal);
  for (const YamlNode& spawn : owner.List("spawn"))
    effects.spawns.push_back(ReadSpawn(spawn));
  return effects;
}

ReactionsSpec EffectsReader::ReadReactions(const Fields& owner) {
  const auto read = [&](std::string_view key) {
    const YamlNode* node = owner.Find(key);
    return node == nullptr
               ? EffectsSpec()
               : Read(Fields(reader_, *node, "a map of effects", KeysAnd({})));
  };
  return {read("start"), read("done"), read("failed")};
}

std::vector<AssignmentSpec> EffectsReader::ReadAssignments(
    const Fields& owner, std::string_view key) {
  std::vector<AssignmentSpec> assignments;
  for (const YamlNode& node : owner.Map(key)) {
    if (node.text.starts_with("++") || node.text.starts_with("--")) {
      reader_.diagnostics().Warning(
          node.pos,
          Cat("this only sets a number; to count, write ", node.key.text, " ",
              node.text.substr(0, 1), " ", node.text.substr(2)));
    }
    if (ExprSpec value = ReadAssigned(node, key == "facts"))
      assignments.push_back({node.key, std::move(value)});
  }
  return assignments;
}

// In `mood: 'angry'` YAML takes the quotes that the expression needs.
ExprSpec EffectsReader::ReadAssigned(const YamlNode& node, bool of_signal) {
  if (node.is_map() && node.children.size() == 1 &&
      EqualsIgnoringCase(node.children[0].key.text, "is"))
    return reader_.Expression(node.children[0]);
  if (!node.is_scalar() || !node.quoted)
    return reader_.ExpressionOrPosition(node);
  const bool takes_symbol = of_signal ? !IsValueWord(node.text)
                                      : symbol_facts_.Contains(node.key.text);
  if (takes_symbol && !of_signal && names_.Contains(node.text)) {
    reader_.diagnostics().Warning(
        node.pos, Cat("this copies ", Quoted(node.text),
                      "; leave the quotes out, or write \"'", node.text,
                      "'\" for the symbol"));
  }
  if (node.text.empty() ||
      (takes_symbol && IsIdentifier(node.text) && !names_.Contains(node.text)))
    return {Cat("'", node.text, "'"), node.pos, /*verbatim=*/false};
  return reader_.Expression(node);
}

SignalSpec EffectsReader::ReadSignal(const YamlNode& node) {
  if (!node.is_map()) return {.name = reader_.Text(node)};
  const Fields fields(reader_, node, "a signal", {"name", "to", "facts"});
  SignalSpec signal{.facts = ReadAssignments(fields, "facts")};
  if (const YamlNode* name = fields.Require("name"))
    signal.name = reader_.Text(*name);
  if (const YamlNode* to = fields.Find("to"))
    signal.to = ReadSelection(*to, reader_);
  return signal;
}

SpawnSpec EffectsReader::ReadSpawn(const YamlNode& node) {
  const Fields fields(reader_, node, "a spawn",
                      {"arena", "archetype", "count", "group", "set"});
  SpawnSpec spawn{.set = ReadAssignments(fields, "set")};
  if (const YamlNode* arena = fields.Require("arena"))
    spawn.arena = reader_.Text(*arena);
  if (const YamlNode* archetype = fields.Require("archetype"))
    spawn.archetype = reader_.Text(*archetype);
  if (const YamlNode* count = fields.Find("count")) {
    spawn.count = reader_.CountOrExpression(*count, 0).value_or(spawn.count);
    spawn.count.is.pos = count->pos;
  }
  fields.Read("group", spawn.group);
  return spawn;
}

}  // namespace wits
