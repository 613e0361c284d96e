#include "server/starter/starter.h"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <vector>

#include "core/base/text.h"
#include "server/starter/templates.h"

namespace wits {
namespace {

namespace fs = std::filesystem;

constexpr const char* kPackSchema = "pack.schema.json";
constexpr const char* kScenarioSchema = "scenarios.schema.json";

// Notes `path` in `made` once it exists.
std::error_code WriteNewFile(const fs::path& path, const std::string& contents,
                             std::vector<fs::path>& made) {
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  if (error) return error;
  std::FILE* const file = std::fopen(path.c_str(), "wbx");
  if (file == nullptr) return {errno, std::generic_category()};
  made.push_back(path);
  const size_t written = std::fwrite(contents.data(), 1, contents.size(), file);
  if (std::fclose(file) == 0 && written == contents.size()) return {};
  return {errno, std::generic_category()};
}

}  // namespace

FileMap StarterFiles() {
  FileMap files = StarterTemplates();
  files.erase(kPackSchema);
  files.erase(kScenarioSchema);
  return files;
}

FileMap WithSchemas(FileMap files) {
  for (auto& [path, contents] : files) {
    contents.insert(
        0, Cat("# yaml-language-server: $schema=",
               path.starts_with("tests/") ? Cat("../schemas/", kScenarioSchema)
                                          : Cat("schemas/", kPackSchema),
               "\n"));
  }
  FileMap templates = StarterTemplates();
  for (const char* schema : {kPackSchema, kScenarioSchema})
    files[Cat("schemas/", schema)] = templates[schema];
  return files;
}

absl::Status WriteNewFiles(const std::string& folder, const FileMap& files) {
  std::error_code ignored;
  for (const auto& [name, contents] : files) {
    const fs::path path = fs::path(folder) / name;
    if (fs::exists(fs::symlink_status(path, ignored))) {
      return absl::AlreadyExistsError(
          Cat(path.string(), " exists already; nothing was written"));
    }
  }
  std::vector<fs::path> made;
  for (const auto& [name, contents] : files) {
    const fs::path path = fs::path(folder) / name;
    if (const std::error_code error = WriteNewFile(path, contents, made)) {
      for (const fs::path& each : made) fs::remove(each, ignored);
      return absl::FailedPreconditionError(
          Cat("cannot write ", path.string(), ": ", error.message()));
    }
  }
  return absl::OkStatus();
}

}  // namespace wits
