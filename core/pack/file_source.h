#ifndef WITS_CORE_PACK_FILE_SOURCE_H_
#define WITS_CORE_PACK_FILE_SOURCE_H_

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace wits {

// Contents by path. A path starts at the pack's folder and is joined by '/'.
using FileMap = std::map<std::string, std::string, std::less<>>;

// Where a pack's files come from. It is only asked for paths that it listed.
class FileSource {
 public:
  struct Entry {
    std::string name;
    bool is_folder = false;
  };

  virtual ~FileSource() = default;

  // In any order. `folder` ends with '/', or is empty for the pack's own.
  virtual absl::StatusOr<std::vector<Entry>> List(
      const std::string& folder) = 0;
  // Gives ResourceExhausted for a file of more than `most_bytes`.
  virtual absl::StatusOr<std::string> Read(const std::string& path,
                                           size_t most_bytes) = 0;
  // What the pack's own folder is called, if it has a name.
  virtual std::string FolderName() const { return ""; }
};

class MemorySource : public FileSource {
 public:
  // `files` must outlive the source.
  explicit MemorySource(const FileMap& files, std::string folder_name = "")
      : files_(files), folder_name_(std::move(folder_name)) {}

  absl::StatusOr<std::vector<Entry>> List(const std::string& folder) override;
  absl::StatusOr<std::string> Read(const std::string& path,
                                   size_t most_bytes) override;
  std::string FolderName() const override { return folder_name_; }

 private:
  const FileMap& files_;
  const std::string folder_name_;
};

}  // namespace wits

#endif  // WITS_CORE_PACK_FILE_SOURCE_H_
