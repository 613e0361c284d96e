#include "server/import/import.h"

#include <filesystem>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <system_error>

#include "core/base/text.h"
#include "core/pack/disk_source.h"
#include "server/commands/flags.h"
#include "server/commands/packs.h"
#include "server/starter/starter.h"

namespace wits {
namespace {

constexpr size_t kMostMegabytes = 64;

struct ImportOptions {
  std::optional<std::string> file;
  std::optional<std::string> out;
};

absl::StatusOr<std::string> ReadProject(const std::string& path) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::canonical(path, error);
  absl::StatusOr<std::string> bytes =
      error ? absl::UnavailableError(error.message())
            : DiskSource(real.parent_path())
                  .Read(real.filename(), kMostMegabytes * kMegabyte);
  if (bytes.ok()) return bytes;
  return absl::InvalidArgumentError(
      Cat("cannot read ", path, ": ",
          absl::IsResourceExhausted(bytes.status())
              ? Cat("a project may be ", kMostMegabytes, " MB")
              : std::string(bytes.status().message())));
}

absl::Status Import(const ImportOptions& options) {
  const absl::StatusOr<std::string> bytes = ReadProject(*options.file);
  if (!bytes.ok()) return bytes.status();
  Diagnostics diagnostics;
  const std::optional<ImportedPack> imported =
      ImportCurvature(*options.file, *bytes, diagnostics);
  for (const Diagnostic& diagnostic : diagnostics.all())
    std::cerr << diagnostic.ToString() << '\n';
  if (!imported) {
    return absl::InvalidArgumentError(
        "the project cannot be imported; nothing was written");
  }
  if (auto status = WriteNewFiles(*options.out, WithSchemas(imported->files));
      !status.ok()) {
    return status;
  }
  const Pack& pack = *imported->pack;
  std::cout << "Wrote a pack in " << *options.out << " with "
            << Plural(pack.npcs().options.names().size(), "behavior") << ", "
            << Plural(pack.schema().archetypes().size(), "archetype") << " and "
            << Plural(imported->scenarios, "scenario") << ".\n";
  return absl::OkStatus();
}

}  // namespace

Action DeclareImport(Flags& flags) {
  auto options = std::make_shared<ImportOptions>();
  flags.Path("FILE", options->file, "A project that Curvature saved")
      .Required();
  flags
      .Path("--out", options->out,
            "The pack's folder; no file in it is overwritten")
      .Required();
  return [options] { return Import(*options); };
}

}  // namespace wits
