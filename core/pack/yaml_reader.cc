#include "core/pack/yaml_reader.h"

#include <algorithm>
#include <cmath>
#include <variant>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"

#include "core/base/text.h"
#include "core/base/typed_text.h"

namespace wits {
namespace {

std::string Describe(const YamlNode& node) {
  if (node.is_list()) return "a list";
  if (node.is_map()) return "a map";
  return node.is_empty() ? "empty" : Quoted(node.text);
}

std::string Describe(Bounds bounds) {
  if (bounds.most < kHuge)
    return Cat("a number from ", bounds.least, " to ", bounds.most);
  return bounds.least > -kHuge ? Cat("a number of at least ", bounds.least)
                               : "a number that fits 32 bits";
}

std::optional<bool> ParseBool(std::string_view text) {
  if (EqualsIgnoringCase(text, "true")) return true;
  if (EqualsIgnoringCase(text, "false")) return false;
  return std::nullopt;
}

bool IsEffectKey(std::string_view key) {
  return EqualsIgnoringCase(key, "set") || EqualsIgnoringCase(key, "signal") ||
         EqualsIgnoringCase(key, "spawn");
}

template <typename Value, typename Out>
void Assign(const std::optional<Value>& value, Out& out) {
  if (value) out = static_cast<Out>(*value);
}

}  // namespace

void YamlReader::UseConstants(std::span<const ConstantSpec> constants) {
  constants_ = constants;
  for (const ConstantSpec& constant : constants)
    constant_names_.Intern(constant.name.text);
}

void YamlReader::Expected(const YamlNode& node, std::string_view what,
                          std::string_view hint) {
  if (node.kind == YamlNode::Kind::kBroken) return;
  if (HasDecimalComma(node.text)) hint = kDecimalCommaHint;
  const std::string subject =
      node.key ? Cat(Quoted(node.key.text), " must be ") : "this must be ";
  diagnostics_.Error(node.pos,
                     Cat(subject, what, ", not ", Describe(node), hint));
}

Word YamlReader::Text(const YamlNode& node) {
  if (node.is_scalar() && !node.text.empty()) return {node.text, node.pos};
  Expected(node, "a name or text",
           node.is_map() ? "; text that holds ': ' goes in quotes" : "");
  return {"", node.pos};
}

std::vector<Word> YamlReader::Texts(const YamlNode& node) {
  if (node.is_scalar() && !node.quoted &&
      node.text.find(',') != std::string::npos) {
    Expected(node, "a list in brackets, as in [a, b]");
    return {};
  }
  std::vector<Word> words;
  for (const YamlNode& item : List(node)) {
    if (Word word = Text(item)) words.push_back(std::move(word));
  }
  return words;
}

ExprSpec YamlReader::Expression(const YamlNode& node) {
  if (node.is_scalar() && !Trim(node.text).empty())
    return {node.text, node.pos, node.verbatim};
  Expected(node, "an expression",
           node.is_list() ? "; join conditions with 'and' or 'or'" : "");
  return {"", node.pos};
}

std::optional<bool> YamlReader::Bool(const YamlNode& node) {
  const std::optional<bool> flag =
      node.is_scalar() ? ParseBool(node.text) : std::nullopt;
  if (!flag) Expected(node, "true or false");
  return flag;
}

std::optional<double> YamlReader::ConstantNumber(const YamlNode& node,
                                                 std::string_view what) {
  const uint32_t index =
      node.is_scalar() ? constant_names_.Find(node.text) : kNoIndex;
  if (index == kNoIndex) {
    Expected(node, what,
             diagnostics_.Suggest(node.text, constant_names_.names()));
    return std::nullopt;
  }
  const ConstantSpec& constant = constants_[index];
  const double* number = std::get_if<double>(&constant.value.value);
  if (number == nullptr) {
    Expected(node, what, Cat(", which is ", Quoted(constant.value.word.text)));
    return std::nullopt;
  }
  if (!constant.overrides.empty()) {
    diagnostics_.Error(node.pos,
                       Cat("this value is the same for every archetype, but ",
                           Quoted(constant.overrides.front().archetype.text),
                           " overrides ", Quoted(node.text)));
    return std::nullopt;
  }
  return *number;
}

std::optional<double> YamlReader::Number(const YamlNode& node, Bounds bounds) {
  std::optional<double> number =
      node.is_scalar() ? ParseSeconds(node.text) : std::nullopt;
  if (!number) number = ConstantNumber(node, "a number");
  if (number && (*number < bounds.least || *number > bounds.most)) {
    Expected(node, Describe(bounds));
    return std::nullopt;
  }
  return number;
}

std::optional<uint32_t> YamlReader::Count(const YamlNode& node, uint32_t least,
                                          uint32_t most) {
  std::optional<double> number =
      node.is_scalar() ? ParseNumber(node.text) : std::nullopt;
  if (!number) number = ConstantNumber(node, "a whole number");
  if (!number) return std::nullopt;
  if (*number < least || *number > most || *number != std::floor(*number)) {
    Expected(node, *number > most ? Cat("a whole number of at most ", most)
                                  : Cat("a whole number of at least ", least));
    return std::nullopt;
  }
  return static_cast<uint32_t>(*number);
}

std::optional<Seconds> YamlReader::Time(const YamlNode& node) {
  constexpr std::string_view kWhat = "a time such as 1.5, 2s or 500ms";
  std::optional<Seconds> time =
      node.is_scalar() ? ParseSeconds(node.text) : std::nullopt;
  if (!time) time = ConstantNumber(node, kWhat);
  if (time && (*time < 0 || *time > kHuge)) {
    Expected(node,
             *time < 0 ? "a time of at least 0" : "a time that fits 32 bits");
    return std::nullopt;
  }
  return time;
}

std::optional<Duration> YamlReader::TimeRange(const YamlNode& node) {
  if (!node.is_list()) {
    const std::optional<Seconds> time = Time(node);
    return time ? std::optional(Duration{*time, *time}) : std::nullopt;
  }
  if (node.children.size() != 2) {
    diagnostics_.Error(node.pos,
                       "a range of times has two ends, as in [2s, 3s]");
    return std::nullopt;
  }
  const std::optional<Seconds> least = Time(node.children[0]);
  const std::optional<Seconds> most = Time(node.children[1]);
  if (!least || !most) return std::nullopt;
  if (*least > *most) {
    diagnostics_.Error(node.pos, "the shorter time comes first in a range");
    return std::nullopt;
  }
  return Duration{*least, *most};
}

std::optional<Position> YamlReader::Point(const YamlNode& node) {
  if (!node.is_list() || node.children.size() < 2 || node.children.size() > 3) {
    Expected(node, "[x, y, z] or [x, y]",
             node.is_list() ? Cat(" of ", node.children.size()) : "");
    return std::nullopt;
  }
  Position position{};
  for (size_t axis = 0; axis < node.children.size(); ++axis) {
    const std::optional<double> number = Number(node.children[axis]);
    if (!number) return std::nullopt;
    position[axis] = static_cast<float>(*number);
  }
  return position;
}

// What looks like a slip in a number is left for that to report.
bool YamlReader::IsExpression(const YamlNode& node) const {
  if (!node.is_scalar() || Trim(node.text).empty() || ParseSeconds(node.text))
    return false;
  if (const uint32_t constant = constant_names_.Find(node.text);
      constant != kNoIndex)
    return !constants_[constant].overrides.empty();
  const bool starts_as_number = absl::ascii_isdigit(node.text[0]);
  return !starts_as_number ||
         node.text.find_first_of("+-*/%(") != std::string::npos;
}

std::optional<NumberSpec> YamlReader::NumberOrExpression(const YamlNode& node,
                                                         double least) {
  if (IsExpression(node)) return NumberSpec{.is = Expression(node)};
  const std::optional<double> number = Number(node, {.least = least});
  return number ? std::optional(NumberSpec{*number}) : std::nullopt;
}

std::optional<NumberSpec> YamlReader::CountOrExpression(const YamlNode& node,
                                                        uint32_t least) {
  if (IsExpression(node)) return NumberSpec{.is = Expression(node)};
  const std::optional<uint32_t> count = Count(node, least);
  return count ? std::optional(NumberSpec{static_cast<double>(*count)})
               : std::nullopt;
}

std::optional<NumberSpec> YamlReader::TimeOrExpression(const YamlNode& node) {
  if (IsExpression(node)) return NumberSpec{.is = Expression(node)};
  const std::optional<Seconds> time = Time(node);
  return time ? std::optional(NumberSpec{*time}) : std::nullopt;
}

ExprSpec YamlReader::ExpressionOrPosition(const YamlNode& node) {
  if (!node.is_list()) return Expression(node);
  const auto [x, y, z] = Point(node).value_or(Position());
  return {Cat("position(", FormatNumber(x), ", ", FormatNumber(y), ", ",
              FormatNumber(z), ")"),
          node.pos, /*verbatim=*/false};
}

std::optional<Literal> YamlReader::ScalarOrPoint(const YamlNode& node) {
  const auto is_number = [](const YamlNode& each) {
    return each.is_scalar() && ParseSeconds(each.text);
  };
  if (!node.is_list() || node.children.empty() ||
      !std::ranges::all_of(node.children, is_number))
    return Scalar(node);
  if (node.children.size() != 3) {
    Expected(node, "a number, a bool, text or a position [x, y, z]",
             Cat(" of ", node.children.size()));
    return std::nullopt;
  }
  const std::optional<Position> point = Point(node);
  if (!point) return std::nullopt;
  return Literal{
      {Cat("[", (*point)[0], ", ", (*point)[1], ", ", (*point)[2], "]"),
       node.pos},
      *point};
}

std::optional<Literal> YamlReader::Scalar(const YamlNode& node) {
  if (!node.is_scalar()) {
    Expected(node, "a number, a bool or text");
    return std::nullopt;
  }
  Literal literal{{node.text, node.pos}, node.text};
  if (node.quoted) return literal;
  if (HasDecimalComma(node.text)) {
    diagnostics_.Warning(
        node.pos, Cat(Quoted(node.text), " is read as text", kDecimalCommaHint),
        {"decimal-comma-text", node.text});
  }
  if (const std::optional<bool> flag = ParseBool(node.text))
    literal.value = *flag;
  if (const std::optional<double> number = ParseSeconds(node.text))
    literal.value = *number;
  return literal;
}

std::optional<Literal> YamlReader::ScalarOrConstant(const YamlNode& node) {
  if (!NamesConstant(node) ||
      !std::holds_alternative<double>(
          constants_[constant_names_.Find(node.text)].value.value)) {
    const Value* const value =
        NamesConstant(node)
            ? &constants_[constant_names_.Find(node.text)].value.value
            : nullptr;
    if (value != nullptr && std::holds_alternative<Position>(*value))
      return Literal{{node.text, node.pos}, *value};
    return ScalarOrPoint(node);
  }
  const std::optional<double> number = ConstantNumber(node, "a number");
  return number ? std::optional(Literal{{node.text, node.pos}, *number})
                : std::nullopt;
}

std::span<const YamlNode> YamlReader::List(const YamlNode& node) {
  if (node.is_list()) return node.children;
  return {&node, node.is_empty() ? 0U : 1U};
}

std::span<const YamlNode> YamlReader::Map(const YamlNode& node) {
  if (node.is_map()) return node.children;
  if (!node.is_empty()) Expected(node, "a map of 'key: value'");
  return {};
}

Fields::Fields(YamlReader& reader, const YamlNode& node, std::string_view what,
               const std::vector<std::string_view>& keys)
    : reader_(reader),
      node_(node),
      what_(what),
      understood_(node.is_map() || node.is_empty()) {
  std::vector<const YamlNode*> unknown;
  for (const YamlNode& entry : reader.Map(node)) {
    const auto key = std::ranges::find_if(keys, [&](std::string_view known) {
      return EqualsIgnoringCase(known, entry.key.text);
    });
    if (key == keys.end()) {
      unknown.push_back(&entry);
    } else {
      found_.emplace_back(*key, &entry);
    }
  }
  for (const YamlNode* entry : unknown) ReportUnknown(*entry, keys);
}

void Fields::ReportUnknown(const YamlNode& entry,
                           const std::vector<std::string_view>& keys) {
  const std::vector<std::string> names(keys.begin(), keys.end());
  const std::string& written = entry.key.text;
  const std::string* meant = reader_.diagnostics().Nearest(written, names);
  std::string hint = DidYouMean(meant);
  if (entry.is_empty() && written.find(':') != std::string::npos) {
    hint = "; put a space after the colon";
  } else if (IsEffectKey(written) && std::ranges::count(keys, "start") > 0 &&
             std::ranges::count(keys, "done") > 0) {
    hint = "; it belongs under 'start', 'done' or 'failed'";
  } else if (meant != nullptr) {
    if (Find(*meant) == nullptr && !entry.is_empty())
      found_.emplace_back(keys[meant - names.data()], &entry);
  } else if (entry.is_empty() && entry.pos.line == node_.pos.line &&
             &entry != node_.children.data()) {
    hint =
        "; inside {} a comma ends a value, so put that value in double quotes";
  } else {
    hint = Cat("; the keys are ", absl::StrJoin(names, ", "));
  }
  understood_ = false;
  reader_.diagnostics().Error(
      entry.key.pos, Cat("unknown key ", Quoted(written), " in ", what_, hint));
}

const YamlNode* Fields::Find(std::string_view key) const {
  for (const auto& [name, node] : found_) {
    if (name == key) return node;
  }
  return nullptr;
}

const YamlNode* Fields::Require(std::string_view key) const {
  const YamlNode* node = Find(key);
  if (node == nullptr && understood_) {
    reader_.diagnostics().Error(node_.key ? node_.key.pos : node_.pos,
                                Cat(what_, " needs ", Quoted(key)));
  }
  return node;
}

std::span<const YamlNode> Fields::List(std::string_view key) const {
  const YamlNode* node = Find(key);
  return node != nullptr ? YamlReader::List(*node)
                         : std::span<const YamlNode>();
}

std::span<const YamlNode> Fields::Map(std::string_view key) const {
  const YamlNode* node = Find(key);
  return node != nullptr ? reader_.Map(*node) : std::span<const YamlNode>();
}

void Fields::Read(std::string_view key, Word& out) const {
  const YamlNode* node = Find(key);
  if (node == nullptr) return;
  if (Word word = reader_.Text(*node)) out = std::move(word);
}

void Fields::Read(std::string_view key, std::string& out) const {
  Word word;
  Read(key, word);
  if (word.text.size() > kLongestName) {
    reader_.Expected(*Find(key), Cat("at most ", kLongestName, " bytes long"));
  } else if (word) {
    out = std::move(word.text);
  }
}

void Fields::Read(std::string_view key, std::vector<Word>& out) const {
  if (const YamlNode* node = Find(key)) out = reader_.Texts(*node);
}

void Fields::Read(std::string_view key, ExprSpec& out) const {
  const YamlNode* node = Find(key);
  if (node == nullptr) return;
  if (ExprSpec expression = reader_.Expression(*node))
    out = std::move(expression);
}

void Fields::Read(std::string_view key, bool& out) const {
  if (const YamlNode* node = Find(key)) Assign(reader_.Bool(*node), out);
}

void Fields::Read(std::string_view key, float& out, Bounds bounds) const {
  if (const YamlNode* node = Find(key))
    Assign(reader_.Number(*node, bounds), out);
}

void Fields::Read(std::string_view key, uint32_t& out, uint32_t least) const {
  if (const YamlNode* node = Find(key))
    Assign(reader_.Count(*node, least), out);
}

void Fields::Read(std::string_view key, NumberSpec& out) const {
  if (const YamlNode* node = Find(key))
    Assign(reader_.NumberOrExpression(*node), out);
}

void Fields::Read(std::string_view key, Seconds& out) const {
  if (const YamlNode* node = Find(key)) Assign(reader_.Time(*node), out);
}

void Fields::Read(std::string_view key, Duration& out) const {
  if (const YamlNode* node = Find(key)) Assign(reader_.TimeRange(*node), out);
}

void Fields::Read(std::string_view key, std::optional<Duration>& out) const {
  if (const YamlNode* node = Find(key)) Assign(reader_.TimeRange(*node), out);
}

}  // namespace wits
