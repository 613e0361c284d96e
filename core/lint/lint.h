#ifndef WITS_CORE_LINT_LINT_H_
#define WITS_CORE_LINT_LINT_H_

#include <filesystem>

#include "core/pack/file_source.h"
#include "core/pack/pack.h"

namespace wits {

// These load a pack for its author. They give what LoadPack and
// LoadPackFromDisk do and, if there is no error, also warn of what can never
// happen. A warning says "never" only where that is proven.
LoadedPack CheckPack(FileSource& source);
LoadedPack CheckPack(const FileMap& files, const PackOrigin& origin = {});
LoadedPack CheckPackOnDisk(const std::filesystem::path& path);

}  // namespace wits

#endif  // WITS_CORE_LINT_LINT_H_
