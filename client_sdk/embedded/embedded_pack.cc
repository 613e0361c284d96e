#include <algorithm>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "client_sdk/embedded/default_float_mode.h"
#include "core/base/text.h"
#include "core/pack/pack.h"
#include "core/pack/path_text.h"
#include "wits/embedded.h"

namespace wits {
namespace {

constexpr size_t kMostErrorsListed = 10;

std::vector<PackMessage> MessagesOf(const Diagnostics& diagnostics) {
  std::vector<PackMessage> messages;
  for (const Diagnostic& each : diagnostics.all()) {
    messages.push_back({.file = each.file,
                        .line = each.line,
                        .column = each.column,
                        .is_error = each.level == Level::kError,
                        .message = each.message});
  }
  return messages;
}

// Archives list their files with either slash, and some start with "./".
void AddFile(PackFile file, FileMap& files, Diagnostics& diagnostics) {
  std::string spelt = file.path;
  std::ranges::replace(spelt, '\\', '/');
  const std::filesystem::path path = ToPath(spelt).lexically_normal();
  if (path.has_root_path() || !path.has_filename() || path == "." ||
      *path.begin() == "..") {
    diagnostics.Error({file.path},
                      "a path must name a file within the pack, as "
                      "'scripts/barks.txt' does");
  } else if (!files.emplace(PathText(path), std::move(file.contents)).second) {
    diagnostics.Error({file.path}, "this file is given twice");
  }
}

}  // namespace

EmbeddedPack::EmbeddedPack(const LoadedPack& loaded)
    : pack_(loaded.pack), messages_(MessagesOf(loaded.diagnostics)) {}

EmbeddedPack EmbeddedPack::FromDisk(const std::string& path) {
  const sdk::DefaultFloatMode mode;
  return EmbeddedPack(LoadPackFromDisk(ToPath(path)));
}

EmbeddedPack EmbeddedPack::FromMemory(std::vector<PackFile> files) {
  const sdk::DefaultFloatMode mode;
  FileMap by_path;
  LoadedPack refused;
  for (PackFile& file : files) {
    AddFile(std::move(file), by_path, refused.diagnostics);
  }
  if (refused.diagnostics.errors() > 0) return EmbeddedPack(refused);
  return EmbeddedPack(LoadPack(by_path));
}

std::string EmbeddedPack::error() const {
  if (ok()) return "";
  std::string text;
  size_t errors = 0;
  for (const PackMessage& each : messages_) {
    if (!each.is_error || ++errors > kMostErrorsListed) continue;
    const Diagnostic error{each.file, each.line, each.column, Level::kError,
                           each.message};
    text += Cat(text.empty() ? "" : "\n", error.ToString());
  }
  if (errors > kMostErrorsListed) {
    text += Cat("\nand ", errors - kMostErrorsListed, " more");
  }
  return errors > 0 ? text : "no pack was loaded; see EmbeddedPack::FromDisk";
}

std::string EmbeddedPack::name() const { return ok() ? pack_->name() : ""; }

std::string EmbeddedPack::version() const {
  return ok() ? pack_->version() : "";
}

std::string EmbeddedPack::revision() const {
  return ok() ? pack_->revision() : "";
}

}  // namespace wits
