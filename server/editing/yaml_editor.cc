#include "server/editing/yaml_editor.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"

namespace wits {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

bool IsOneOf(char c, std::string_view these) {
  return these.find(c) != kNowhere;
}

size_t LineEnd(std::string_view text, size_t at) {
  return std::min(text.find('\n', at), text.size());
}

size_t LineStart(std::string_view text, size_t at) {
  return text.substr(0, at).rfind('\n') + 1;
}

// The key may come after a dash, and `at` may be within its quotes.
size_t IndentOfKey(std::string_view text, size_t at) {
  const size_t line = LineStart(text, at);
  return std::min(text.find_first_not_of("- ", line), at) - line;
}

// Just past the quote that closes the one at `at`.
size_t PastQuoted(std::string_view text, size_t at) {
  const char quote = text[at];
  for (++at; at < text.size(); ++at) {
    if (quote == '"' ? text[at] == '\\' : text.substr(at, 2) == "''") {
      ++at;
    } else if (text[at] == quote) {
      return at + 1;
    }
  }
  return text.size();
}

struct Brackets {
  size_t filled;  // Just past the last thing before `close` that is no comment.
  size_t close;
};

std::optional<Brackets> MatchBrackets(std::string_view text, size_t open) {
  int depth = 0;
  size_t filled = open;
  for (size_t at = open; at < text.size();) {
    const char c = text[at];
    if (IsOneOf(c, " \t\n")) {
      ++at;
    } else if (c == '#' && at > filled) {
      at = LineEnd(text, at);
    } else if (IsOneOf(c, "'\"") && IsOneOf(text[filled - 1], "[{,:")) {
      filled = at = PastQuoted(text, at);
    } else {
      depth += int{IsOneOf(c, "[{")} - int{IsOneOf(c, "]}")};
      if (depth == 0) return Brackets{filled, at};
      filled = ++at;
    }
  }
  return std::nullopt;
}

// The end of the last line that belongs under the key at `key`. A list's dashes
// may stand as far out as its key.
size_t BlockEnd(std::string_view text, size_t key) {
  const size_t indent = IndentOfKey(text, key);
  size_t end = LineEnd(text, key);
  for (size_t at = end + 1; at < text.size(); at = LineEnd(text, at) + 1) {
    const std::string_view line = text.substr(at, LineEnd(text, at) - at);
    const size_t depth = line.find_first_not_of(" \t");
    if (depth == kNowhere || line[depth] == '#') continue;
    if (depth < indent || (depth == indent && line.substr(depth, 2) != "- " &&
                           line.substr(depth) != "-")) {
      break;
    }
    end = at + line.size();
  }
  return end;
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
  if (node.is_scalar()) return at - (node.quoted && at > 0 ? 1 : 0);
  if (text_[at] == '&') {
    at = text_.find_first_not_of(" \t\n", text_.find_first_of(" \t\n", at));
  }
  return std::min(at, text_.size());
}

bool YamlEditor::IsBlock(const YamlNode& node) const {
  return (node.is_list() || node.is_map()) &&
         !IsOneOf(text_[Start(node)], "[{");
}

std::optional<size_t> YamlEditor::End(const YamlNode& node) const {
  const size_t start = Start(node);
  if (node.is_scalar()) {
    if (IsOneOf(text_[start], "'\"")) return PastQuoted(text_, start);
    if (node.verbatim) return start + node.text.size();
  } else if (!node.is_empty() && !IsBlock(node)) {
    if (auto brackets = MatchBrackets(text_, start)) return brackets->close + 1;
  }
  return std::nullopt;
}

bool YamlEditor::Extend(const YamlNode& node, std::string_view flow,
                        const std::vector<std::string>& lines) {
  if (node.is_scalar()) return false;
  if (!node.is_empty() && !IsBlock(node)) {
    const std::optional<Brackets> brackets = MatchBrackets(text_, Start(node));
    if (!brackets) return false;
    const char last = text_[brackets->filled - 1];
    const char* comma = IsOneOf(last, "[{") ? "" : last == ',' ? " " : ", ";
    return Replace(brackets->filled, brackets->filled, Cat(comma, flow));
  }
  // A map ends with its last key's lines, anything else with its own key's.
  // Keys that `<<` brought in stand before the map.
  size_t key = Offset(node.key.pos);
  size_t indent = IndentOfKey(text_, key) + 2;
  if (node.is_map()) {
    key = Start(node);
    for (const YamlNode& child : node.children) {
      key = std::max(key, Offset(child.key.pos));
    }
    indent = IndentOfKey(text_, key);
  } else if (node.is_list()) {
    indent = Start(node) - LineStart(text_, Start(node));
  }
  std::string added;
  for (const std::string& line : lines) {
    added += Cat("\n", std::string(indent, ' '), line);
  }
  const size_t end = BlockEnd(text_, key);
  return Replace(end, end, added);
}

bool YamlEditor::Set(Path path, std::string_view value) {
  if (const YamlNode* node = Find(path)) {
    const std::optional<size_t> end = End(*node);
    return end && Replace(Start(*node), *end, value);
  }
  const std::string entry = Cat(path.back(), ": ", value);
  path.pop_back();
  const YamlNode* map = Find(path);
  return map != nullptr && Extend(*map, entry, {entry});
}

bool YamlEditor::Append(Path path, std::string_view item) {
  if (const YamlNode* list = Find(path)) {
    return Extend(*list, item, {Cat("- ", item)});
  }
  const std::string key = path.back();
  path.pop_back();
  const YamlNode* map = Find(path);
  return map != nullptr && Extend(*map, Cat(key, ": [", item, "]"),
                                  {Cat(key, ":"), Cat("  - ", item)});
}

}  // namespace wits
