#include "server/scenarios/fact_values.h"

#include <optional>
#include <string>

#include "core/base/text.h"
#include "core/facts/values.h"

namespace wits {
namespace {

template <typename T>
Value ToValue(const std::optional<T>& value) {
  return value ? Value(*value) : Value();
}

Value ReadSymbol(const YamlNode& node, const FactInfo& fact,
                 const StepScope& scope) {
  if (!scope.reader.Scalar(node)) return {};
  if (fact.symbols.empty() || node.text.empty()) return node.text;
  NameTable allowed;
  for (const SymbolId symbol : fact.symbols)
    allowed.Intern(scope.pack.schema().symbols()[symbol]);
  if (!allowed.Contains(node.text)) {
    Diagnostics& diagnostics = scope.reader.diagnostics();
    diagnostics.Error(node.pos,
                      Cat(Quoted(node.text), " is not one of the values of ",
                          Quoted(fact.name),
                          diagnostics.Suggest(node.text, allowed.names())));
  }
  return node.text;
}

Value ReadNumber(const YamlNode& node, const FactInfo& fact,
                 YamlReader& reader) {
  const std::optional<double> number = reader.Number(node);
  if (number && (static_cast<float>(*number) < fact.low ||
                 static_cast<float>(*number) > fact.high)) {
    reader.Expected(node, Cat("a number from ", fact.low, " to ", fact.high));
  }
  return ToValue(number);
}

Value ReadTyped(const YamlNode& node, const FactInfo& fact,
                const StepScope& scope) {
  if (node.is_empty()) return {};
  switch (fact.type) {
    case FactType::kNumber:
      return ReadNumber(node, fact, scope.reader);
    case FactType::kBool:
      return ToValue(scope.reader.Bool(node));
    case FactType::kSymbol:
      return ReadSymbol(node, fact, scope);
    case FactType::kEntity:
      return EntityValue(scope.cast.Reference(node));
    case FactType::kEntities:
      break;
  }
  std::vector<EntityId> ids;
  for (const YamlNode& item : YamlReader::List(node)) {
    if (const EntityId id = scope.cast.Reference(item)) ids.push_back(id);
  }
  return ids;
}

void RequireScriptKey(const Word& name, Scope of, const StepScope& scope) {
  const Schema& schema = scope.pack.schema();
  const auto is_read = [&](std::string_view key) {
    return schema.IsScriptKey(schema.keys().Find(key));
  };
  if (is_read(name.text)) return;
  const bool of_world = of == Scope::kWorld;
  Diagnostics& diagnostics = scope.reader.diagnostics();
  std::string hint = diagnostics.Suggest(name.text, schema.keys().names());
  if (schema.Find(of_world ? Scope::kEntity : Scope::kWorld, name.text) !=
      kNoIndex) {
    hint = of_world ? "; it is a fact of entities" : "; it belongs in 'world'";
  }
  diagnostics.Error(name.pos, Cat("unknown ", of_world ? "world " : "", "fact ",
                                  Quoted(name.text), hint));
}

std::string_view WhyNotSent(Writer writer) {
  switch (writer) {
    case Writer::kConstant:
      return "is a constant fact, which only an archetype sets";
    case Writer::kMemory:
      return "is a memory fact; write it with 'contexts'";
    default:
      return "is worked out by the pack; set the facts that it follows from";
  }
}

}  // namespace

Value ReadLooseValue(const YamlNode& node, YamlReader& reader) {
  if (node.is_empty()) return {};
  const std::optional<Literal> literal = reader.Scalar(node);
  return literal ? literal->value : Value();
}

std::vector<NamedValue> ReadSentFacts(std::span<const YamlNode> entries,
                                      Scope of, const StepScope& scope) {
  const Schema& schema = scope.pack.schema();
  std::vector<NamedValue> facts;
  for (const YamlNode& entry : entries) {
    const FactId fact = schema.Find(of, entry.key.text);
    if (fact == kNoIndex) {
      RequireScriptKey(entry.key, of, scope);
      facts.push_back({entry.key.text, ReadLooseValue(entry, scope.reader)});
    } else if (const FactInfo& info = schema.fact(fact);
               info.writer == Writer::kGame) {
      facts.push_back({entry.key.text, ReadTyped(entry, info, scope)});
    } else {
      scope.reader.diagnostics().Error(
          entry.key.pos, Cat(Quoted(info.name), " ", WhyNotSent(info.writer)));
    }
  }
  return facts;
}

std::vector<NamedValue> ReadEventFacts(std::span<const YamlNode> entries,
                                       const StepScope& scope) {
  const Schema& schema = scope.pack.schema();
  std::vector<NamedValue> facts;
  for (const YamlNode& entry : entries) {
    const std::string& name = entry.key.text;
    const FactId namesake = schema.Find(Scope::kEntity, name);
    const bool is_read = scope.words.event_facts.Contains(name);
    Value value;
    if (scope.words.entity_event_facts.Contains(name)) {
      value = ReadTyped(entry, {.type = FactType::kEntity}, scope);
    } else if (namesake != kNoIndex && !is_read) {
      value = ReadTyped(entry, schema.fact(namesake), scope);
    } else {
      value = ReadLooseValue(entry, scope.reader);
    }
    if (!is_read && !schema.IsScriptKey(schema.keys().Find(name)) &&
        namesake == kNoIndex) {
      Diagnostics& diagnostics = scope.reader.diagnostics();
      std::string hint =
          diagnostics.Suggest(name, scope.words.event_facts.names());
      if (hint.empty()) hint = diagnostics.Suggest(name, schema.keys().names());
      // Games send such facts, and the engine takes them without a notice.
      diagnostics.Warning(
          entry.key.pos,
          Cat("nothing reads the event fact ", Quoted(name), hint),
          {"unread-event-fact", name, !hint.empty()});
    }
    facts.push_back({name, std::move(value)});
  }
  return facts;
}

Value ReadContextValue(const Word& name, const YamlNode& value, Scope of,
                       const StepScope& scope) {
  const Schema& schema = scope.pack.schema();
  const FactId fact = schema.Find(of, name.text);
  if (fact != kNoIndex && schema.fact(fact).writer == Writer::kMemory)
    return ReadTyped(value, schema.fact(fact), scope);
  if (fact == kNoIndex) {
    RequireScriptKey(name, of, scope);
  } else if (!schema.IsScriptKey(schema.keys().Find(name.text))) {
    scope.reader.diagnostics().Error(
        name.pos, Cat(Quoted(name.text),
                      " is not a memory fact, so no context can write it"));
  }
  return ReadLooseValue(value, scope.reader);
}

}  // namespace wits
