#ifndef WITS_CORE_RECORDING_RECORDER_H_
#define WITS_CORE_RECORDING_RECORDER_H_

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string_view>

#include "absl/status/statusor.h"

#include "core/recording/records.h"

namespace wits {

// Writes a match to a file, tick by tick, so that a crash loses none that was
// answered and a reader can follow it. For one thread at a time.
//
// A call that fails says why, and the file stays good up to there. Later calls
// then do nothing, and succeed.
class Recorder {
 public:
  // Asked before each write of that many bytes. An error stops the recording.
  using Room = std::function<absl::Status(size_t bytes)>;

  // Replaces an older recording at `path`, but no other file. Errors name it.
  static absl::StatusOr<Recorder> Create(const std::filesystem::path& path,
                                         const RecordedStart& start,
                                         const RecordedPack& pack,
                                         Room room = nullptr);

  // A reload, before the first tick that it decides.
  absl::Status Add(const RecordedPack& pack);

  // A tick that `session` has just decided, and a keyframe if one is due.
  absl::Status Add(const Tick& tick, const Decisions& decisions,
                   const MovableSession& session);

  // The same in two parts, for a match that is decided elsewhere.
  absl::Status Add(const Tick& tick, const Decisions& decisions);
  absl::Status Add(const Keyframe& keyframe);

  bool stopped() const { return !file_.is_open(); }

 private:
  Recorder(std::filesystem::path path, Room room);

  absl::Status Write(std::string_view head, std::string_view body);
  absl::Status Append(std::string_view body);

  std::filesystem::path path_;
  Room room_;
  std::ofstream file_;
  Seconds time_ = 0;
  uint64_t ticks_since_keyframe_ = 0;
};

}  // namespace wits

#endif  // WITS_CORE_RECORDING_RECORDER_H_
