#include "core/pack/pack.h"

#include <algorithm>
#include <system_error>

#include "core/base/text.h"
#include "core/pack/disk_source.h"
#include "core/pack/file_kinds.h"
#include "core/pack/pack_loader.h"
#include "core/pack/path_text.h"
#include "core/pack/reload.h"
#include "core/pack/saved_text.h"

namespace wits {
namespace {

namespace fs = std::filesystem;

LoadedPack Refuse(const fs::path& path, std::string why) {
  LoadedPack loaded{.consulted = {path}};
  loaded.diagnostics.Error({PathText(path)}, std::move(why));
  return loaded;
}

// The nearest folder called `scripts` around the script, else the script's own.
fs::path FolderOfScript(const fs::path& script) {
  for (fs::path folder = script.parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (EqualsIgnoringCase(PathText(folder.filename()), "scripts"))
      return folder;
  }
  return script.parent_path();
}

// `script` is empty for a whole pack.
LoadedPack LoadFrom(const fs::path& folder, const fs::path& script,
                    PackSpecs* specs) {
  DiskSource source(folder);
  PackLoader loader(source, specs);
  LoadedPack loaded =
      script.empty()
          ? loader.LoadFolder()
          : loader.LoadScript(PathText(script.lexically_relative(folder)));
  loaded.folder = folder;
  loaded.consulted = source.consulted();
  return loaded;
}

}  // namespace

LoadedPack LoadPack(FileSource& source) { return LoadPack(source, nullptr); }

LoadedPack LoadPack(FileSource& source, PackSpecs* specs) {
  return PackLoader(source, specs).LoadFolder();
}

LoadedPack LoadPack(const FileMap& files, const PackOrigin& origin) {
  return LoadPack(files, origin, nullptr);
}

LoadedPack LoadPack(const FileMap& files, const PackOrigin& origin,
                    PackSpecs* specs) {
  MemorySource source(files, origin.folder_name);
  return origin.lone_script.empty()
             ? LoadPack(source, specs)
             : PackLoader(source, specs).LoadScript(origin.lone_script);
}

LoadedPack LoadPackFromDisk(const fs::path& path) {
  return LoadPackFromDisk(path, nullptr);
}

LoadedPack LoadPackFromDisk(const fs::path& path, PackSpecs* specs) {
  const std::string name = PathText(path.filename());
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  if (error)
    return Refuse(path, Cat("cannot open this pack: ", error.message()));
  if (fs::is_directory(real, error)) return LoadFrom(real, {}, specs);
  if (IsManifestName(name)) return LoadFrom(real.parent_path(), {}, specs);
  if (IsYamlName(name)) {
    return Refuse(path,
                  "a YAML file is not a pack by itself; name the folder that "
                  "holds pack.yaml");
  }
  return LoadFrom(FolderOfScript(real), real, specs);
}

bool LosesAFile(const Pack& before, const LoadedPack& after) {
  if (after.folder.empty()) return true;
  DiskSource disk(after.folder);
  return std::ranges::any_of(before.files(), [&](const auto& file) {
    const auto& [path, text] = file;
    if (IsBlank(path, text)) return false;
    if (after.pack != nullptr && after.pack->files().contains(path)) {
      return IsBlank(path, after.pack->files().at(path));
    }
    // A script that is no longer named, but is still there, is not lost.
    constexpr size_t kMostBlankBytes = 1 << 20;
    const absl::StatusOr<std::string> bytes = disk.Read(path, kMostBlankBytes);
    return bytes.ok() ? IsBlank(path, PlainText(*bytes))
                      : !absl::IsResourceExhausted(bytes.status());
  });
}

}  // namespace wits
