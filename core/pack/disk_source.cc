#include "core/pack/disk_source.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace wits {
namespace {

namespace fs = std::filesystem;

bool IsWithin(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end())
             .first == folder.end();
}

// Whether `entry` links to a folder of the pack that it is itself inside.
bool LeadsBack(const fs::directory_entry& entry, const fs::path& root) {
  std::error_code error;
  if (!entry.is_symlink(error)) return false;
  const fs::path target = fs::canonical(entry.path(), error);
  return !error && IsWithin(target, root) && IsWithin(entry.path(), target);
}

}  // namespace

absl::StatusOr<fs::path> DiskSource::Locate(const std::string& path) {
  consulted_.push_back(root_ / ToPath(path));
  std::error_code error;
  fs::path real = fs::canonical(consulted_.back(), error);
  if (error) return absl::UnavailableError(error.message());
  if (!IsWithin(real, root_))
    return absl::PermissionDeniedError("it is a link that leaves the pack");
  return real;
}

absl::StatusOr<std::vector<FileSource::Entry>> DiskSource::List(
    const std::string& folder) {
  const absl::StatusOr<fs::path> real = Locate(folder);
  if (!real.ok()) return real.status();
  std::vector<Entry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(*real, error), end; !error && entry != end;
       entry.increment(error)) {
    if (LeadsBack(*entry, root_)) continue;
    std::error_code
        dangling;  // Such a link is listed as a file, and cannot be read.
    entries.push_back(
        {PathText(entry->path().filename()), entry->is_directory(dangling)});
  }
  if (error) return absl::UnavailableError(error.message());
  return entries;
}

absl::StatusOr<std::string> DiskSource::Read(const std::string& path,
                                             size_t most_bytes) {
  const absl::StatusOr<fs::path> real = Locate(path);
  if (!real.ok()) return real.status();
  std::error_code error;
  // Opening a pipe or a device could wait for ever.
  if (!fs::is_regular_file(*real, error))
    return absl::FailedPreconditionError("it is not a plain file");
  const uintmax_t size = fs::file_size(*real, error);
  if (error) return absl::UnavailableError(error.message());
  if (size > most_bytes) return absl::ResourceExhaustedError("it is too large");

  std::ifstream file(*real, std::ios::binary);
  if (!file)
    return absl::UnavailableError(std::generic_category().message(errno));
  std::string contents(size, '\0');
  if (!file.read(contents.data(), static_cast<std::streamsize>(size))) {
    return absl::UnavailableError("it ended early; it may be being saved");
  }
  return contents;
}

}  // namespace wits
