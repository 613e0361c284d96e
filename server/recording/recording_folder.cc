#include "server/recording/recording_folder.h"

#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "absl/time/clock.h"
#include "absl/time/time.h"

#include "core/base/text.h"
#include "server/log.h"

namespace wits {
namespace {

namespace fs = std::filesystem;

constexpr const char* kExtension = ".witsrec";

size_t SizeOfRecordings(const fs::path& folder, std::error_code& error) {
  size_t bytes = 0;
  for (fs::directory_iterator entry(folder, error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    std::error_code gone;
    const uintmax_t size = entry->file_size(gone);
    if (!gone && entry->path().extension() == kExtension) bytes += size;
  }
  return bytes;
}

}  // namespace

absl::StatusOr<std::unique_ptr<RecordingFolder>> RecordingFolder::Open(
    const fs::path& path, const RecordingLimits& limits) {
  std::error_code error;
  fs::create_directories(path, error);
  if (!error && access(path.c_str(), W_OK) != 0) {
    error.assign(errno, std::generic_category());
  }
  const size_t bytes = error ? 0 : SizeOfRecordings(path, error);
  if (error) {
    return absl::InvalidArgumentError(
        Cat("cannot record to ", path.string(), ": ", error.message()));
  }
  return std::unique_ptr<RecordingFolder>(
      new RecordingFolder(path, limits, bytes));
}

RecordingFolder::RecordingFolder(fs::path path, const RecordingLimits& limits,
                                 size_t bytes)
    : path_(std::move(path)), limits_(limits), bytes_(bytes) {}

bool RecordingFolder::Reserve(size_t bytes) {
  if (bytes_ + bytes > limits_.folder_bytes) {
    // Old recordings may have been taken away.
    std::error_code error;
    const size_t present = SizeOfRecordings(path_, error);
    if (!error) bytes_ = present;
  }
  size_t taken = bytes_;
  do {
    if (taken + bytes > limits_.folder_bytes) return false;
  } while (!bytes_.compare_exchange_weak(taken, taken + bytes));
  return true;
}

std::optional<Recorder> RecordingFolder::Start(uint64_t session,
                                               const RecordedStart& start,
                                               const Pack& pack) {
  // Microseconds keep apart the files of replicas that share a folder.
  const fs::path path =
      path_ /
      Cat(absl::FormatTime("%Y%m%d-%H%M%E6S", absl::Now(), absl::UTCTimeZone()),
          "-", session, kExtension);
  const auto room = [this, written = size_t{0}](size_t bytes) mutable {
    written += bytes;
    if (written > limits_.file_bytes) {
      return absl::ResourceExhaustedError(
          "the file is full; raise --record-file-mb");
    }
    return Reserve(bytes) ? absl::OkStatus()
                          : absl::ResourceExhaustedError(
                                "the folder is full; raise --record-folder-mb");
  };
  absl::StatusOr<Recorder> recorder =
      Recorder::Create(path, start, {pack.files(), pack.origin()}, room);
  LogIfStopped(recorder.status());
  if (!recorder.ok()) return std::nullopt;
  Log(Severity::kInfo, "recording",
      {{"session", session}, {"match", start.match}, {"file", path.string()}});
  return *std::move(recorder);
}

void LogIfStopped(const absl::Status& recorded) {
  if (recorded.ok()) return;
  Log(Severity::kWarning, "recording stopped",
      {{"detail", std::string(recorded.message())}});
}

}  // namespace wits
