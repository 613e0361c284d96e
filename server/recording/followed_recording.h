#ifndef WITS_SERVER_RECORDING_FOLLOWED_RECORDING_H_
#define WITS_SERVER_RECORDING_FOLLOWED_RECORDING_H_

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "absl/status/statusor.h"

#include "server/recording/recording_file.h"

namespace wits {

// Whichever recording has a certain path. It may not be there yet, and each run
// of a game replaces it. Its errors name the file. Thread safe.
class FollowedRecording {
 public:
  // Refuses a file that is damaged or is no recording. One that is missing, or
  // ends before its pack does, is waited for.
  static absl::StatusOr<std::shared_ptr<FollowedRecording>> Open(
      std::string path);

  const std::string& path() const { return path_; }

  // The same object until the file is replaced, and indexed to its end.
  // Unavailable while it is waited for.
  absl::StatusOr<std::shared_ptr<RecordingFile>> Current();

  // What a reader of `file` should know: that it is cut, or is another
  // version's. Empty if neither.
  std::string CaveatOf(const RecordingFile& file) const;

 private:
  // Inode, size and time of change.
  using Stamp = std::array<int64_t, 4>;

  explicit FollowedRecording(std::string path) : path_(std::move(path)) {}

  const std::string path_;

  std::mutex mutex_;
  absl::StatusOr<std::shared_ptr<RecordingFile>> file_;
  Stamp opened_{-1};  // So that a bad file is not read again until it changes.
};

}  // namespace wits

#endif  // WITS_SERVER_RECORDING_FOLLOWED_RECORDING_H_
