#ifndef WITS_SERVER_STAGED_FILE_H_
#define WITS_SERVER_STAGED_FILE_H_

#include <filesystem>
#include <string_view>
#include <utility>

#include "absl/status/status.h"

namespace wits {

// A file's next contents, in a hidden file beside it. Until Commit the file is
// untouched, and whoever reads it sees all of one version.
class StagedFile {
 public:
  explicit StagedFile(std::filesystem::path target)
      : target_(std::move(target)) {}
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  // An error gives only the cause.

  // Keeps the file's permissions. Refuses one that is read-only, which is how
  // some version control systems say that it is not checked out.
  absl::Status Write(std::string_view bytes);
  absl::Status Commit();

 private:
  std::filesystem::path target_;
  std::filesystem::path staged_;  // Empty while there is none.
};

}  // namespace wits

#endif  // WITS_SERVER_STAGED_FILE_H_
