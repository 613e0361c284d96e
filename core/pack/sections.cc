#include "core/pack/sections.h"

#include <array>
#include <string_view>

#include "core/base/names.h"
#include "core/base/text.h"

namespace wits {
namespace {

constexpr int kFormat = 1;

struct Setting {
  std::string_view key;
  const YamlNode* Sections::*value;
};

constexpr auto kSettings = std::to_array<Setting>({
    {"name", &Sections::name},
    {"version", &Sections::version},
    {"speech", &Sections::speech},
    {"up", &Sections::up},
});

struct Section {
  std::string_view key;
  Definitions Sections::*definitions;
};

constexpr auto kSections = std::to_array<Section>({
    {"constants", &Sections::constants},
    {"world", &Sections::world},
    {"facts", &Sections::facts},
    {"relations", &Sections::relations},
    {"behaviors", &Sections::behaviors},
    {"tactics", &Sections::tactics},
    {"brains", &Sections::brains},
    {"arenas", &Sections::arenas},
    {"archetypes", &Sections::archetypes},
    {"rules", &Sections::rules},
    {"concepts", &Sections::concepts},
});

void CheckFormat(const YamlNode* format, YamlReader& reader) {
  if (format != nullptr && ParseNumber(format->text) != kFormat) {
    reader.Expected(*format, Cat(kFormat),
                    "; this version of Wits reads no other");
  }
}

void ReportTwice(const YamlNode& again, const YamlNode& first,
                 Diagnostics& diagnostics) {
  diagnostics.Error(again.key.pos,
                    Cat(Quoted(again.key.text), " is already defined at ",
                        Describe(first.key.pos)));
}

void DropRepeats(Definitions& definitions, Diagnostics& diagnostics) {
  NameMap<const YamlNode*> seen;
  Definitions distinct;
  for (const YamlNode* node : definitions) {
    const auto [first, added] = seen.try_emplace(node->key.text, node);
    if (added) {
      distinct.push_back(node);
    } else {
      ReportTwice(*node, *first->second, diagnostics);
    }
  }
  definitions = std::move(distinct);
}

void Append(const Fields& file, YamlReader& reader, Sections& merged) {
  for (const auto& [key, value] : kSettings) {
    const YamlNode* node = file.Find(key);
    if (merged.*value == nullptr) {
      merged.*value = node;
    } else if (node != nullptr) {
      ReportTwice(*node, *(merged.*value), reader.diagnostics());
    }
  }
  for (const YamlNode& script : file.List("scripts")) {
    if (Word path = reader.Text(script))
      merged.scripts.push_back(std::move(path));
  }
  for (const YamlNode& sheet : file.List("sheets")) {
    if (Word path = reader.Text(sheet))
      merged.sheets.push_back(std::move(path));
  }
  for (const auto& [key, definitions] : kSections) {
    for (const YamlNode& node : file.Map(key))
      (merged.*definitions).push_back(&node);
  }
}

}  // namespace

std::vector<std::string_view> TopLevelKeys() {
  std::vector<std::string_view> keys = {"format", "scripts", "sheets"};
  for (const Setting& setting : kSettings) keys.push_back(setting.key);
  for (const Section& section : kSections) keys.push_back(section.key);
  return keys;
}

Sections MergeSections(std::span<const YamlNode> files, YamlReader& reader) {
  const std::vector<std::string_view> keys = TopLevelKeys();
  Sections merged;
  for (const YamlNode& root : files) {
    const Fields file(reader, root, "a pack", keys);
    const YamlNode* format = file.Find("format");
    CheckFormat(format, reader);
    if (format == nullptr && &root == files.data() &&
        (root.is_map() || root.is_empty())) {
      reader.diagnostics().Error(
          {root.pos.file},
          Cat(root.pos.file, " needs 'format: ", kFormat, "'"));
    }
    Append(file, reader, merged);
  }
  for (const Section& section : kSections)
    DropRepeats(merged.*section.definitions, reader.diagnostics());
  return merged;
}

}  // namespace wits
