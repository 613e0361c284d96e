#ifndef WITS_SERVER_TUNING_SHEET_FILES_H_
#define WITS_SERVER_TUNING_SHEET_FILES_H_

#include <filesystem>
#include <span>
#include <vector>

#include "absl/status/statusor.h"

#include "server/tuning/character_sheets.h"

namespace wits {

// Writes `weights` into the pack in `folder`, from which `sheets` were loaded,
// and gives the files that changed. They keep every other byte. Nothing is
// written if one of them cannot be, or has been edited since it was loaded.
absl::StatusOr<std::vector<std::filesystem::path>> SaveWeights(
    const CharacterSheets& sheets, std::span<const SheetWeight> weights,
    const std::filesystem::path& folder);

}  // namespace wits

#endif  // WITS_SERVER_TUNING_SHEET_FILES_H_
