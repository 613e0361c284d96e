#include "core/facts/normal_form.h"

#include <algorithm>
#include <functional>
#include <variant>

#include "core/base/text.h"
#include "core/base/typed_text.h"
#include "core/facts/tick_parts.h"

namespace wits {
namespace {

void Normalize(Value& value) {
  if (auto* text = std::get_if<std::string>(&value)) wits::Normalize(*text);
}

}  // namespace

void Normalize(std::string& text) {
  if (!IsAscii(text)) text = Composed(ToUtf8(text).value_or(""));
}

void Normalize(std::vector<NamedValue>& facts) {
  for (auto& [name, value] : facts) {
    Normalize(name);
    Normalize(value);
  }
  if (std::ranges::adjacent_find(facts, std::greater_equal(),
                                 &NamedValue::name) == facts.end()) {
    return;
  }
  std::ranges::reverse(facts);
  std::ranges::stable_sort(facts, {}, &NamedValue::name);
  facts.erase(std::ranges::unique(facts, {}, &NamedValue::name).begin(),
              facts.end());
}

void Normalize(Tick& tick) {
  ForEachPart(tick, [](auto& part) { Normalize(part); });
}

}  // namespace wits
