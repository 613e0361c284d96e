#include <filesystem>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "core/base/text.h"
#include "core/pack/pack_specs.h"
#include "server/commands/flags.h"
#include "server/commands/packs.h"
#include "server/commands/save_file.h"
#include "server/lines/export.h"

namespace wits {
namespace {

struct ExportOptions {
  PackPath pack;
  std::optional<std::string> out;
  std::string language;
};

absl::Status Export(const ExportOptions& options) {
  PackSpecs specs;
  const LoadedPack loaded = LoadPackFromDisk(*options.pack, &specs);
  if (auto status = RequirePack(loaded); !status.ok()) return status;
  const Pack& pack = *loaded.pack;
  const std::span<const std::string> languages =
      options.language.empty() ? pack.responses().translations().tags().names()
                               : std::span(&options.language, 1);
  const std::string sheet = ExportLines(pack, specs, languages);
  if (!options.out) {
    std::cout << sheet;
    return absl::OkStatus();
  }
  std::error_code ignored;  // Writing fails too, and gives the cause.
  const std::filesystem::path out = std::filesystem::weakly_canonical(
      std::filesystem::absolute(*options.out, ignored), ignored);
  if (HoldsMoreThanExport(
          pack, specs, out.lexically_relative(loaded.folder).generic_string(),
          languages)) {
    return absl::FailedPreconditionError(
        Cat(*options.out,
            " is a file of the pack, and holds more than the export would; "
            "name another file"));
  }
  std::filesystem::create_directories(out.parent_path(), ignored);
  return WriteSaveFile(*options.out, sheet);
}

}  // namespace

Action DeclareLines(Flags& flags) {
  auto options = std::make_shared<ExportOptions>();
  const auto take =
      [](const std::string& action) -> std::optional<std::string> {
    if (action == "export") return std::nullopt;
    return "'export', as in `wits lines export PACK --out FILE.csv`";
  };
  flags.Custom("ACTION", "export", take, "What to do").Required();
  flags.Pack(options->pack);
  flags.Path("--out", options->out,
             "The CSV file to write; default: standard output");
  flags.Language(options->language,
                 "The language to give columns to; default: all of the pack's");
  return [options] { return Export(*options); };
}

}  // namespace wits
