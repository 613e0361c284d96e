#include "server/commands/packs.h"

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <system_error>

#include "core/base/text.h"
#include "server/built_in_pack.h"

namespace wits {

LoadedPack LoadPackAt(const PackPath& path) {
  return path ? LoadPackFromDisk(*path) : LoadPack(BuiltInPackFiles());
}

size_t CountDiagnostics(const LoadedPack& loaded, Level level) {
  return std::ranges::count(loaded.diagnostics.all(), level,
                            &Diagnostic::level);
}

std::string Plural(size_t count, std::string_view noun) {
  return Cat(count, " ", noun, count == 1 ? "" : "s");
}

void PrintDiagnostic(const LoadedPack& loaded, Diagnostic diagnostic,
                     std::ostream& out) {
  std::error_code error;
  const std::filesystem::path file = loaded.folder / diagnostic.file;
  const std::filesystem::path nearby =
      file.lexically_relative(std::filesystem::current_path(error));
  diagnostic.file = nearby.empty() || *nearby.begin() == ".." ? file : nearby;
  out << diagnostic.ToString() << '\n';
}

absl::Status RefusalOf(const LoadedPack& loaded) {
  return absl::InvalidArgumentError(
      Cat("the pack has ",
          Plural(CountDiagnostics(loaded, Level::kError), "error")));
}

absl::Status RequirePack(const LoadedPack& loaded) {
  if (loaded.pack != nullptr) return absl::OkStatus();
  for (const Diagnostic& diagnostic : loaded.diagnostics.all()) {
    if (diagnostic.level == Level::kError) {
      PrintDiagnostic(loaded, diagnostic, std::cerr);
    }
  }
  return RefusalOf(loaded);
}

absl::StatusOr<std::shared_ptr<const Pack>> OpenPack(const PackPath& path) {
  const LoadedPack loaded = LoadPackAt(path);
  if (auto status = RequirePack(loaded); !status.ok()) return status;
  if (const size_t warnings = CountDiagnostics(loaded, Level::kWarning)) {
    std::cerr << "wits: the pack has " << Plural(warnings, "warning")
              << "; see `wits check`\n";
  }
  return loaded.pack;
}

}  // namespace wits
