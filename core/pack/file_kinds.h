#ifndef WITS_CORE_PACK_FILE_KINDS_H_
#define WITS_CORE_PACK_FILE_KINDS_H_

#include <string_view>

// What a file is, by its name and by its text.

namespace wits {

inline constexpr std::string_view kManifest = "pack.yaml";

// Whether `path` ends in .yaml or .yml.
bool IsYamlName(std::string_view path);
// Whether it ends in .yml, as the files of many other tools do.
bool IsYmlName(std::string_view path);
// Whether it ends in .csv or .tsv.
bool IsSheetName(std::string_view path);
bool IsManifestName(std::string_view name);

// Whether some YAML, even with its syntax wrong, is meant as part of a pack, or
// as a file of scenarios.
bool HoldsPackKeys(std::string_view yaml);
bool HoldsScenarios(std::string_view yaml);

// Whether a file of a pack, as plain text, has only spaces and comments.
bool IsBlank(std::string_view path, std::string_view text);

}  // namespace wits

#endif  // WITS_CORE_PACK_FILE_KINDS_H_
