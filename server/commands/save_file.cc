#include "server/commands/save_file.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <system_error>

#include "core/base/text.h"
#include "server/staged_file.h"

namespace wits {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

absl::Status Cannot(std::string_view verb, const std::string& path,
                    std::string_view why) {
  return absl::FailedPreconditionError(
      Cat("cannot ", verb, " ", path, ": ", why));
}

bool Write(const File& file, std::string_view bytes) {
  return file != nullptr &&
         std::fwrite(bytes.data(), 1, bytes.size(), file.get()) ==
             bytes.size() &&
         std::fflush(file.get()) == 0;
}

}  // namespace

absl::StatusOr<std::string> ReadSaveFile(const std::string& path,
                                         size_t most_bytes) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (file == nullptr) return Cannot("load", path, std::strerror(errno));
  std::string bytes;
  std::array<char, 1 << 16> chunk;
  while (const size_t size =
             std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    bytes.append(chunk.data(), size);
    if (bytes.size() > most_bytes) {
      return Cannot("load", path,
                    "it is larger than a session; raise --max-session-mb");
    }
  }
  if (std::ferror(file.get()) != 0) {
    return Cannot("load", path, std::strerror(errno));
  }
  if (bytes.empty()) return Cannot("load", path, "the file is empty");
  return bytes;
}

absl::Status WriteSaveFile(const std::string& path, std::string_view bytes) {
  std::error_code error;
  // A pipe or a device must be written to, not replaced.
  if (fs::is_other(path, error)) {
    const File file(std::fopen(path.c_str(), "wb"));
    return Write(file, bytes) ? absl::OkStatus()
                              : Cannot("save", path, std::strerror(errno));
  }
  // Through any link, so that the link stays.
  const fs::path target = fs::weakly_canonical(path, error);
  if (error) return Cannot("save", path, error.message());

  StagedFile file(target);
  absl::Status status = file.Write(bytes);
  if (status.ok()) status = file.Commit();
  return status.ok() ? status
                     : Cannot("save", path, std::string(status.message()));
}

}  // namespace wits
