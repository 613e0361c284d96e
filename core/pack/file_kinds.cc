#include "core/pack/file_kinds.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"

#include "core/base/text.h"
#include "core/base/typed_text.h"
#include "core/pack/sections.h"
#include "core/pack/yaml_tree.h"

namespace wits {
namespace {

auto LinesOf(std::string_view text) {
  return absl::StrSplit(ToAbsl(text), '\n');
}

// In lower case. Where the syntax is wrong, what stands before the colon of
// each line that is not indented.
std::vector<std::string> KeysOf(std::string_view yaml) {
  Diagnostics ignored;
  const YamlNode root = ParseYaml("", yaml, ignored);
  std::vector<std::string> keys;
  if (root.is_map()) {
    for (const YamlNode& entry : root.children)
      keys.push_back(ToLower(entry.key.text));
  } else if (root.kind == YamlNode::Kind::kBroken) {
    const bool in_braces = Trim(yaml).starts_with('{');
    for (const absl::string_view line : LinesOf(yaml)) {
      const size_t colon = line.find(':');
      if (colon == line.npos || (!in_braces && line[0] == ' ')) continue;
      std::string key = ToLower({line.data(), colon});
      std::erase_if(key, [](char c) {
        return c == ' ' || c == '{' || c == '"' || c == '\'';
      });
      keys.push_back(std::move(key));
    }
  }
  return keys;
}

}  // namespace

bool IsYmlName(std::string_view path) {
  return EndsWithIgnoringCase(path, ".yml");
}

bool IsYamlName(std::string_view path) {
  return EndsWithIgnoringCase(path, ".yaml") || IsYmlName(path);
}

bool IsSheetName(std::string_view path) {
  return EndsWithIgnoringCase(path, ".csv") ||
         EndsWithIgnoringCase(path, ".tsv");
}

bool IsManifestName(std::string_view name) {
  return EqualsIgnoringCase(name, kManifest) ||
         EqualsIgnoringCase(name, "pack.yml");
}

bool HoldsPackKeys(std::string_view yaml) {
  const std::vector<std::string_view> known = TopLevelKeys();
  bool labelled = false;
  bool foreign = false;
  for (const std::string& key : KeysOf(yaml)) {
    // Many other tools have these two, so they only count by themselves.
    if (key == "name" || key == "version") {
      labelled = true;
    } else if (std::ranges::count(known, key) > 0) {
      return true;
    } else {
      foreign = true;
    }
  }
  return labelled && !foreign;
}

bool HoldsScenarios(std::string_view yaml) {
  return std::ranges::count(KeysOf(yaml), "scenarios") > 0;
}

bool IsBlank(std::string_view path, std::string_view text) {
  const bool is_yaml = IsYamlName(path);
  // A file may have its size before its bytes, which read as NUL until then.
  for (const absl::string_view each :
       LinesOf(text.substr(0, text.find('\0')))) {
    std::string_view line(each.data(), each.size());
    line = TrimAllSpaces(line.substr(0, line.find(is_yaml ? "#" : "//")));
    if (!line.empty() && !(is_yaml && (line == "---" || line == "...")))
      return false;
  }
  return true;
}

}  // namespace wits
