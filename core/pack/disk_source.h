#ifndef WITS_CORE_PACK_DISK_SOURCE_H_
#define WITS_CORE_PACK_DISK_SOURCE_H_

#include <cstddef>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "core/pack/file_source.h"
#include "core/pack/path_text.h"

namespace wits {

// A folder on disk. It follows links only as long as they stay inside.
class DiskSource : public FileSource {
 public:
  // `root` must be canonical.
  explicit DiskSource(std::filesystem::path root) : root_(std::move(root)) {}

  absl::StatusOr<std::vector<Entry>> List(const std::string& folder) override;
  absl::StatusOr<std::string> Read(const std::string& path,
                                   size_t most_bytes) override;
  std::string FolderName() const override { return PathText(root_.filename()); }

  // All that it was asked to list or read.
  const std::vector<std::filesystem::path>& consulted() const {
    return consulted_;
  }

 private:
  absl::StatusOr<std::filesystem::path> Locate(const std::string& path);

  std::filesystem::path root_;
  std::vector<std::filesystem::path> consulted_;
};

}  // namespace wits

#endif  // WITS_CORE_PACK_DISK_SOURCE_H_
