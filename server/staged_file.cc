#include "server/staged_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>

#include "core/base/text.h"

namespace wits {
namespace {

namespace fs = std::filesystem;

absl::Status Cannot(int error) {
  return absl::FailedPreconditionError(std::generic_category().message(error));
}

}  // namespace

StagedFile::~StagedFile() {
  if (!staged_.empty()) std::remove(staged_.c_str());
}

absl::Status StagedFile::Write(std::string_view bytes) {
  struct stat old {};
  const bool exists = stat(target_.c_str(), &old) == 0;
  if (exists && (old.st_mode & S_IWUSR) == 0) {
    return absl::FailedPreconditionError("it is read-only");
  }
  // Not named by the process id, which is the same in every container: what a
  // crash left behind would be in the way for good.
  const fs::path staged =
      target_.parent_path() / Cat(".wits-", std::random_device()());
  std::FILE* file = std::fopen(staged.c_str(), "wbx");
  if (file == nullptr) return Cannot(errno);
  staged_ = staged;
  // Only root may give a file away; for anyone else it becomes their own.
  const bool written =
      std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
      std::fflush(file) == 0 &&
      (!exists ||
       ((fchown(fileno(file), old.st_uid, old.st_gid) == 0 || errno == EPERM) &&
        fchmod(fileno(file), old.st_mode) == 0)) &&
      fsync(fileno(file)) == 0;
  const int cause = errno;
  std::fclose(file);
  return written ? absl::OkStatus() : Cannot(cause);
}

absl::Status StagedFile::Commit() {
  if (std::rename(staged_.c_str(), target_.c_str()) != 0) return Cannot(errno);
  staged_.clear();
  return absl::OkStatus();
}

}  // namespace wits
