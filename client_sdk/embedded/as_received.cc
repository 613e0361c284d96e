#include "client_sdk/embedded/as_received.h"

#include <algorithm>
#include <string>
#include <variant>
#include <vector>

#include "core/base/text.h"
#include "core/base/typed_text.h"
#include "core/facts/tick_parts.h"

namespace wits::sdk {
namespace {

bool Changes(const std::string& text) { return !IsAscii(text); }

bool Changes(const Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr && Changes(*text);
}

bool Changes(const std::vector<NamedValue>& facts) {
  for (size_t i = 0; i < facts.size(); ++i) {
    if (Changes(facts[i].name) || Changes(facts[i].value) ||
        (i > 0 && facts[i - 1].name >= facts[i].name)) {
      return true;
    }
  }
  return false;
}

void Receive(std::string& text) {
  if (Changes(text)) text = ToUtf8(text).value_or("");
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

const Tick& AsReceived(const Tick& tick, Tick& scratch) {
  bool changes = false;
  ForEachPart(tick, [&](const auto& part) { changes |= Changes(part); });
  if (!changes) return tick;
  scratch = tick;
  ForEachPart(scratch, [](auto& part) { Receive(part); });
  return scratch;
}

}  // namespace wits::sdk
