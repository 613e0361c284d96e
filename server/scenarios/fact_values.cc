#include "server/scenarios/fact_values.h"

#include <optional>
#include <string>
#include <utility>

#include "core/base/exact_math.h"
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
    case FactType::kPosition:
      return ReadPosition(node, scope.reader);
    case FactType::kEntities:
      break;
  }
  std::vector<EntityId> ids;
  for (const YamlNode& item : YamlReader::List(node)) {
    if (const EntityId id = scope.cast.Reference(item)) ids.push_back(id);
  }
  return ids;
}

void ReportUnknownFact(const Word& name, Scope of,
                       std::span<const std::string> known,
                       const StepScope& scope) {
  const Schema& schema = scope.pack.schema();
  const bool of_world = of == Scope::kWorld;
  Diagnostics& diagnostics = scope.reader.diagnostics();
  std::string hint = diagnostics.Suggest(name.text, known);
  if (schema.Find(of_world ? Scope::kEntity : Scope::kWorld, name.text) !=
      kNoIndex) {
    hint = of_world ? "; it is a fact of entities" : "; it belongs in 'world'";
  }
  diagnostics.Error(name.pos, Cat("unknown ", of_world ? "world " : "", "fact ",
                                  Quoted(name.text), hint));
}

void RequireScriptKey(const Word& name, Scope of, const StepScope& scope) {
  const Schema& schema = scope.pack.schema();
  if (schema.IsScriptKey(schema.keys().Find(name.text))) return;
  ReportUnknownFact(name, of, schema.keys().names(), scope);
}

// For a symbol or an entity, `unknown` could be a name.
bool SaysUnknown(const YamlNode& node, FactType type) {
  return CanBeUnknown(type) && node.is_scalar() &&
         EqualsIgnoringCase(node.text, "unknown");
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

bool CanBeUnknown(FactType type) {
  return type == FactType::kNumber || type == FactType::kBool ||
         type == FactType::kPosition;
}

Value NullIfEmpty(Value value, FactType type) {
  const bool is_empty = value == Value(std::string()) ||
                        value == Value(std::vector<EntityId>()) ||
                        (type == FactType::kEntity && ToEntityId(value) == 0);
  return is_empty ? Value() : std::move(value);
}

Value ReadPosition(const YamlNode& node, YamlReader& reader) {
  Position position = {};
  if (!node.is_list() || node.children.size() != position.size()) {
    reader.Expected(node, "a position, as in [100, 250, 0]");
    return {};
  }
  for (size_t i = 0; i < position.size(); ++i)
    position[i] = Narrow(reader.Number(node.children[i]).value_or(0));
  return position;
}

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
    if (is_read && entry.is_list()) {
      value = ReadPosition(entry, scope.reader);
    } else if (scope.words.entity_event_facts.Contains(name)) {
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

std::vector<ExpectedFact> ReadExpectedFacts(std::span<const YamlNode> entries,
                                            Scope of, EntityId who,
                                            const StepScope& scope) {
  const Schema& schema = scope.pack.schema();
  std::vector<ExpectedFact> facts;
  for (const YamlNode& entry : entries) {
    const FactId fact = schema.Find(of, entry.key.text);
    if (fact == kNoIndex) {
      ReportUnknownFact(entry.key, of, schema.FactNames(of), scope);
      continue;
    }
    const FactInfo& info = schema.fact(fact);
    Value value =
        SaysUnknown(entry, info.type) ? Value() : ReadTyped(entry, info, scope);
    facts.push_back(
        {who, info.name, info.type, NullIfEmpty(std::move(value), info.type)});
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
