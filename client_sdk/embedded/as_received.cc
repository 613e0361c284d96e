#include "client_sdk/embedded/as_received.h"

#include <algorithm>
#include <string>
#include <variant>
#include <vector>

#include "core/base/text.h"

namespace wits::sdk {
namespace {

void Receive(std::string& text) {
  if (std::ranges::any_of(text, [](char c) { return (c & 0x80) != 0; })) {
    text = ToUtf8(text).value_or("");
  }
}

void Receive(Value& value) {
  if (auto* text = std::get_if<std::string>(&value)) Receive(*text);
}

void Receive(std::vector<NamedValue>& facts) {
  for (auto& [name, value] : facts) {
    Receive(name);
    Receive(value);
  }
  if (facts.size() < 2) return;
  std::ranges::reverse(facts);
  std::ranges::stable_sort(facts, {}, &NamedValue::name);
  facts.erase(std::ranges::unique(facts, {}, &NamedValue::name).begin(),
              facts.end());
}

}  // namespace

void MakeAsReceived(Tick& tick) {
  Receive(tick.world);
  for (std::string& name : tick.names) Receive(name);
  for (EntityUpdate& entity : tick.entities) {
    Receive(entity.archetype);
    if (entity.group) Receive(*entity.group);
    Receive(entity.facts);
  }
  for (FactColumn& column : tick.columns) {
    for (Value& value : column.values) Receive(value);
  }
  for (Event& event : tick.events) {
    Receive(event.name);
    Receive(event.facts);
  }
  for (Context& context : tick.contexts) {
    Receive(context.name);
    Receive(context.value);
  }
  for (SpawnRequest& spawn : tick.spawns) {
    Receive(spawn.arena);
    Receive(spawn.archetype);
    Receive(spawn.group);
  }
}

}  // namespace wits::sdk
