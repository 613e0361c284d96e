#ifndef WITS_CORE_LINT_LINT_H_
#define WITS_CORE_LINT_LINT_H_

#include <filesystem>

#include "core/pack/file_source.h"
#include "core/pack/pack.h"
#include "core/pack/pack_specs.h"

namespace wits {

// Adds warnings of what can never happen to a pack that has loaded. A warning
// says "never" only where that is proven. `specs` are from the same load.
LoadedPack WithChecks(LoadedPack loaded, const PackSpecs& specs);

// LoadPack and LoadPackFromDisk, with the checks.
LoadedPack CheckPack(const FileMap& files);
LoadedPack CheckPackOnDisk(const std::filesystem::path& path);

}  // namespace wits

#endif  // WITS_CORE_LINT_LINT_H_
