#include "server/tuning/sheet_files.h"

#include <deque>
#include <string>
#include <system_error>
#include <utility>

#include "core/base/text.h"
#include "core/pack/disk_source.h"
#include "core/pack/saved_text.h"
#include "server/editing/text_file.h"
#include "server/staged_file.h"

namespace wits {
namespace {

namespace fs = std::filesystem;

absl::Status CannotWrite(const std::string& path, const absl::Status& cause) {
  return absl::FailedPreconditionError(
      Cat("cannot write ", path, ": ", cause.message()));
}

absl::StatusOr<std::string> ReadUnchanged(const fs::path& folder,
                                          const std::string& path,
                                          const Pack& pack) {
  const std::string& loaded = pack.files().at(path);
  // Room for UTF-16, and for line ends of two characters.
  absl::StatusOr<std::string> bytes =
      DiskSource(folder).Read(path, 8 * loaded.size() + 8);
  if (bytes.ok() && WithPlainSpacing(PlainText(*bytes)) != loaded)
    return absl::AbortedError("it has changed since the pack was loaded");
  return bytes;
}

}  // namespace

absl::StatusOr<std::vector<fs::path>> SaveWeights(
    const CharacterSheets& sheets, std::span<const SheetWeight> weights,
    const fs::path& folder) {
  std::error_code error;
  const fs::path root = fs::weakly_canonical(folder, error);
  FileMap originals;
  FileMap texts;
  for (const SheetWeight& weight : weights) {
    const std::string& path = sheets.FileOf(weight.entry.archetype);
    absl::StatusOr<std::string> bytes =
        ReadUnchanged(root, path, *sheets.pack());
    if (!bytes.ok()) return CannotWrite(path, bytes.status());
    texts[path] = DecodeText(*bytes, kDefaultEncoding);
    originals[path] = *std::move(bytes);
  }
  if (auto status = sheets.Edit(weights, texts); !status.ok()) return status;

  std::deque<StagedFile> staged;
  std::vector<fs::path> written;
  for (const auto& [path, text] : texts) {
    const absl::StatusOr<std::string> bytes =
        EncodeLike(originals[path], kDefaultEncoding, text);
    if (!bytes.ok()) return CannotWrite(path, bytes.status());
    if (*bytes == originals[path]) continue;
    // Through a link, so that it stays one.
    staged.emplace_back(fs::weakly_canonical(root / path, error));
    if (auto status = staged.back().Write(*bytes); !status.ok())
      return CannotWrite(path, status);
    written.emplace_back(path);
  }
  for (size_t i = 0; i < staged.size(); ++i) {
    if (auto status = staged[i].Commit(); !status.ok())
      return CannotWrite(written[i], status);
  }
  return written;
}

}  // namespace wits
