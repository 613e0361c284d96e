#include "server/recording/followed_recording.h"

#include <sys/stat.h>

#include <cerrno>
#include <chrono>
#include <filesystem>
#include <system_error>

#include "core/base/text.h"
#include "core/session/version.h"
#include "server/log.h"

namespace wits {

absl::StatusOr<std::shared_ptr<FollowedRecording>> FollowedRecording::Open(
    std::string path) {
  std::shared_ptr<FollowedRecording> followed(
      new FollowedRecording(std::move(path)));
  const auto file = followed->Current();
  if (!file.ok() && !absl::IsUnavailable(file.status())) return file.status();
  const std::string caveat =
      file.ok() ? followed->CaveatOf(**file) : Cat(file.status().message());
  if (!caveat.empty()) {
    Log(Severity::kWarning, "following a recording",
        {{"file", followed->path()}, {"detail", caveat}});
  }
  return followed;
}

absl::StatusOr<std::shared_ptr<RecordingFile>> FollowedRecording::Current() {
  const std::lock_guard lock(mutex_);
  if (file_.ok() && !(*file_)->replaced() && (*file_)->Range().ok()) {
    return file_;
  }
  struct stat about {};
  if (stat(path_.c_str(), &about) != 0 && errno == ENOENT) {
    return absl::UnavailableError(
        Cat("waiting for ", path_, ": there is no such file yet"));
  }
  const Stamp stamp{static_cast<int64_t>(about.st_ino), about.st_size,
                    about.st_ctim.tv_sec, about.st_ctim.tv_nsec};
  if (!file_.ok() && stamp == opened_) return file_;
  opened_ = stamp;
  file_ = RecordingFile::Open(path_, /*bookmarks=*/true);
  if (file_.ok()) {
    if (const auto start = (*file_)->BookmarkBefore(1); !start.ok())
      file_ = start.status();
  }
  if (absl::IsUnavailable(file_.status())) {
    file_ = absl::UnavailableError(
        Cat("waiting for ", path_, ": ", file_.status().message()));
  } else if (!file_.ok()) {
    file_ = absl::InvalidArgumentError(
        Cat("cannot open ", path_, ": ", file_.status().message()));
  }
  return file_;
}

std::string FollowedRecording::CaveatOf(const RecordingFile& file) const {
  // A file that is being written often ends within a record for an instant.
  constexpr std::chrono::seconds kStill{1};
  std::error_code ignored;
  if (file.cut() && std::filesystem::last_write_time(path_, ignored) + kStill <
                        std::chrono::file_clock::now()) {
    return "the file is cut; its whole ticks are shown";
  }
  const std::string& engine = file.start().engine;
  if (engine == EngineVersion()) return "";
  return Cat("it was recorded by Wits ",
             engine.empty() ? "0.1.0" : Quoted(engine), ", and this is ",
             EngineVersion(), ", which may decide otherwise");
}

}  // namespace wits
