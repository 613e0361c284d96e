#include "core/rules/context_syntax.h"

#include <algorithm>
#include <array>
#include <string>

#include "absl/strings/ascii.h"

#include "core/base/text.h"
#include "core/rules/comparison.h"

namespace wits {
namespace {

struct Operator {
  std::string_view sign;
  ContextSpec::Op op;
  double factor = 1;
};

constexpr auto kOperators = std::to_array<Operator>({
    {"++", ContextSpec::Op::kAdd},
    {"--", ContextSpec::Op::kAdd, -1},
    {"**", ContextSpec::Op::kMultiply},
    {"/=", ContextSpec::Op::kDivide},
    {"+", ContextSpec::Op::kAdd},
    {"-", ContextSpec::Op::kAdd, -1},
    {"*", ContextSpec::Op::kMultiply},
    {"/", ContextSpec::Op::kDivide},
});

bool StartsWithDigit(std::string_view text) {
  return !text.empty() && absl::ascii_isdigit(text[0]);
}

bool StartsWithInteger(std::string_view text) {
  return StartsWithDigit(text.substr(text.starts_with('-') ? 1 : 0));
}

// Takes what comes before `end` off the front of `text`, and one more byte.
std::string_view Take(std::string_view& text, size_t end) {
  const std::string_view taken = text.substr(0, end);
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

}  // namespace

Value ToScriptValue(std::string_view text) {
  constexpr size_t kExactDigits = 7;
  const double number = LeadingNumber(text);
  if (text.size() <= kExactDigits && text == Cat(ToWhole(number))) {
    return number;
  }
  return std::string(text);
}

ContextSpec ParseContextValue(std::string_view text) {
  if (text.starts_with('!')) return {.op = ContextSpec::Op::kToggle};
  for (const auto& [sign, op, factor] : kOperators) {
    if (!text.starts_with(sign)) continue;
    const std::string_view operand = text.substr(sign.size());
    if (!StartsWithInteger(operand)) break;
    return {.op = op, .value = factor * LeadingNumber(operand)};
  }
  return {.value = ToScriptValue(text)};
}

std::vector<ContextItem> SplitContexts(std::string_view text, SourcePos pos,
                                       Diagnostics& diagnostics) {
  std::vector<ContextItem> items;
  while (!text.empty()) {
    const size_t colon = text.find(':');
    if (colon == text.npos) {
      diagnostics.Warning(
          pos, Cat("context ", Quoted(text), " has no ':'; it is dropped"),
          {"no-colon", std::string(text)});
      break;
    }
    ContextItem item{.key = Take(text, colon)};
    std::string_view rest = Take(text, text.find(','));
    const bool timed = rest.find(':') != rest.npos;
    item.value = Take(rest, rest.find(':'));
    if (timed && !StartsWithDigit(rest)) {
      diagnostics.Warning(
          pos,
          Cat("the duration of context ", Quoted(item.key),
              " must start with a digit; it and any after it are dropped"),
          {"bad-duration", std::string(item.key)});
      break;
    }
    if (item.key.find_first_of(", ") != item.key.npos) {
      diagnostics.Warning(pos,
                          Cat("the context key ", Quoted(item.key),
                              " includes a space or a comma"),
                          {"odd-context-key", std::string(item.key)});
    }
    item.duration = LeadingNumber(rest);
    items.push_back(item);
  }
  return items;
}

}  // namespace wits
