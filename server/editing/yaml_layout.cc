#include "server/editing/yaml_layout.h"

#include <algorithm>

namespace wits {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

bool IsOneOf(char c, std::string_view these) {
  return these.find(c) != kNowhere;
}

// The line that starts at some offset.
struct TextLine {
  TextLine(std::string_view text, size_t at)
      : end(LineEnd(text, at)),
        depth(std::min(text.find_first_not_of(" \t", at), end) - at),
        content(text.substr(at + depth, end - at - depth)) {}

  bool is_comment() const { return content.starts_with('#'); }
  bool is_blank() const { return content.empty() || is_comment(); }
  bool is_item() const { return content == "-" || content.starts_with("- "); }

  size_t end;
  size_t depth;
  std::string_view content;
};

}  // namespace

size_t LineStart(std::string_view text, size_t at) {
  return text.substr(0, at).rfind('\n') + 1;
}

size_t LineEnd(std::string_view text, size_t at) {
  return std::min(text.find('\n', at), text.size());
}

size_t PastBlanks(std::string_view text, size_t at) {
  while (at < text.size() && IsOneOf(text[at], " \t\n#")) {
    at = text[at] == '#' ? LineEnd(text, at) : at + 1;
  }
  return at;
}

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

size_t IndentOfKey(std::string_view text, size_t at) {
  const size_t line = LineStart(text, at);
  return std::min(text.find_first_not_of("- ", line), at) - line;
}

size_t BlockEnd(std::string_view text, size_t key) {
  const size_t indent = IndentOfKey(text, key);
  size_t end = LineEnd(text, key);
  for (size_t at = end + 1; at < text.size(); at = LineEnd(text, at) + 1) {
    const TextLine line(text, at);
    if (line.is_blank()) continue;
    // A list's dashes, or a closing bracket, may stand as far out as the key.
    const bool may_align = line.is_item() || IsOneOf(line.content[0], "]}");
    if (line.depth < indent || (line.depth == indent && !may_align)) break;
    end = line.end;
  }
  return end;
}

size_t PastDeeperComments(std::string_view text, size_t end, size_t indent) {
  while (end < text.size()) {
    const TextLine line(text, end + 1);
    if (!line.is_comment() || line.depth <= indent) break;
    end = line.end;
  }
  return end;
}

std::vector<TextSpan> BlockItems(std::string_view text, size_t dash) {
  const size_t indent = dash - LineStart(text, dash);
  std::vector<TextSpan> items = {{dash, LineEnd(text, dash)}};
  for (size_t at = items[0].to + 1; at < text.size();
       at = LineEnd(text, at) + 1) {
    const TextLine line(text, at);
    if (line.is_blank()) continue;
    if (line.depth == indent && line.is_item()) {
      items.push_back({at + indent});
    } else if (line.depth <= indent && !IsOneOf(line.content[0], "]}")) {
      break;
    }
    items.back().to = line.end;
  }
  return items;
}

std::optional<Brackets> MatchBrackets(std::string_view text, size_t open) {
  Brackets found{.filled = open + 1};
  int depth = 0;
  int calls = 0;  // A pack may leave `min(a, b)` without quotes.
  bool in_item = false;
  for (size_t at = found.filled; at < text.size();) {
    const char c = text[at];
    if (IsOneOf(c, " \t\n") || (c == '#' && at > found.filled)) {
      at = PastBlanks(text, at);
      continue;
    }
    depth += int{IsOneOf(c, "[{")} - int{IsOneOf(c, "]}")};
    if (depth < 0) {
      found.close = at;
      return found;
    }
    calls += int{c == '('} - int{c == ')'};
    const bool separates = c == ',' && depth == 0 && calls <= 0;
    if (!separates && !in_item) found.items.push_back({at});
    in_item = !separates;
    const bool quotes =
        IsOneOf(c, "'\"") && IsOneOf(text[found.filled - 1], "[{,:");
    found.filled = at = quotes ? PastQuoted(text, at) : at + 1;
    if (in_item) found.items.back().to = at;
  }
  return std::nullopt;
}

}  // namespace wits
