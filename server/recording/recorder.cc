#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "absl/time/clock.h"
#include "absl/time/time.h"

#include "core/base/archive.h"
#include "core/base/text.h"
#include "server/log.h"
#include "server/recording/recording.h"
#include "server/recording/records.h"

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

std::unique_ptr<Recorder> RecordingFolder::Start(uint64_t session,
                                                 const Pack& pack,
                                                 const SessionStart& start,
                                                 const Limits& limits) {
  // Microseconds keep apart the files of replicas that share a folder.
  const fs::path path =
      path_ /
      Cat(absl::FormatTime("%Y%m%d-%H%M%E6S", absl::Now(), absl::UTCTimeZone()),
          "-", session, kExtension);
  std::unique_ptr<Recorder> recorder(new Recorder(*this, path));
  ArchiveWriter format;
  format.Put<uint32_t>(kRecordingFormat);
  recorder->Write(Cat(kRecordingMagic, std::move(format).Finish(),
                      StartRecord(start, limits), PackRecord(pack)));
  if (!recorder->file_.is_open()) {
    std::error_code ignored;
    fs::remove(path, ignored);
    return nullptr;
  }
  Log(Severity::kInfo, "recording",
      {{"session", session}, {"file", path.string()}});
  return recorder;
}

Recorder::Recorder(RecordingFolder& folder, fs::path path)
    : folder_(folder), path_(std::move(path)), file_(path_, std::ios::binary) {
  if (!file_) Stop(std::generic_category().message(errno));
}

void Recorder::Add(const Pack& pack) {
  if (file_.is_open()) Write(PackRecord(pack));
}

void Recorder::Add(const Tick& tick, const Decisions& decisions) {
  if (file_.is_open()) Write(TickRecord(tick, decisions));
}

void Recorder::Write(std::string_view bytes) {
  if (!file_.is_open()) return;
  if (bytes_ + bytes.size() > folder_.limits_.file_bytes) {
    return Stop("the file is full; raise --record-file-mb");
  }
  if (!folder_.Reserve(bytes.size())) {
    return Stop("the folder is full; raise --record-folder-mb");
  }
  bytes_ += bytes.size();
  // Flushed, so that a killed server loses no tick that it answered.
  file_.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  if (!file_.flush()) Stop(std::generic_category().message(errno));
}

void Recorder::Stop(std::string_view why) {
  file_.close();
  Log(Severity::kWarning, "recording stopped",
      {{"file", path_.string()}, {"detail", why}});
}

}  // namespace wits
