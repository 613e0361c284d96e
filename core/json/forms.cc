#include "core/json/forms.h"

namespace wits {

void JsonForm<Value>::Write(const Value& value, JsonWriter out) {
  std::visit(
      [&]<typename Held>(const Held& held) {
        if constexpr (!std::is_empty_v<Held>) WriteJson(held, out);
      },
      value);
}

std::string JsonForm<Value>::Type(TypeScript& types) {
  return types.Alias("Value",
                     Cat("null | boolean | number | string | (number | ",
                         TypeScriptOf<EntityId>(types), ")[]"));
}

using FactsForm = JsonForm<std::vector<NamedValue>>;

void FactsForm::Write(const std::vector<NamedValue>& facts, JsonWriter out) {
  out.StartObject();
  for (const auto& [name, value] : facts) WriteJson(value, out.AddMember(name));
}

void FactsForm::Read(const JsonReader& in, std::vector<NamedValue>& facts) {
  constexpr size_t kMostFacts = 1024;
  facts.clear();
  for (const JsonReader& fact : in.Members(kMostFacts))
    facts.push_back({std::string(fact.key()), fact.AnyValue()});
}

std::string FactsForm::Type(TypeScript& types) {
  return types.Alias("Facts",
                     TypeScriptOf<std::map<std::string, Value>>(types));
}

std::string_view TakeJsonKey(std::string_view& fields) {
  std::string_view key;
  size_t end = fields.find(',');
  if (fields.starts_with("Keyed(")) {
    const size_t start = fields.find('"') + 1;
    key = fields.substr(start, fields.find('"', start) - start);
    end = fields.find(',', fields.find(')'));
  } else {
    key = fields.substr(0, end);
    key.remove_prefix(key.rfind('.') + 1);
  }
  fields = end == std::string_view::npos ? "" : Trim(fields.substr(end + 1));
  return key;
}

}  // namespace wits
