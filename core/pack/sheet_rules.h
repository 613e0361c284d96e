#ifndef WITS_CORE_PACK_SHEET_RULES_H_
#define WITS_CORE_PACK_SHEET_RULES_H_

#include <span>
#include <string>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/pack/sections.h"
#include "core/pack/sheet.h"
#include "core/pack/yaml_tree.h"

namespace wits {

// A rule from the rows of sheets, as it would be written in YAML.
struct SheetRule {
  YamlNode node;
  std::string key_stem;
};

// Gathers the rows that are lines, and leaves out their translations. `written`
// are the rules in YAML, whose names are taken.
std::vector<SheetRule> GatherRules(std::span<const Sheet> sheets,
                                   const Definitions& written,
                                   Diagnostics& diagnostics);

}  // namespace wits

#endif  // WITS_CORE_PACK_SHEET_RULES_H_
