#ifndef WITS_SERVER_RECORDING_RECORDING_FOLDER_H_
#define WITS_SERVER_RECORDING_RECORDING_FOLDER_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"

#include "core/recording/recorder.h"

namespace wits {

struct RecordingLimits {
  size_t file_bytes = size_t{256} << 20;
  size_t folder_bytes = size_t{4096} << 20;  // Earlier runs' files count too.
};

// Where a server keeps its recordings. Thread safe.
class RecordingFolder {
 public:
  // Makes the folder if it is missing.
  static absl::StatusOr<std::unique_ptr<RecordingFolder>> Open(
      const std::filesystem::path& path, const RecordingLimits& limits);

  // Nothing if there is no room or the file cannot be made, which is logged.
  // The folder must outlive the recorder.
  std::optional<Recorder> Start(uint64_t session, const RecordedStart& start,
                                const Pack& pack);

 private:
  RecordingFolder(std::filesystem::path path, const RecordingLimits& limits,
                  size_t bytes);

  // False if the folder has no room for them.
  bool Reserve(size_t bytes);

  const std::filesystem::path path_;
  const RecordingLimits limits_;
  std::atomic<size_t> bytes_;
};

// Logs what a Recorder answered, if it is an error. The match goes on.
void LogIfStopped(const absl::Status& recorded);

}  // namespace wits

#endif  // WITS_SERVER_RECORDING_RECORDING_FOLDER_H_
