#include "server/scenarios/yaml_text.h"

#include <yaml-cpp/emitter.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

#include "core/base/text.h"
#include "core/explain/explanation.h"

namespace wits {
namespace {

bool IsPlain(std::string_view text) {
  if (text.empty() || text.ends_with(' ')) return false;
  if (!absl::ascii_isalpha(text[0]) && text[0] != '_') return false;
  // Some of these matter only to other readers of YAML, such as editors.
  for (const char* word :
       {"true", "false", "null", "none", "yes", "no", "on", "off"}) {
    if (EqualsIgnoringCase(text, word)) return false;
  }
  return std::ranges::all_of(text, [](char c) {
    return absl::ascii_isalnum(c) ||
           std::string_view("_ .-/!='<>").find(c) != std::string_view::npos;
  });
}

}  // namespace

std::string YamlText(std::string_view text) {
  if (IsPlain(text)) return std::string(text);
  YAML::Emitter emitter;
  emitter << YAML::DoubleQuoted << ToUtf8(text).value_or("");
  return emitter.c_str();
}

std::string YamlList(std::span<const std::string> items) {
  return Cat("[", absl::StrJoin(items, ", "), "]");
}

std::string YamlMap(std::span<const std::string> entries) {
  return Cat("{", absl::StrJoin(entries, ", "), "}");
}

std::string Printable(std::string_view text) {
  const std::string line = OneLine(ToUtf8(text).value_or(""));
  // YAML may end a line at the first three, and XML cannot hold the others.
  return absl::StrReplaceAll(line, {{"\u0085", " "},
                                    {"\u2028", " "},
                                    {"\u2029", " "},
                                    {"\uFFFE", " "},
                                    {"\uFFFF", " "}});
}

}  // namespace wits
