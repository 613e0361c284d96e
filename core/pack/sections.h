#ifndef WITS_CORE_PACK_SECTIONS_H_
#define WITS_CORE_PACK_SECTIONS_H_

#include <span>
#include <string_view>
#include <vector>

#include "core/pack/yaml_reader.h"
#include "core/pack/yaml_tree.h"

namespace wits {

// Entries of one kind from all the files. Their keys, which name them, differ.
using Definitions = std::vector<const YamlNode*>;

// The top level of a pack's YAML files, merged. It points into their trees.
struct Sections {
  // Null where absent.
  const YamlNode* name = nullptr;
  const YamlNode* version = nullptr;
  const YamlNode* speech = nullptr;
  const YamlNode* up = nullptr;

  std::vector<Word> scripts;
  std::vector<Word> sheets;
  Definitions constants;
  Definitions world;
  Definitions facts;
  Definitions relations;
  Definitions behaviors;
  Definitions tactics;
  Definitions brains;
  Definitions arenas;
  Definitions archetypes;
  Definitions rules;
  Definitions concepts;
};

std::vector<std::string_view> TopLevelKeys();

// `files` starts with the manifest.
Sections MergeSections(std::span<const YamlNode> files, YamlReader& reader);

}  // namespace wits

#endif  // WITS_CORE_PACK_SECTIONS_H_
