#include "server/editing/yaml_editor.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_replace.h"

#include "core/base/text.h"
#include "server/editing/yaml_layout.h"

namespace wits {
namespace {

bool IsQuote(char c) { return c == '"' || c == '\''; }

YamlEditor::Path Above(YamlEditor::Path path) {
  path.pop_back();
  return path;
}

std::string NewLine(size_t indent) { return "\n" + std::string(indent, ' '); }

std::string InFlow(const std::string& text, bool quoted) {
  if (!quoted && text.find_first_of(",:#[]{}") == std::string::npos)
    return text;
  return Cat("'", absl::StrReplaceAll(text, {{"'", "''"}, {"\n", " "}}), "'");
}

std::string InFlow(const YamlNode& node) {
  if (!node.is_list() && !node.is_map()) return InFlow(node.text, node.quoted);
  std::string items;
  for (const YamlNode& child : node.children) {
    items += Cat(items.empty() ? "" : ", ", InFlow(child.key.text, false),
                 node.is_map() ? ": " : "", InFlow(child));
  }
  return node.is_map() ? Cat("{", items, "}") : Cat("[", items, "]");
}

// Passes over `skipped`, which is within `a`.
bool SameTree(const YamlNode& a, const YamlNode& b, const YamlNode* skipped) {
  return &a == skipped ||
         (a.kind == b.kind && a.key.text == b.key.text && a.text == b.text &&
          std::ranges::equal(a.children, b.children,
                             [&](const YamlNode& x, const YamlNode& y) {
                               return SameTree(x, y, skipped);
                             }));
}

}  // namespace

YamlEditor::YamlEditor(std::string_view text) { Replace(0, 0, text); }

bool YamlEditor::Replace(size_t from, size_t to, std::string_view with) {
  text_.replace(from, to - from, with);
  Diagnostics diagnostics;
  root_ = ParseYaml("", text_, diagnostics);
  return diagnostics.errors() == 0;
}

const YamlNode* YamlEditor::Find(const Path& path) const {
  const YamlNode* node = &root_;
  for (const std::string& step : path) {
    const YamlNode* next = nullptr;
    for (size_t i = 0; i < node->children.size() && next == nullptr; ++i) {
      const YamlNode& child = node->children[i];
      if (EqualsIgnoringCase(node->is_list() ? Cat(i) : child.key.text, step)) {
        next = &child;
      }
    }
    if (next == nullptr) return nullptr;
    node = next;
  }
  return node;
}

bool YamlEditor::SameOutside(const Path& path, const YamlEditor& other) const {
  return SameTree(root_, other.root_, Find(path));
}

size_t YamlEditor::Offset(SourcePos pos) const {
  size_t at = 0;
  for (int line = 1; line < pos.line; ++line) at = LineEnd(text_, at) + 1;
  return std::min(at + pos.column - 1, text_.size());
}

// Past any anchor, and before any quote.
size_t YamlEditor::Start(const YamlNode& node) const {
  size_t at = Offset(node.pos);
  if (node.is_scalar()) return at > 0 && IsQuote(text_[at - 1]) ? at - 1 : at;
  if (text_[at] == '&') {
    at = text_.find_first_not_of(" \t\n", text_.find_first_of(" \t\n", at));
  }
  return std::min(at, text_.size());
}

bool YamlEditor::IsBlock(const YamlNode& node) const {
  const char first = text_[Start(node)];
  return (node.is_list() || node.is_map()) && first != '[' && first != '{';
}

std::optional<size_t> YamlEditor::End(const Path& path) const {
  const YamlNode& node = *Find(path);
  const size_t start = Start(node);
  if (!node.is_scalar()) {
    if (node.is_empty() || IsBlock(node)) return std::nullopt;
    const std::optional<Brackets> brackets = MatchBrackets(text_, start);
    return brackets ? std::optional(brackets->close + 1) : std::nullopt;
  }
  if (IsQuote(text_[start])) return PastQuoted(text_, start);
  if (node.verbatim) return start + node.text.size();
  // Text over several lines ends with what holds it.
  const YamlNode& holder = *Find(Above(path));
  if (holder.is_map() && IsBlock(holder))
    return BlockEnd(text_, Offset(node.key.pos));
  for (const auto& [from, to] :
       IsBlock(holder)
           ? BlockItems(text_, Start(holder))
           : MatchBrackets(text_, Start(holder)).value_or(Brackets()).items) {
    if (from <= start && start < to) return to;
  }
  return std::nullopt;
}

std::optional<size_t> YamlEditor::PastColon(const YamlNode& node) const {
  const size_t key = Offset(node.key.pos);
  const size_t end = text_.find_first_of(
      ":,}\n",
      key > 0 && IsQuote(text_[key - 1]) ? PastQuoted(text_, key - 1) : key);
  if (end == std::string::npos || text_[end] != ':') return std::nullopt;
  return end + 1;
}

bool YamlEditor::Fill(const YamlNode& node, std::string_view value) {
  const std::optional<size_t> from = PastColon(node);
  if (!from) {
    const size_t end = Offset(node.key.pos) + node.key.text.size();
    return Replace(end, end, Cat(": ", value));
  }
  const std::string_view rest =
      std::string_view(text_).substr(PastBlanks(text_, *from));
  const std::string_view word = rest.substr(0, rest.find_first_of(" \t\n,}"));
  const size_t start = text_.size() - rest.size();
  if (word != "~" && !EqualsIgnoringCase(word, "null"))
    return value.empty() || Replace(*from, *from, Cat(" ", value));
  const bool takes_space = value.empty() && start <= LineEnd(text_, *from);
  return Replace(takes_space ? *from : start, start + word.size(), value);
}

bool YamlEditor::MakeList(const Path& path) {
  const YamlNode& node = *Find(path);
  const std::optional<size_t> colon = PastColon(node);
  if (!colon) return false;
  const size_t start = PastBlanks(text_, *colon);
  if (!IsBlock(*Find(Above(path)))) {
    const std::optional<size_t> end = End(path);
    return end && *end > start &&
           Replace(start, *end,
                   Cat("[", text_.substr(start, *end - start), "]"));
  }
  const size_t key = Offset(node.key.pos);
  const size_t end = BlockEnd(text_, key);
  if (end < start) return false;
  const std::string item =
      "- " +
      absl::StrReplaceAll(text_.substr(start, end - start), {{"\n ", "\n   "}});
  return start > LineEnd(text_, key)
             ? Replace(start, end, item)
             : Replace(*colon, end,
                       NewLine(IndentOfKey(text_, key) + 2) + item);
}

bool YamlEditor::AddInBrackets(size_t open, std::string_view item) {
  const std::optional<Brackets> brackets = MatchBrackets(text_, open);
  if (!brackets) return false;
  const auto& [items, filled, close] = *brackets;
  const bool needs_comma = !items.empty() && items.back().to == filled;
  const std::string_view comma = needs_comma ? "," : "";
  if (close <= LineEnd(text_, filled))
    return Replace(filled, filled, Cat(comma, items.empty() ? "" : " ", item));
  // On a line of its own, so that each comment stays beside what it is about.
  const size_t last_line = LineStart(text_, close);
  const size_t indent = items.empty()
                            ? close - last_line + 2
                            : items[0].from - LineStart(text_, items[0].from);
  return Replace(filled, last_line - 1,
                 Cat(comma, text_.substr(filled, last_line - 1 - filled),
                     NewLine(indent), item, needs_comma ? "" : ","));
}

bool YamlEditor::Extend(const Path& path, std::string_view empty,
                        std::string_view flow,
                        const std::vector<std::string>& lines) {
  const YamlNode* node = Find(path);
  if (node != nullptr && node->is_empty()) {
    if (!Fill(*node, IsBlock(*Find(Above(path))) ? "" : empty)) return false;
    node = Find(path);
  }
  if (node == nullptr || node->is_scalar()) return false;
  if (!node->is_empty() && !IsBlock(*node))
    return AddInBrackets(Start(*node), flow);
  // A map ends with its last key's lines, anything else with its own key's.
  // Keys that `<<` brought in stand before the map.
  size_t key = Offset(node->key.pos);
  size_t indent = IndentOfKey(text_, key) + 2;
  if (node->is_map()) {
    key = Start(*node);
    for (const YamlNode& child : node->children) {
      key = std::max(key, Offset(child.key.pos));
    }
    indent = IndentOfKey(text_, key);
  } else if (node->is_list()) {
    indent = Start(*node) - LineStart(text_, Start(*node));
  }
  std::string added;
  for (const std::string& line : lines) added += NewLine(indent) + line;
  const size_t end = PastDeeperComments(text_, BlockEnd(text_, key), indent);
  return Replace(end, end, added);
}

bool YamlEditor::Set(const Path& path, std::string_view value) {
  const YamlNode* node = Find(path);
  if (node == nullptr) {
    const std::string entry = Cat(path.back(), ": ", value);
    return Extend(Above(path), "{}", entry, {entry});
  }
  if (node->is_empty()) return Fill(*node, value);
  const std::optional<size_t> end = End(path);
  return end && Replace(Start(*node), *end, value);
}

bool YamlEditor::Detach(const Path& path) {
  if (path.empty()) return true;
  if (!Detach(Above(path))) return false;
  const YamlNode* const node = Find(path);
  if (node == nullptr || !node->key) return true;
  // An anchor stands before all that refers to it.
  if (Offset(node->key.pos) < Offset(Find(Above(path))->pos)) {
    const std::string entry = Cat(node->key.text, ": ", InFlow(*node));
    return Extend(Above(path), "{}", entry, {entry});
  }
  const std::optional<size_t> colon = PastColon(*node);
  const size_t from = colon ? PastBlanks(text_, *colon) : text_.size();
  if (text_[from] != '*') return true;
  const size_t to =
      std::min(text_.find_first_of(" \t\n,]}", from), text_.size());
  return Replace(from, to,
                 node->is_map()
                     ? Cat("{<<: ", text_.substr(from, to - from), "}")
                     : InFlow(*node));
}

bool YamlEditor::ListToMap(const Path& list, std::string_view value) {
  const YamlNode& node = *Find(list);
  const size_t start = Start(node);
  std::string text = text_;
  // From the end, so that what is still to be changed stays where it is.
  const auto add_value = [&](size_t index) {
    const std::optional<size_t> end = End(ItemOf(list, index));
    if (end) text.insert(*end, Cat(": ", value));
    return end.has_value();
  };
  if (IsBlock(node)) {
    // Dashes may stand right below their key, which keys may not.
    const bool indented = start - LineStart(text_, start) >
                          IndentOfKey(text_, Offset(node.key.pos));
    const std::vector<TextSpan> items = BlockItems(text_, start);
    if (items.size() != node.children.size()) return false;
    for (size_t i = items.size(); i-- > 0;) {
      const size_t dash = items[i].from;
      if (!add_value(i)) return false;
      text.replace(dash, text.find_first_not_of(' ', dash + 1) - dash,
                   indented ? "" : "  ");
    }
  } else {
    const std::optional<Brackets> brackets = MatchBrackets(text_, start);
    if (!brackets) return false;
    text[start] = '{';
    text[brackets->close] = '}';
    for (size_t i = node.children.size(); i-- > 0;) {
      if (!add_value(i)) return false;
    }
  }
  return Replace(0, text_.size(), text);
}

YamlEditor::Path YamlEditor::ItemOf(Path list, size_t index) const {
  const YamlNode* node = Find(list);
  if (node == nullptr || node->is_list() || index > 0)
    list.push_back(Cat(index));
  return list;
}

bool YamlEditor::Append(const Path& list, std::string_view item) {
  const YamlNode* node = Find(list);
  if (node == nullptr) {
    const std::string& key = list.back();
    return Extend(Above(list), "{}", Cat(key, ": [", item, "]"),
                  {Cat(key, ":"), Cat("  - ", item)});
  }
  return (node->is_list() || node->is_empty() || MakeList(list)) &&
         Extend(list, "[]", item, {Cat("- ", item)});
}

bool YamlEditor::RemoveInBrackets(size_t open, size_t index) {
  const std::optional<Brackets> brackets = MatchBrackets(text_, open);
  if (!brackets || index >= brackets->items.size()) return false;
  auto [from, to] = brackets->items[index];
  const size_t next = PastBlanks(text_, to);
  const bool has_comma = text_[next] == ',';
  if (has_comma) to = next + 1;
  const size_t line = LineStart(text_, from);
  if (PastBlanks(text_, line) == from &&
      PastBlanks(text_, to) > LineEnd(text_, to)) {
    return Replace(line, LineEnd(text_, to) + 1, "");
  }
  if (has_comma) {
    to = text_.find_first_not_of(' ', to);
    if (text_[to] == '#') --to;
  } else if (index > 0 && brackets->items[index - 1].to > line) {
    from = brackets->items[index - 1].to;
  }
  return Replace(from, to, "");
}

bool YamlEditor::Remove(const Path& list, size_t index) {
  const YamlNode* node = Find(list);
  if (node == nullptr || node->is_empty()) return false;
  if (!node->is_list()) {
    if (!MakeList(list)) return false;
    node = Find(list);
    if (node == nullptr) return false;
  }
  if (!IsBlock(*node)) return RemoveInBrackets(Start(*node), index);
  const std::vector<TextSpan> items = BlockItems(text_, Start(*node));
  if (index >= items.size()) return false;
  const auto [dash, end] = items[index];
  const size_t line = LineStart(text_, dash);
  return line > 0 &&
         Replace(line - 1, PastDeeperComments(text_, end, dash - line), "");
}

}  // namespace wits
