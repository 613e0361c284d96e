#include "core/pack/yaml_repairs.h"

#include <yaml-cpp/exceptions.h>

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"

#include "core/base/control_characters.h"
#include "core/base/names.h"
#include "core/base/text.h"
#include "core/base/typed_text.h"

namespace wits {
namespace {

constexpr char kHiddenQuestionMark = '\x1F';

// How many more parentheses `text` opens than closes, outside its symbols.
int Unclosed(std::string_view text) {
  int open = 0;
  bool in_symbol = false;
  for (const char c : text) {
    if (c == '\'') in_symbol = !in_symbol;
    if (!in_symbol) open += int{c == '('} - int{c == ')'};
  }
  return open;
}

// In `{weight: 0,5}`, the 5 has been taken for a key without a value.
bool IsFractionOf(const YamlNode& value, const YamlNode& next) {
  const Word& key = next.key;
  return value.verbatim && !value.quoted && !value.text.empty() &&
         next.is_empty() && key && absl::ascii_isdigit(value.text.back()) &&
         absl::ascii_isdigit(key.text[0]) && key.pos.line == value.pos.line &&
         key.pos.column == value.pos.column + std::ssize(value.text) + 1;
}

// Appends to `value` the pieces that close it, and returns how many those are.
// If they do not, it sets `searched` to the number that are of no use.
size_t Rejoin(YamlNode& value, std::span<const YamlNode> rest, bool in_map,
              size_t& searched) {
  int open = value.is_scalar() && !value.quoted ? Unclosed(value.text) : 0;
  if (open == 0 && !rest.empty() && IsFractionOf(value, rest[0])) {
    value.text += Cat(",", rest[0].key.text);  // For its reader to report.
    return 1;
  }
  std::string tail;
  size_t count = 0;
  // In a map, a piece has been taken for a key without a value.
  for (; open > 0 && count < rest.size(); ++count) {
    const YamlNode& piece = rest[count];
    if (in_map ? !piece.is_empty() : !piece.is_scalar()) break;
    const std::string& text = in_map ? piece.key.text : piece.text;
    tail += piece.quoted ? Cat(", '", text, "'") : Cat(", ", text);
    if (!piece.quoted) open += Unclosed(text);
  }
  if (open > 0) {
    searched = count;
    return 0;
  }
  value.text += tail;
  return count;
}

void Merge(YamlNode& source, NameMap<SourcePos>& seen,
           std::vector<YamlNode>& entries, Diagnostics& diagnostics) {
  if (!source.is_map() && source.kind != YamlNode::Kind::kBroken) {
    return diagnostics.Error(
        source.pos, "'<<' takes a map or a list of maps, as in <<: *name");
  }
  for (YamlNode& entry : source.children) {
    if (seen.try_emplace(entry.key.text, entry.key.pos).second)
      entries.push_back(std::move(entry));
  }
}

constexpr std::string_view kBackslashHint =
    "within double quotes a backslash starts an escape; put a path in single "
    "quotes, or write it with /";

// "scenes\npc\run.vcd" has lost its n and r to a line break and a return.
bool IsMangledPath(std::string_view text) {
  const size_t dot = text.rfind('.');
  return dot != std::string_view::npos && dot + 1 < text.size() &&
         std::ranges::all_of(text.substr(dot + 1), absl::ascii_isalpha) &&
         std::ranges::any_of(text, absl::ascii_iscntrl) &&
         text.find(' ') == std::string_view::npos;
}

std::string_view HintFor(const std::string& complaint, std::string_view line) {
  const auto has = [&](std::string_view text) {
    return line.find(text) != std::string_view::npos;
  };
  const std::string_view indent = line.substr(0, line.find_first_not_of(" \t"));
  if (indent.find('\t') != std::string_view::npos)
    return "indent with spaces, not tabs";
  if (line.starts_with("```")) return "remove this line, which is Markdown";
  if (complaint == YAML::ErrorMsg::EOF_IN_SCALAR)
    return "a quote that opens here or soon after is never closed";
  if (complaint.starts_with(YAML::ErrorMsg::UNKNOWN_ANCHOR)) {
    return "*name needs an &name earlier in the same file; text that starts "
           "with * goes in quotes";
  }
  if (complaint.starts_with(YAML::ErrorMsg::INVALID_ESCAPE) ||
      complaint == YAML::ErrorMsg::INVALID_HEX) {
    return kBackslashHint;
  }
  if (has("“") || has("‘")) return "type straight quotes, not curly ones";
  if (has(": !") || has("[!") || has(", !"))
    return "YAML reads ! as a tag; write 'not'";
  if (complaint == YAML::ErrorMsg::END_OF_MAP_FLOW ||
      complaint == YAML::ErrorMsg::END_OF_SEQ_FLOW) {
    return "close the bracket, or put double quotes around a value that holds "
           "any of , : [ ] { } or starts with a quote";
  }
  if (has(": '") || has("- '") || has(": >") || has(": \"")) {
    return "if a value starts with a quote or >, put double quotes around all "
           "of it";
  }
  if (has("- [") || has("- {") || has("- &") || has("- @") || has("- %") ||
      has("- `"))
    return "text that starts with [ { & @ % or ` goes in quotes";
  return "check the indentation, and put double quotes around a value that "
         "holds ': '";
}

// In `{liking(a, b): 1}`, the key has been taken for two.
void RejoinKeys(YamlNode& map) {
  std::vector<YamlNode> entries;
  for (YamlNode& entry : map.children) {
    if (!entries.empty() && entries.back().is_empty() &&
        !entries.back().quoted &&
        entries.back().key.text.size() < kLongestName &&
        Unclosed(entries.back().key.text) > 0) {
      const Word& start = entries.back().key;
      entry.key = {Cat(start.text, ", ", entry.key.text), start.pos};
      entries.pop_back();
    }
    entries.push_back(std::move(entry));
  }
  map.children = std::move(entries);
}

}  // namespace

std::string HideQuestionMarks(std::string contents) {
  // After one of these, a `?` may start a key.
  constexpr std::string_view kOpeners = "\n[{,-:?";
  char previous = '\n';
  for (char& c : contents) {
    if (c == '?' && kOpeners.find(previous) == std::string_view::npos)
      c = kHiddenQuestionMark;
    if (c != ' ' && c != '\t') previous = c;
  }
  return contents;
}

std::string RestoreQuestionMarks(std::string text) {
  std::ranges::replace(text, kHiddenQuestionMark, '?');
  return text;
}

void RejoinCalls(YamlNode& collection) {
  std::vector<YamlNode>& pieces = collection.children;
  size_t kept = 0;
  size_t hopeless = 0;  // Passing over these keeps the work linear.
  for (size_t i = 0; i < pieces.size(); ++i) {
    YamlNode& value = pieces[kept++];
    if (&value != &pieces[i]) value = std::move(pieces[i]);
    if (hopeless > 0) {
      --hopeless;
    } else {
      i += Rejoin(value, std::span(pieces).subspan(i + 1), collection.is_map(),
                  hopeless);
    }
  }
  pieces.resize(kept);
  if (collection.is_map()) RejoinKeys(collection);
}

void SettleKeys(YamlNode& map, Diagnostics& diagnostics) {
  NameMap<SourcePos> seen;
  std::vector<YamlNode> written;
  for (YamlNode& entry : std::exchange(map.children, {})) {
    if (!entry.key) continue;  // Already reported.
    const auto [first, added] = seen.try_emplace(entry.key.text, entry.key.pos);
    if (added) {
      written.push_back(std::move(entry));
    } else {
      diagnostics.Error(entry.key.pos,
                        Cat("repeated key ", Quoted(entry.key.text),
                            "; the first is at ", Describe(first->second)));
    }
  }
  for (YamlNode& entry : written) {
    if (entry.key.text != "<<") {
      map.children.push_back(std::move(entry));
      continue;
    }
    for (YamlNode& source :
         entry.is_list() ? std::span(entry.children) : std::span(&entry, 1)) {
      Merge(source, seen, map.children, diagnostics);
    }
  }
}

void WarnOfMisreadText(const YamlNode& scalar, Diagnostics& diagnostics) {
  const std::string& text = scalar.text;
  if (HasC1Control(text)) {
    diagnostics.Warning(
        scalar.pos,
        "this text is neither UTF-8 nor Latin-1; save the file as UTF-8");
  } else if (scalar.quoted) {
    if (!IsMangledPath(text)) return;
    diagnostics.Warning(scalar.pos, std::string(kBackslashHint));
  } else if (CurlyQuoteAt(text) != '\0' && !text.starts_with("’")) {
    diagnostics.Warning(scalar.pos,
                        "YAML keeps curly quotes as part of the text; type "
                        "straight ones, in their place or around them");
  }
}

std::string ExplainSyntaxError(const std::string& complaint,
                               std::string_view line) {
  // The complaint may hold a byte of the file.
  return Cat("invalid YAML, ",
             Quoted(RestoreQuestionMarks(ToUtf8(complaint).value_or(""))), ": ",
             HintFor(complaint, line));
}

}  // namespace wits
